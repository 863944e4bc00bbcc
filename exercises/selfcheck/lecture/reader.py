"""Reading one file's Markdown into a tree, a stretch at a time, with what the stretches share."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.tree import SyntaxTreeNode

from bayesquiz.exercises.document import tex, tree as t
from bayesquiz.exercises.document.building import TreeBuilder
from bayesquiz.exercises.document.markers import FIGURE, MATHS
from bayesquiz.exercises.selfcheck.lecture import github, hidden, nodes as n, tags
from bayesquiz.exercises.selfcheck.lecture.arranging import Arranger, plain_words
from bayesquiz.exercises.selfcheck.lecture.directives import read_block
from bayesquiz.exercises.selfcheck.lecture.equations import Equations
from bayesquiz.exercises.selfcheck.lecture.fences import COMMENT, Block, blocks_in
from bayesquiz.exercises.selfcheck.lecture.lifting import MARKS, Lifter
from bayesquiz.exercises.selfcheck.lecture.macros import Macros
from bayesquiz.exercises.selfcheck.lecture.problems import Problems
from bayesquiz.exercises.selfcheck.lecture.targets import Targets

MAX_NESTING = 4

# A tag's stand-in has punctuation at its ends, as the tag did, or **Note:**<br> would not be bold.
_STAND_IN = re.compile(f"⸂?{MATHS}{tex.PLACEHOLDER.pattern}⸃?")
_LATEX = re.compile(r"\\(?:(?:begin|end)\{[^{}]*\}|(?:item|maketitle|tableofcontents|bf|it|em)\b)")
_FOR_TEXT = ("\\text", "\\underline", "\\color")
_ELEMENTS = ("s", "sub", "sup", "dl", "dt", "dd")


def _lifted_block(state: StateBlock, line: int, _: int, is_asking: bool) -> bool:
    """markdown-it's rule for the line that a block has left."""
    name = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
    if name.startswith(FIGURE) and not is_asking:
        state.push("lifted_block", "", 0).content, state.line = name.strip(), line + 1
    return name.startswith(FIGURE)


@cache
def _parser(is_pandoc: bool) -> MarkdownIt:
    from mdit_py_plugins.deflist import deflist_plugin
    from mdit_py_plugins.footnote import footnote_plugin
    from mdit_py_plugins.subscript import sub_plugin
    from mdit_py_plugins.superscript import superscript_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("code")
    parser.use(footnote_plugin, move_to_end=False, always_match_refs=True).use(deflist_plugin)
    ends = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "lifted_block", _lifted_block, {"alt": ends})
    # Anywhere else, a^2+b^2 is what it seems.
    return parser.use(sub_plugin).use(superscript_plugin) if is_pandoc else parser


def _is_maths(macros: Macros, command: str) -> bool:
    try:
        return command in macros or tex.parse(f"{command}{{x}}{{y}}") is not None
    except tex.MathsError:
        return False


@dataclass
class Reader:
    """Reads the Markdown of one file. Macros, labels, footnotes and problems carry over from stretch to stretch."""

    problems: Problems
    has_bibliography: bool = False
    has_substitutions: bool = False
    """Whether its front matter has MyST's, which {{name}} would stand for."""
    attachments: dict[str, str] = field(default_factory=dict)
    """The pictures of the notebook's cell in hand, by the address that its Markdown gives them."""
    footnotes: dict[str, tuple[t.Nodes, int]] = field(default_factory=dict)
    """By label, each with its line."""
    depth: int = 0
    """How many stretches are being read, one inside another."""
    definitions: dict[str, Any] = field(default_factory=dict)
    """markdown-it's own record of links' addresses and of footnotes."""

    def __post_init__(self) -> None:
        self.targets = Targets(self.problems)
        self.equations = Equations(self.problems, self.targets)
        self.is_pandoc = self.problems.path.suffix.lower() in (".qmd", ".rmd")

    def markdown(self, text: str, line: int, *, inline: bool = False) -> t.Nodes:
        """The tree of a stretch that starts on this line. Comments are the author's own, and are left out."""
        if self.depth > MAX_NESTING:
            self.problems.add(line, f"blocks are nested more than {MAX_NESTING} deep")
            return ()
        self.depth += 1
        try:
            return _Stretch(self, line).read(text, inline)
        except t.ProseError as error:
            self.problems.add(line + error.offset, str(error))
            return ()
        finally:
            self.depth -= 1


