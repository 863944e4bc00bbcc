"""The HTML that stands in a host's page: an element for each piece, and the script that brings them all to life.

That script shows each piece in a frame of its own, which keeps out the host's styles, maths and keyboard shortcuts.
"""

from functools import cache
from hashlib import blake2b

from markupsafe import Markup

from bayesquiz.exercises.figures.series import STYLES
from bayesquiz.exercises.selfcheck.packing import packed
from bayesquiz.exercises.writers.layouts import layout, scripts

_ELEMENT = Markup(
    '<div><{name} data-role="{role}" data-title="{title}" data-content="{content}">{still}</{name}></div>'
)


@cache
def _frame() -> str:
    return packed(layout("embed-frame.html").render(title="Practice", series=STYLES))


@cache
def version() -> str:
    """Changes with the scripts. A notebook can hold outputs of several releases, and each needs its own."""
    return blake2b(f"{_frame()}{scripts('packing', 'embed/host')}".encode(), digest_size=4).hexdigest()


def host_script() -> str:
    """Once is enough for a page, before or after its elements, and more does no harm."""
    return f'{{\n{scripts("packing", "embed/host")!s}defineEmbeds("bayesquiz-{version()}", "{_frame()}");\n}}'


def element(role: str, title: str, content: str, still: str) -> str:
    """`still` is for hosts that run no scripts. All is ASCII on one line, so that no encoding or Markdown harms it."""
    name = f"bayesquiz-{version()}"
    html = str(_ELEMENT.format(name=name, role=role, title=title, content=packed(content), still=Markup(still)))
    return html.replace("\n", "&#10;").encode("ascii", "xmlcharrefreplace").decode()
