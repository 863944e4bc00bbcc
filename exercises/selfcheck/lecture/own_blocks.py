"""The fenced blocks that are our own: exercises, figures, questions and call-outs."""

import re
from typing import TYPE_CHECKING

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.selfcheck.lecture import hidden, nodes as n
from bayesquiz.exercises.selfcheck.lecture.attributes import Attributes
from bayesquiz.exercises.selfcheck.lecture.fences import Block

if TYPE_CHECKING:
    from bayesquiz.exercises.selfcheck.lecture.reader import Reader

_CALL_OUTS = {"note": "Note", "warning": "Take care", "takeaways": "Key takeaways"}
OWN_BLOCKS = ("exercise", "figure", "question", *_CALL_OUTS)

_ANSWER_RULE = re.compile(r"^[ \t]*-{3,}[ \t]*$", re.MULTILINE)
_SETTINGS = re.compile(r"(?:\s*#.*)*\s*(?:[a-z]+:|[\w./-]*\s*\Z)")


def bare_name(word: str) -> str:
    """The word after a fence, without what dialects put around it: `{.Exercise}` is `exercise`."""
    return word.strip("{}.:").lower()


def _name_and_rest(block: Block) -> tuple[str, str]:
    word, _, rest = re.sub(r"\s", " ", block.info).partition(" ")
    return bare_name(word), rest.strip()


def is_own(block: Block) -> bool:
    """Ours may be written in braces too. MyST's of the same names have options, prose or a picture's file."""
    name, rest = _name_and_rest(block)
    if not block.is_fenced or name not in OWN_BLOCKS:
        return False
    if not block.info.startswith("{"):
        return True
    if Attributes().take_options(block.body) != block.body or hidden.hides(Attributes().read(block.info)):
        return False
    if name == "figure":
        return not re.search(r"[./]", rest.partition(" ")[0]) and not re.search(r"\.(?:png|jpe?g|svg|gif|pdf)$", rest)
    return name != "exercise" or bool(_SETTINGS.match(block.body))


def read_own(block: Block, reader: "Reader") -> t.Nodes:
    (name, rest), line = _name_and_rest(block), block.line
    if name == "exercise":
        return (n.ExerciseFence(rest, block.body, line),)
    if name == "figure":
        kind, _, caption = rest.partition(" ")
        return (n.FigureFence(kind, reader.markdown(caption, line, inline=True), block.body, line),)
    if name == "question":
        return _question(rest, block.body, line, reader)
    hidden.check_title(rest, line, reader.problems)
    title = reader.markdown(rest or _CALL_OUTS[name], line, inline=True)
    return (n.CallOut(name, title, reader.markdown(block.body, line + 1)),)


def _question(first: str, text: str, line: int, reader: "Reader") -> t.Nodes:
    """The question is the rest of the fence's line, or what comes before a line of dashes."""
    rule = None if first else _ANSWER_RULE.search(text)
    asked, answer = (text[: rule.start()], text[rule.end() :]) if rule else (first, text)
    if not (asked.strip() and answer.strip()):
        reader.problems.add(line, "write the question, then a line of three dashes, then its answer")
        return ()
    question = reader.markdown(asked, line + 1) if rule else (t.Paragraph(reader.markdown(asked, line, inline=True)),)
    return (n.Question(question, reader.markdown(answer, line + 1 + text.count("\n") - answer.count("\n"))),)
