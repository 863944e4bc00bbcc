"""LaTeX as lecturers write it, spelt in the commands that the typesetter knows."""

import re

from bayesquiz.exercises.selfcheck.lecture.macros import BRACED

_TEXT_COMMANDS = r"text(?:bf|it|rm|sf|tt|sc|up|normal)?|[mh]box|emph"
WORDS = rf"\\(?:{_TEXT_COMMANDS}|intertext|tag\*?)\s*{BRACED}"
"""A pattern for words inside a formula, where a $ opens maths again."""

_WORDS = rf"\\(?P<command>{_TEXT_COMMANDS})\s*(?P<words>{BRACED})"
_IN_WORDS = re.compile(
    rf"\$(?P<dollar>[^$]+)\$|\\\((?P<paren>.+?)\\\)|{_WORDS}|\\(?:eq)?ref{BRACED}|\\.|(?P<brace>[{{}}])"
)
_STYLES = {"textbf": "textbf", "textit": "textit", "emph": "textit", "textsf": "textsf", "texttt": "texttt"}
_RESPELT = [
    (r"\\(?:ensuremath|xspace|qedhere|allowbreak|nobreak|displaybreak|hfill|protect|mathstrut)(?![a-zA-Z])", ""),
    (r"\\(?:smash|math[lrc]lap|shove(?:left|right))(?![a-zA-Z])(?:\[[tb]\])?", ""),
    (rf"\\(?:vspace\*?|require){BRACED}|\\(?:begin|end)\{{subequations\}}", ""),
    (r"\\(?:mathbbm|mathds)(?![a-zA-Z])", r"\\mathbb"),
    (r"\\(begin|end)\{dcases\}", r"\\\1{cases}"),
    (r"\\begin\{rcases\}", r"\\left.\\begin{array}{ll}"),
    (r"\\end\{rcases\}", r"\\end{array}\\right\\}"),
    (r"\\begin\{Vmatrix\}", r"\\left\\|\\begin{matrix}"),
    (r"\\end\{Vmatrix\}", r"\\end{matrix}\\right\\|"),
    (r"\\begin\{alignedat\}\s*\{\d+\}|\\begin\{aligned\}\[[tbc]\]", r"\\begin{aligned}"),
    (r"\\end\{alignedat\}", r"\\end{aligned}"),
    (r"\\begin\{subarray\}", r"\\begin{array}"),
    (r"\\end\{subarray\}", r"\\end{array}"),
]


def respelt(tex: str) -> str:
    for pattern, replacement in _RESPELT:
        tex = re.sub(pattern, replacement, tex)
    tex = re.sub(rf"\\substack\s*({BRACED})", lambda rows: rf"\begin{{matrix}}{rows[1][1:-1]}\end{{matrix}}", tex)
    tex = re.sub(rf"\\(?:short)?intertext\s*({BRACED})", r"& \\text\1 \\\\", tex)
    return re.sub(_WORDS, _words, tex)


def _words(found: re.Match[str]) -> str:
    """The typesetter takes only plain words, so maths and other styles go between runs of them."""
    command, words = _STYLES.get(found["command"], "text"), found["words"][1:-1]
    pieces, run, at = [], "", 0
    for inner in _IN_WORDS.finditer(words):
        run, at = run + words[at : inner.start()], inner.end()
        if maths := inner["dollar"] or inner["paren"] or (inner["command"] and inner[0]):
            if run:
                pieces.append(rf"\{command}{{{run}}}")
            pieces.append(f"{{{respelt(maths)}}}")
            run = ""
        elif not inner["brace"]:
            run += inner[0]
    if run := run + words[at:]:
        pieces.append(rf"\{command}{{{run}}}")
    return pieces[0] if len(pieces) == 1 else f"{{{''.join(pieces)}}}"