class _Stretch(TreeBuilder):
    def __init__(self, reader: Reader, line: int) -> None:
        super().__init__()
        self._reader, self._problems, self._start = reader, reader.problems, line
        self._arranger = Arranger(reader.targets, is_pandoc=reader.is_pandoc)
        self._blocks: dict[str, Block] = {}
        self._lifted: list[Callable[[], t.Nodes]] = []
        """What gives each stand-in's nodes."""

    def read(self, text: str, inline: bool) -> t.Nodes:
        parser = _parser(self._reader.is_pandoc)
        text = self._without_marks(self._without_blocks(text))
        if inline and self._blocks:
            raise t.ProseError("a title or a caption cannot hold a block")
        tokens = (parser.parseInline if inline else parser.parse)(text, self._reader.definitions)
        return self._arranger.finished(self.tree(tokens))

    def _without_blocks(self, text: str) -> str:
        """Each block leaves a line that names it, and enough empty lines to keep the count."""
        kept, at = [], 0
        for block in blocks_in(text, self._start):
            breaks, margin = text.count("\n", block.start, block.end), re.sub(r"[^>\t]", " ", block.prefix)
            kept.append(text[at : block.start])
            at = block.end
            if block.marker == COMMENT:
                self._check_comment(block)
                kept.append("\n" * breaks)
                continue
            name = f"{FIGURE}{len(self._blocks)}"
            self._blocks[name] = block
            if text[at : at + 1].strip():
                # What follows on the block's last line must not join its name.
                breaks = max(breaks, 1)
            kept.append(block.prefix + name + f"\n{margin}" * breaks)
        return "".join(kept) + text[at:]

    def _check_comment(self, comment: Block) -> None:
        if not comment.is_closed:
            self._problems.add(comment.line, "a comment opened with <!-- is never closed; add -->")
        elif hidden.is_mark(comment.body):
            self._problems.hidden(comment.line, f"<!--{comment.body}-->", "delete that content and the comment")

    def _without_marks(self, text: str) -> str:
        lifter, line, counted = Lifter(self._reader), 0, 0

        def lift(found: re.Match[str]) -> str:
            nonlocal line, counted
            line, counted = line + text.count("\n", counted, found.start()), found.start()
            lifted = lifter.lift(found, self._start + line)
            if not isinstance(lifted, str):
                self._lifted.append(lifted)
                stand_in = MATHS + tex.placeholder(len(self._lifted) - 1)
                lifted = stand_in if found["inline"] else f"⸂{stand_in}⸃"
            if breaks := found[0].count("\n") - lifted.count("\n"):
                self.joined(line, breaks)
            return lifted

        return MARKS.sub(lift, text)

    def nodes(self, children: Iterable[SyntaxTreeNode]) -> t.Nodes:
        return tags.paired(super().nodes(children))

    def other(self, node: SyntaxTreeNode) -> Iterable[t.Node]:
        line = self._start + self.source_line()
        match node.type:
            case "text":
                return self._text(node.content, line)
            case "paragraph":
                return self._arranger.paragraph(self.nodes(node.children))
            case "heading":
                children = self.nodes(node.children)
                return [self._arranger.heading(int(node.tag[1]), children, line, is_nested=self._reader.depth > 1)]
            case "code_inline":
                return [t.Code((t.Text(node.content),))]
            case "link":
                return [n.Hyperlink(str(node.attrs["href"]), self.nodes(node.children), line)]
            case "image":
                return [self._image(node, line)]
            case "lifted_block":
                return read_block(self._blocks[node.content], self._reader)
            case "footnote_ref" | "footnote_reference":
                return self._footnote(node, line)
            case kind if kind in _ELEMENTS:
                return [n.Styled(kind, self.nodes(node.children))]
        raise t.ProseError("a block must start on a line of its own", line - self._start)

    def _text(self, text: str, line: int) -> Iterable[t.Node]:
        for at, piece in enumerate(_STAND_IN.split(text)):
            if at % 2:
                yield from self._lifted[int(piece)]()
            elif piece:
                self._check_words(piece, line)
                github.check_alert(piece, line, self._problems)
                yield from github.with_links(piece, line)

    def _check_words(self, words: str, line: int) -> None:
        macros = (each for each in re.findall(r"\\[a-zA-Z]+", words) if each in self._reader.equations.macros)
        latex = _LATEX.search(words)
        command = latex[0] if latex else next(macros, None) or tex.first_command(words)
        if not command or command.startswith("\\end"):
            return
        if latex or command.startswith(_FOR_TEXT) or not _is_maths(self._reader.equations.macros, command):
            self._problems.needs_renderer(line, f"{command} is LaTeX, and notes are Markdown", "write it in Markdown")
        else:
            self._problems.add(line, f"{command} is outside maths; put the formula between $ signs")

    def _image(self, node: SyntaxTreeNode, line: int) -> t.Node:
        source, caption = str(node.attrs["src"]), self.nodes(node.children)
        image = n.Image(self._reader.attachments.get(source, source), plain_words(caption), line)
        return self._arranger.described(image, caption)

    def _footnote(self, node: SyntaxTreeNode, line: int) -> t.Nodes:
        footnotes, label = self._reader.footnotes, node.meta.get("label")
        if node.type == "footnote_reference":
            if label in footnotes:
                self._problems.add(line, f"the footnote [^{label}] is written twice; rename one")
            footnotes[str(label)] = self._arranger.finished(self.nodes(node.children)), line
            return ()
        if label is None:
            # A label cannot have a space, so this is nobody else's.
            label = f"inline {node.meta['id']}"
            tokens = self._reader.definitions["footnotes"]["list"][node.meta["id"]]["tokens"]
            footnotes[label] = (t.Paragraph(self._arranger.finished(self.tree(tokens))),), line
        return (n.FootnoteMark(label, line),)
