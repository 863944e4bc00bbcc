"""What a notebook that is handed out and the reader of one that comes back agree on."""

import re
from urllib.parse import quote, unquote
from zlib import crc32

SIGNATURE = "student_id"
"""The variable in which the user of a coded copy says who they are."""
UNANSWERED = "no answer yet"
SHOW = "show_answers"

SETUP = f'''from fractions import Fraction


def {SHOW}(*labels):
    """Print each answer, with a check that tells whether its cell is edited afterwards."""
    import re, zlib
    code = re.sub("#.*", "", get_ipython().history_manager.input_hist_raw[-1])
    check = zlib.crc32("".join(code.split()).encode())
    for label in labels:
        value = globals().get("answer_" + label, ...)
        shown = "" if value is ... else " ".join(str(value).split())
        print("%s: %s    [check %08x]" % (label, shown or "{UNANSWERED}", check))'''
SHOWN = re.compile(r"^(\d+[a-z]+): (.*)    \[check ([0-9a-f]{8})\]\r?$", re.MULTILINE)

_STAMP = re.compile(r"bayesquiz/([0-9a-f]{8,})/([0-9a-f]{8,})/([\w.~%-]+)/", re.ASCII)
_COMMENT = re.compile("#.*")


def check(source: str) -> str:
    """What `SETUP` prints for a cell with this source. Comments and spacing may change freely."""
    return f"{crc32(''.join(_COMMENT.sub('', source).split()).encode()):08x}"


def stamp(set_id: str, fingerprint: str, owner: str) -> str:
    """Says whose notebook it is, in characters that are safe in a comment of Python or of HTML."""
    return f"bayesquiz/{set_id}/{fingerprint}/{quote(owner, safe='').replace('--', '%2D%2D')}/"


def stamps(text: str) -> list[tuple[str, str, str]]:
    """The different stamps in a text: set, fingerprint and owner."""
    found = dict.fromkeys(_STAMP.findall(text.replace("\\/", "/")))
    return [(set_id, fingerprint, unquote(owner)) for set_id, fingerprint, owner in found]
