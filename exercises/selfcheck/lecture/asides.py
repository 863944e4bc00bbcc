"""Words in running text, such as "Instructor only:", by which a lecturer keeps what follows for staff."""

from bayesquiz.exercises.selfcheck.lecture.hidden import PEOPLE

_GAP = r"\s{1,3}"
_STAFF = rf"(?:{PEOPLE}|teaching{_GAP}assistant)s?(?:['’]s?)?"
_ALL_STAFF = rf"{_STAFF}(?:(?:/|{_GAP}(?:and|or|&){_GAP}){_STAFF})?"
_KEPT_FOR = (
    rf"{_ALL_STAFF}(?:-|{_GAP})(?:(?:eyes{_GAP})?only(?:{_GAP}notes?)?|notes?)"
    rf"|(?:notes?|only){_GAP}(?:for|to){_GAP}(?:the{_GAP})?{_ALL_STAFF}"
    rf"|not{_GAP}for{_GAP}students|(?:do{_GAP}not|don['’]t){_GAP}publish(?:{_GAP}this(?:{_GAP}\w+)?)?"
)
_ADDRESSED_TO = rf"(?:for|to){_GAP}(?:the{_GAP})?{_ALL_STAFF}(?:{_GAP}only)?"
# A sentence that is wrapped can bring the same words to the start of a line, but not with a capital.
_HEADING = rf"(?=[A-Z])(?i:{_KEPT_FOR}|{_ADDRESSED_TO})"

_STYLE = r"(?:[*_]|</?[a-z][^<>\n]{0,100}>)"
_STYLES = rf"{_STYLE}{{0,6}}"
_COLON = rf"{_STYLES}(?:\s?\([^()\n]{{1,30}}\))?\s?:"
_DASH = rf"{_STYLES}(?: ?[—–]| -+ )"
_AS_SENTENCE = rf"(?=[A-Z])(?i:{_KEPT_FOR})(?:!|\.[ \t]+\S)"
_BY_PUNCTUATION = rf"{_STYLES}(?:(?i:{_KEPT_FOR}){_COLON}|{_HEADING}(?:{_COLON}|{_DASH})|{_AS_SENTENCE})"
_BY_TYPE = rf"{_STYLE}{{1,6}}{_HEADING}[.!]*{_STYLE}{{1,6}}[ \t]+\S"
_LABEL = rf"{_BY_PUNCTUATION}|{_BY_TYPE}"
"""Those words, set apart from the text after them by punctuation or by type."""
_ALONE = rf"{_STYLES}{_HEADING}[.!]?{_STYLES}[ \t]*$"

_BULLET = r"(?:[-+*]|\d{1,3}[.)])[ \t]+"
# What may come first: bullets, numbers, a tick box, a footnote's name or an emoji, but no opening of code or maths.
_MARGIN = r"(?:[ \t>:+-]|\*(?=[ \t])|\w{1,3}[.)](?=[ \t])|\[[ xX]\]|\[\^\w+\]|[^\w\0-\x7f“‘]){0,40}+"
_LINK = r"[^\[\]\n]{0,200}\](?:\([^\s()]*(?:\)|[ \t]+\")|\[(?!\^)|:[ \t]*(?:https?:|\S+\.\w+$))"

_OPENING_A_LINE = rf"^{_MARGIN}(?:{_LABEL})"
_AS_A_LINE = rf"^[ \t>]*+{_ALONE}"
# An item of a list heads only what is indented under it.
_AS_AN_ITEM = rf"^(?P<indent>[ \t>]*+){_BULLET}{_ALONE}(?=\n+(?P=indent)[ \t]+\S)"
_IN_BRACKETS = rf"(?:\(|(?<!\])\[(?!{_LINK})) ?(?:{_LABEL}|{_STYLES}{_HEADING}{_STYLES}[)\]])"

ASIDE = rf"{_OPENING_A_LINE}|{_AS_A_LINE}|{_AS_AN_ITEM}|{_IN_BRACKETS}"
"""A pattern for them, at the start of a line or in brackets that are not a link's."""
