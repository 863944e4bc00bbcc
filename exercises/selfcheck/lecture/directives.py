"""What each block of lecture notes is: one of ours, a call-out in any dialect, maths, a picture, code, or a problem."""

import re
from difflib import get_close_matches
from typing import TYPE_CHECKING

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.selfcheck.lecture import hidden, nodes as n, tags
from bayesquiz.exercises.selfcheck.lecture.arranging import captioned, plain_words
from bayesquiz.exercises.selfcheck.lecture.attributes import Attributes
from bayesquiz.exercises.selfcheck.lecture.fences import DETAILS, Block
from bayesquiz.exercises.selfcheck.lecture.macros import only_defines
from bayesquiz.exercises.selfcheck.lecture.own_blocks import OWN_BLOCKS, bare_name, is_own, read_own
from bayesquiz.exercises.selfcheck.lecture.problems import quoted
from bayesquiz.exercises.selfcheck.lecture.targets import NUMBERED, Target

if TYPE_CHECKING:
    from bayesquiz.exercises.selfcheck.lecture.reader import Reader

_WARNINGS = ("warning", "caution", "danger", "attention", "error")
_CALL_OUTS = {
    **{name: name.capitalize() for name in (*_WARNINGS, "note", "tip", "hint", "important", "info", "proof", "axiom")},
    **{name.lower(): name for name in NUMBERED.values() if name not in ("Equation", "Figure", "Table", "Listing")},
    "exercise": "Problem",
    "seealso": "See also",
    "takeaways": "Key takeaways",
    "property": "Property",
    "observation": "Observation",
    "assumption": "Assumption",
    "criterion": "Criterion",
    **dict.fromkeys(("admonition", "callout", "topic", "sidebar", "margin", "card", "tab-item"), "Note"),
    **dict.fromkeys(("dropdown", "toggle"), "More"),
}
"""Each with the title that it has unless it is given one."""
_STATEMENTS = {"theorem", "lemma", "corollary", "proposition", "definition", "example", "algorithm", "exercise"}
_FOLDING = {"dropdown", "toggle"}
_WRAPPERS = {"tab-set", "grid", "grid-item", "div", "container", "epigraph", "pull-quote"}
_CODE = {"code", "code-block", "sourcecode"}
_RUN = {"r", "python", "julia", "ojs", "stan", "sql", "bash", "sh", "rcpp", "js", "webr", "pyodide", "code-cell"}
_DIRECTIVE = re.compile(r"\{(?P<name>=?[a-zA-Z][\w:-]*+)(?!=)(?P<inside>[^\n]*?)\}(?P<argument>.*)")
_CHUNK_LABEL = re.compile(r"[ ,]*([\w-]+) *(?=,|$)")
_SUMMARY = re.compile(r"\s*<summary[^<>]*>(.*?)</summary>", re.DOTALL)


def read_block(block: Block, reader: "Reader") -> t.Nodes:
    needs_closing = block.is_division or block.marker == DETAILS
    if needs_closing and not block.info:
        reader.problems.add(block.line, f"this {block.marker} closes no block; remove it, or open one above it")
        return ()
    if needs_closing and not block.is_closed:
        ending = "</details>" if block.marker == DETAILS else f"a line of {block.marker}"
        reader.problems.add(block.line, f"this block is never closed; end it with {ending}")
    if is_own(block):
        return read_own(block, reader)
    return _Foreign(block, reader).read()


