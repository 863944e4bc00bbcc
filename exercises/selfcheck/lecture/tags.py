"""HTML in Markdown. Plain tags become nodes of the tree, and none of the author's HTML is ever copied to the page."""

import re

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.selfcheck.lecture import hidden, nodes as n
from bayesquiz.exercises.selfcheck.lecture.attributes import Attributes
from bayesquiz.exercises.selfcheck.lecture.macros import only_defines
from bayesquiz.exercises.selfcheck.lecture.problems import Problems

TAG = (
    r"<(?P<closing>/?)(?P<element>[a-zA-Z][a-zA-Z0-9-]*)(?P<in_tag>(?:\s*+[\w:-]++\s*=\s*(?:\"[^\"]*\"|'[^']*'|[^\s<>]+)"
    r"|\s+(?i:hidden|open|controls|allowfullscreen|markdown|async|defer|inert|autoplay|loop|muted)\b|[,;]"
    r"|\s+\w+-[\w-]+|\s+\w++(?=[^<>]{0,200}(?i:hidden|style=|class=)))*+)\s*/?>"
)
"""A pattern for one tag. In `a <b and c> d` there is none."""
_SAFE_URL = re.compile(r"https?:|mailto:|[^:]*$", re.IGNORECASE)

_STYLES = {
    "b": "strong",
    "strong": "strong",
    "i": "em",
    "em": "em",
    "cite": "em",
    "var": "em",
    "u": "u",
    "ins": "u",
    "code": "code",
    "tt": "code",
    "kbd": "code",
    "samp": "code",
    "s": "s",
    "del": "s",
    "strike": "s",
    "sub": "sub",
    "sup": "sup",
    "mark": "mark",
    "small": "small",
}
_LAYOUT = {"div", "p", "span", "center", "font", "figure", "figcaption", "section", "blockquote", "abbr", "big", "nobr"}
"""These only arrange or colour what they hold."""
_REFUSED = {
    **dict.fromkeys(("table", "ul", "ol", "dl", "pre"), "write it in Markdown"),
    **dict.fromkeys(("iframe", "video", "audio", "object", "embed"), "link to it instead"),
    "template": "delete it and what it hides",
    **dict.fromkeys(("svg", "canvas"), "save it as an image"),
    **dict.fromkeys(("details", "summary"), "start a line with <details>, and put <summary> straight after it"),
    **dict.fromkeys(
        ("script", "style", "link", "meta", "html", "form", "input", "button", "textarea", "aside", "noscript", "math"),
        "remove it or put it in backticks to show it as code",
    ),
}
"""Each with its remedy."""
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_TAKEN = {*_STYLES, *_LAYOUT, *_HEADINGS, "a", "img", "br", "hr"}
_PARTS_OF_REFUSED = {"thead", "tbody", "tr", "th", "td", "caption", "li", "dt", "dd", "head", "body", "title", "source"}


class Tag(t.Node, frozen=True):
    """One end of a styled run or of a link, until it has been paired."""

    element: str
    is_closing: bool
    url: str
    line: int


def read_tag(found: re.Match[str], line: int, problems: Problems) -> str | t.Nodes:
    """The nodes for a match of `TAG`, or the Markdown that takes its place."""
    element, is_closing = found["element"].lower(), bool(found["closing"])
    ending = found.string.find(f"</{found['element']}>", found.end(), found.end() + 20_000)
    inside = found.string[found.end() : ending] if ending > 0 and not is_closing else ""
    if element in _TAKEN:
        attributes = Attributes() if only_defines(inside) else hidden.checked(found["in_tag"], line, problems, found[0])
        return _plain_tag(element, is_closing, attributes, line)
    if hidden.hides(Attributes(classes=[element] if inside else []).read(found["in_tag"])):
        problems.hidden(line, found[0])
    elif not is_closing and element not in _PARTS_OF_REFUSED and (element in _REFUSED or inside or found["in_tag"]):
        remedy = _REFUSED.get(element, _REFUSED["script"])
        problems.needs_renderer(line, f"<{element}> is HTML that a page cannot take", remedy)
    elif not is_closing:
        # Words in angle brackets, such as <your name>.
        return found[0]
    return ""


def _plain_tag(element: str, is_closing: bool, attributes: Attributes, line: int) -> str | t.Nodes:
    if element == "img":
        return (image(attributes, attributes.options.get("src", ""), "", line),)
    if element == "br":
        return (t.Newline(),)
    if element in _HEADINGS:
        return "" if is_closing else "#" * int(element[1]) + " "
    nodes: t.Nodes = (n.Marked(Attributes(attributes.id), line),) if attributes.id else ()
    if element == "a" or element in _STYLES:
        url = attributes.options.get("href", "")
        nodes += (Tag(element, is_closing, url if _SAFE_URL.match(url) else "", line),)
    return nodes or ""


def image(attributes: Attributes, source: str, description: str, line: int) -> n.Image:
    width = attributes.options.get("width", "") or attributes.options.get("figwidth", "")
    size = re.fullmatch(r"(\d+(?:\.\d+)?) ?(%|px|em|in|cm|)", width)
    alt = attributes.options.get("fig-alt") or attributes.options.get("alt") or description
    return n.Image(source, alt, line, f"{size[1]}{size[2] or 'px'}" if size else "")


def paired(children: t.Nodes) -> t.Nodes:
    """With each pair of tags made into a node around what is between them. A tag with no partner styles nothing."""
    nodes: list[t.Node] = []
    opened: list[tuple[Tag, int]] = []
    for child in children:
        if not isinstance(child, Tag):
            nodes.append(child)
        elif not child.is_closing:
            opened = [*opened[-8:], (child, len(nodes))]
        elif opened and opened[-1][0].element == child.element:
            tag, start = opened.pop()
            inner = tuple(nodes[start:])
            if tag.element != "a":
                nodes[start:] = [n.Styled(_STYLES[tag.element], inner)]
            elif tag.url and inner:
                nodes[start:] = [n.Hyperlink(tag.url, inner, tag.line)]
    return tuple(nodes)
