"""A small Moodle: it imports cloze questions, marks typed text and exports responses, quirks included."""

import base64
import csv
import html
import re
from dataclasses import dataclass

from lxml import etree

from support.lms_quizzes import text_of

_BLANK = re.compile(
    r"\{(\d*):(NUMERICAL|NM|SHORTANSWER|SA|MULTICHOICE_V|MULTICHOICE|MULTIRESPONSE_H):(.+?)(?<!\\)\}", re.DOTALL
)
_ALTERNATIVE = re.compile(r"(=|%-?[\d.]+%)?(.+?)(?:(?<![\\&])#(.*))?", re.DOTALL)
_NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"


def _decoded(text):
    return html.unescape(text).replace("\\}", "}").replace("\\#", "#")


class Box:
    def __init__(self, weight, kind, body):
        self.weight, self.kind, self.alternatives = int(weight or 1), kind, []
        for written in re.split(r"(?<![\\&])(?<!&amp;)~", body):
            credit, answer, feedback = _ALTERNATIVE.fullmatch(written).groups("")
            share = 1 if credit == "=" else float(credit.strip("%") or 0) / 100
            self.alternatives.append((share, _decoded(answer), _decoded(feedback)))
            assert kind != "NUMERICAL" or re.fullmatch(rf"{_NUMBER}(:{_NUMBER})?", answer)
        assert kind == "MULTIRESPONSE_H" or any(share == 1 for share, _, _ in self.alternatives)

    def mark(self, typed):
        """The credit and feedback for typed text, for the position of an option, or for a tuple of ticked letters."""
        if self.kind == "MULTIRESPONSE_H":
            return max(0, round(sum(share for share, answer, _ in self.alternatives if answer in typed), 4)), ""
        for at, (share, answer, feedback) in enumerate(self.alternatives):
            if at == typed if self.kind == "MULTICHOICE_V" else self._matches(answer, typed):
                return share, text_of(feedback) if feedback else ""
        return 0, ""

    def _matches(self, answer, typed):
        if self.kind != "NUMERICAL":
            return answer in ("*", typed)
        value, _, margin = answer.partition(":")
        leading = re.match(_NUMBER, typed.replace(",", ""))
        # Moodle allows a little more for floats, which the file must not depend on.
        low, high = float(value) - float(margin or 0), float(value) + float(margin or 0)
        return bool(leading) and low <= float(leading[0]) <= high

    @property
    def width(self):
        return max(len(answer.partition(":")[0]) for _, answer, _ in self.alternatives)


@dataclass
class Question:
    name: str
    idnumber: str
    html: str
    """With {#1}, {#2}... for its boxes."""
    boxes: list
    solution: str
    files: dict

    @property
    def boxes_of(self):
        """The boxes under each label, which is the last that a student sees before them."""
        found, label = {}, None
        for piece, box in zip(re.split(r"\{#\d+\}", self.html), self.boxes, strict=False):
            labels = re.findall(r"(\d+[a-z]+)(?: *$|  ?\(\S+ points?\))", text_of(piece.replace("<", " <") + " "))
            label = labels[-1] if labels else label
            found.setdefault(label, []).append(box)
        return found

    @property
    def by_label(self):
        """For a question that has one box under each."""
        return {label: box for label, (box,) in self.boxes_of.items()}


def imported(folder):
    """The questions of each category, by its path."""
    bank = {}
    for element in etree.parse(folder / "private" / "moodle.xml").getroot():
        if element.get("type") == "category":
            questions = bank.setdefault(element.findtext("category/text"), [])
            continue
        assert element.get("type") == "cloze"
        text, boxes = element.findtext("questiontext/text"), []
        assert not re.search(r"\{#\d", text)
        while match := _BLANK.search(text):
            boxes.append(Box(*match.groups()))
            text = text.replace(match[0], f"{{#{len(boxes)}}}", 1)
        files = {}
        for field in ("questiontext", "generalfeedback"):
            attached = {file.get("name"): base64.b64decode(file.text) for file in element.findall(f"{field}/file")}
            assert set(re.findall(r'src="@@PLUGINFILE@@/([^"]+)"', element.findtext(f"{field}/text"))) == set(attached)
            files[field] = attached
        name, solution = element.findtext("name/text"), element.findtext("generalfeedback/text")
        questions.append(Question(name, element.findtext("idnumber"), text, boxes, solution, files))
    return bank


def _flattened(markup):
    shouting = re.sub(r"<(strong|th|h4)\b.*?</\1>", lambda match: html.escape(text_of(match[0]).upper()), markup)
    return text_of(shouting.replace("</p>", "</p>\n"))


def _cell(text):
    """An export strips what looks like a tag from text that is already plain."""
    return re.sub(r"<(?!\s)[^>]*>?", "", text.replace("\n", "   "))


def _summary(box, entry):
    if isinstance(entry, tuple):
        return "; ".join(entry)
    return _flattened(box.alternatives[entry][1]) if isinstance(entry, int) else entry


def attempt(email, answered, completed="6 October 2025  3:12 PM", status="Finished"):
    """A row of the Responses report. `answered` has each question, with what was typed or picked by label:
    a list, where a label has several boxes.
    """
    row = {"Last name": "", "First name": "", "Email address": email, "Status": status}
    row |= {"Started": "6 October 2025  3:05 PM", "Completed": completed, "Duration": "-", "Grade/10.00": "-"}
    for number, (question, typed) in enumerate(answered, 1):
        parts = []
        for label, boxes in question.boxes_of.items() if typed is not None else ():
            given = typed.get(label, [""] * len(boxes))
            for box, entry in zip(boxes, given if isinstance(given, list) else [given], strict=True):
                parts.append(f"part {len(parts) + 1}: {_summary(box, entry)}")
        row[f"Question {number}"] = _cell(re.sub(r"\{#\d+\}", "_____", _flattened(question.html)))
        row[f"Response {number}"] = "-" if typed is None else _cell("; ".join(parts))
    return row


def export(path, rows):
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), restval="-", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    return path
