"""What GitHub and Obsidian add to Markdown: call-outs in quotations, lists of tasks, and bare addresses."""

import re
from collections.abc import Iterator

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.selfcheck.lecture import hidden, nodes as n
from bayesquiz.exercises.selfcheck.lecture.problems import Problems

ALERT = re.compile(r"\[!(?P<name>[\w-]+)\](?P<fold>[+-]?) *")

_WARNINGS = ("warning", "caution", "attention", "danger", "error", "failure", "bug")
_NOTES = {"abstract", "tldr", "hint", "success", "check", "question", "help", "faq", "example", "quote", "cite", "todo"}
_NOTES |= {"theorem", "lemma", "corollary", "proposition", "definition", "proof", "remark", "exercise"}
_BOXES = {"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "}
_ADDRESS = re.compile(r"(?<![\w/@.])((?:https?://|www\.)\w(?:[^\s<>()\"“”]|\([^\s<>()]*\))*(?<![.,;:!?'’\]]))")


def check_alert(words: str, line: int, problems: Problems) -> None:
    """Its name and its title can each mark it as hidden."""
    if not (alert := ALERT.match(words)):
        return
    name = alert["name"].lower()
    if hidden.is_hiding_name(name):
        problems.hidden(line, alert[0])
    elif name not in (*_WARNINGS, *_NOTES):
        hidden.check_classes([name], alert[0], line, problems)
    hidden.check_title(words[alert.end() :], line, problems)


def call_out(alert: re.Match[str], body: t.Nodes) -> n.CallOut:
    title = t.Text(alert.string[alert.end() :] or alert["name"].capitalize())
    return n.CallOut("warning" if alert["name"].lower() in _WARNINGS else "note", (title,), body, alert["fold"] == "-")


def with_tick_box(item: t.Nodes) -> t.Nodes:
    match item:
        case (t.Paragraph((t.Text(first), *rest)), *more) if first[:4] in _BOXES:
            return (t.Paragraph((t.Text(_BOXES[first[:4]] + first[4:]), *rest)), *more)
    return item


def with_links(words: str, line: int) -> Iterator[t.Node]:
    for at, piece in enumerate(_ADDRESS.split(words)):
        if at % 2:
            yield n.Hyperlink(f"https://{piece}" if piece.startswith("www.") else piece, (t.Text(piece),), line)
        elif piece:
            yield t.Text(piece)