class _Foreign:
    """A block in another tool's dialect."""

    def __init__(self, block: Block, reader: "Reader") -> None:
        self.block, self.reader, self.line = block, reader, block.line
        self.name, self.argument, self.body = "", "", block.body
        if directive := _DIRECTIVE.fullmatch(block.info):
            self.name, self.argument = directive["name"].lower().removeprefix("prf:"), directive["argument"].strip()
            self.attributes = Attributes()
            label = _CHUNK_LABEL.match(directive["inside"])
            self.attributes.id = label[1] if label else ""
            self.attributes.read(directive["inside"][label.end() if label else 0 :])
            self.body = self.attributes.take_options(block.body)
        elif block.is_division and not block.info.startswith("{"):
            name, _, self.argument = block.info.rstrip(": ").partition(" ")
            self.attributes = Attributes(classes=[name])
            if self.argument.startswith("{"):
                self.attributes.read(self.argument)
                self.argument = ""
        else:
            self.attributes = Attributes().read(block.info)
        self.body_line = block.line + 1 + block.body.count("\n") - self.body.count("\n")

    def read(self) -> t.Nodes:
        block, problems = self.block, self.reader.problems
        if only_defines(self.body) and (block.is_division or self.name):
            self.reader.equations.macros.read(self.body)
            return ()
        if self._is_hidden():
            problems.hidden(self.line, self._opening())
            return self._only_label()
        if block.marker == DETAILS:
            return self._details()
        if self.name:
            return self._directive()
        return self._division() if block.is_division else self._code()

    def _is_hidden(self) -> bool:
        is_code = self.block.is_fenced and not self.name
        options = Attributes()
        if is_code and self.body.lstrip().startswith("#|"):
            options.take_options(self.body)
        return hidden.is_hiding_name(self.name) or hidden.hides(self.attributes) or hidden.hides(options)

    def _opening(self) -> str:
        return self.block.info if self.block.marker == DETAILS else self.block.marker + self.block.info

    def _refuse(self, what: str, remedy: str) -> t.Nodes:
        self.reader.problems.needs_renderer(self.line, f"{quoted(self._opening())} is {what}", remedy)
        if self.block.is_division:
            self._contents()
        return self._only_label()

    def _only_label(self) -> t.Nodes:
        """A block that stops the page still has its label, or each reference to it would be a false problem."""
        if label := self.attributes.id:
            self.reader.targets.by_label.setdefault(label, Target("", "0", ""))
        return ()

    def _check_classes(self) -> None:
        others = (name for name in self.attributes.classes if name.removeprefix("callout-") not in _CALL_OUTS)
        hidden.check_classes(others, self._opening(), self.line, self.reader.problems)

    def _contents(self) -> t.Nodes:
        return self.reader.markdown(self.body, self.body_line)

    def _words(self, text: str) -> t.Nodes:
        return self.reader.markdown(text.strip(), self.line, inline=True)

    def _details(self) -> t.Nodes:
        self._check_classes()
        summary = _SUMMARY.match(self.body)
        title, start = (summary[1], summary.end()) if summary else ("More", 0)
        hidden.check_title(title, self.line, self.reader.problems)
        words = self._words(title)
        body = self.reader.markdown(self.body[start:], self.line + self.body.count("\n", 0, start))
        return (n.CallOut("note", words, body, is_folded=True),)

    def _directive(self) -> t.Nodes:
        """MyST's, or a chunk of R Markdown or Quarto."""
        name, attributes = self.name, self.attributes
        if name in _CALL_OUTS:
            return self._call_out(name)
        if name == "math":
            return self._maths(f"{self.argument}\n{self.body}")
        if name in ("figure", "image"):
            self._check_classes()
            caption = self.reader.markdown(self.body.strip(), self.body_line, inline=True)
            image = tags.image(attributes, self.argument, plain_words(caption), self.line)
            return captioned(self.reader.targets, "Figure", attributes.id, self.line, (image,), caption)
        if name == "table":
            caption = self._words(self.argument)
            return captioned(self.reader.targets, "Table", attributes.id, self.line, self._contents(), caption)
        if name in _WRAPPERS:
            return self._division()
        if name in _CODE:
            return self._listing()
        if name in _RUN:
            language = self.argument or name
            return self._refuse("code to run", f"open it with ```{language} to show the code without running it")
        if name == "bibliography":
            return self._refuse("a list of citations", "write the list out")
        return self._refuse("a block that only its own tool can set", "remove it, or write it in plain Markdown")

    def _maths(self, source: str) -> t.Nodes:
        formula = self.reader.equations.formula(source, self.body_line, display=True, label=self.attributes.id)
        return (t.Paragraph(formula),) if formula else ()

    def _division(self) -> t.Nodes:
        """Pandoc's ::: block, whose classes and id say what it is."""
        label, classes = self.attributes.id, self.attributes.classes
        noun = NUMBERED.get(label.partition("-")[0], "")
        names = [name.removeprefix("callout-") for name in classes] + [noun.lower()]
        if name := next((name for name in names if name in _CALL_OUTS and name != "margin"), None):
            return self._call_out(name)
        if label == "refs":
            return self._refuse("a list of citations", "write the list out")
        self._check_classes()
        hidden.check_title(self.argument or self.attributes.options.get("title", ""), self.line, self.reader.problems)
        contents = self._contents()
        if noun and len(contents) > 1 and isinstance(last := contents[-1], t.Paragraph):
            return captioned(self.reader.targets, noun, label, self.line, contents[:-1], last.children)
        return (n.Marked(self.attributes, self.line), *contents)

    def _call_out(self, name: str) -> t.Nodes:
        self._check_classes()
        attributes, noun = self.attributes, _CALL_OUTS[name]
        title = self.argument or attributes.options.get("title", "")
        if not title and (heading := re.match(r"\s*#+ +(.*)", self.body)):
            title, self.body = heading[1], "\n" * heading[0].count("\n") + self.body[heading.end() :]
        hidden.check_title(title, self.line, self.reader.problems)
        words = self._words(title)
        anchors: t.Nodes = ()
        if attributes.id:
            number = self.reader.targets.next_number(noun)
            noun = f"{noun} {number}"
            anchors = (n.Anchor(self.reader.targets.add(attributes.id, self.line, number, noun)),)
        if not words:
            words = (t.Text(noun),)
        elif anchors or name in _STATEMENTS:
            words = (t.Text(f"{noun}: "), *words)
        names = {name, *attributes.classes}
        is_folded = bool(names & _FOLDING) or attributes.options.get("collapse") == "true"
        kind = "takeaways" if name == "takeaways" else "note"
        if not names.isdisjoint(_WARNINGS):
            kind = "warning"
        return (*anchors, n.CallOut(kind, words, self._contents(), is_folded))

    def _code(self) -> t.Nodes:
        word = self.block.info.partition(" ")[0]
        name = bare_name(word)
        if name == "math":
            return self._maths(self.body)
        if name == "mermaid":
            return self._refuse("a diagram to draw", "save it as an image")
        if near := get_close_matches(name, OWN_BLOCKS, n=1, cutoff=0.8):
            cause = f"there is no block {word!r}; did you mean {near[0]!r}? To show it as code, call it 'text'"
            self.reader.problems.add(self.line, cause)
        return self._listing()

    def _listing(self) -> t.Nodes:
        if mark := hidden.mark_in_code(self.body):
            self.reader.problems.hidden(self.body_line + self.body.count("\n", 0, mark.start()), mark[0])
        return (n.Listing(self.body),)
