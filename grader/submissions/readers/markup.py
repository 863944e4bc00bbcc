"""The text that a student typed into an editor, from the HTML or XML that the editor stored."""

import html
import re

_MARKUP = re.compile(
    r"<(?:p|div|br|span|html|body|pre|code|textarea|w:p|text:p)[\s/>]|&(?:quot|#34|#x22|[lr]dquo);", re.IGNORECASE
)
_CODE = re.compile(r"<(script|style)\b.*?(?:</\1\s*>|\Z)", re.IGNORECASE | re.DOTALL)
_BREAK = re.compile(r"<(?:br|/p|/div|/li|/tr|/h\d|/w:p|/text:p)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"<[/!?a-zA-Z][^<>]*>")
# Without its tag, 2<sup>3</sup> would be twenty-three.
_RAISED = re.compile(r"<sup\b[^<>]*>([^<>]*)</sup>", re.IGNORECASE)
_LOWERED = re.compile(r"<sub\b[^<>]*>", re.IGNORECASE)


def without_markup(text: str, before: int | None = None) -> str:
    """Text with no markup, or none ahead of the position `before`, is kept as it is: its `<` and `&` are typed."""
    if not _MARKUP.search(text, 0, len(text) if before is None else before):
        return text
    text = _LOWERED.sub("_", _RAISED.sub(r"^(\1)", _CODE.sub("", text)))
    return html.unescape(_TAG.sub("", _BREAK.sub("\n", text)))
