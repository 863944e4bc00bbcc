"""The XML of a QTI 1.2 package, in the shapes that Canvas reads."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from bayesquiz.exercises.formats.lms.html import xml

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_FULL_MARKS = '<setvar action="Set" varname="SCORE">100</setvar>'
_BOX = (
    '<response_str ident="response1" rcardinality="Single"><render_fib{}><response_label ident="answer1"/>'
    "</render_fib></response_str>"
)
_FIRST_OPTION = 701

END_OF_GROUP = "</section>\n"
END_OF_QUIZ = "</section></assessment></questestinterop>\n"


def start_of_quiz(ident: str, title: str) -> str:
    return (
        f'{_DECLARATION}<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">'
        f'<assessment ident="{ident}" title="{xml(title)}"><section ident="root_section">\n'
    )


def start_of_group(ident: str, title: str, points: str) -> str:
    """Canvas draws one of the items that follow."""
    return (
        f'<section ident="{ident}" title="{xml(title)}"><selection_ordering><selection>'
        f"<selection_number>1</selection_number><selection_extension><points_per_item>{points}</points_per_item>"
        "</selection_extension></selection></selection_ordering>\n"
    )


@lru_cache(maxsize=8)
def material(html: str) -> str:
    """Cached, because each item of a variant repeats its solution."""
    return f'<material><mattext texttype="text/html">{escape(html, quote=False)}</mattext></material>'


def feedback(ident: str, html: str) -> str:
    return f'<itemfeedback ident="{ident}"><flow_mat>{material(html)}</flow_mat></itemfeedback>'


def _condition(test: str, action: str, *, go_on: bool) -> str:
    word = "Yes" if go_on else "No"
    return f'<respcondition continue="{word}"><conditionvar>{test}</conditionvar>{action}</respcondition>'


def _showing(ident: str, test: str) -> str:
    return _condition(test, f'<displayfeedback feedbacktype="Response" linkrefid="{ident}"/>', go_on=True)


def _compare(relation: str, value: object) -> str:
    return f'<var{relation} respident="response1">{value}</var{relation}>'


class Response(NamedTuple):
    """How an item is answered and marked."""

    kind: str
    control: str
    conditions: str
    feedbacks: str = ""


def number(low: str, high: str) -> Response:
    """One range and nothing else: Canvas takes every number that is listed as right, whatever its score."""
    test = _compare("gte", low) + _compare("lte", high)
    if low == high:
        test = f"<or>{_compare('equal', low)}<and>{test}</and></or>"
    return Response("numerical_question", _BOX.format(' fibtype="Decimal"'), _condition(test, _FULL_MARKS, go_on=False))


def essay() -> Response:
    return Response("essay_question", _BOX.format(""), _condition("<other/>", "", go_on=False))


def choice(options: Sequence[tuple[str, str]], right: int) -> Response:
    """Each option is its HTML and that of its feedback."""
    conditions = feedbacks = ""
    for ident, (_, said) in enumerate(options, _FIRST_OPTION):
        if said:
            conditions += _showing(f"{ident}_fb", _compare("equal", ident))
            feedbacks += feedback(f"{ident}_fb", said)
    conditions += _condition(_compare("equal", _FIRST_OPTION + right), _FULL_MARKS, go_on=False)
    buttons = _offered(material(html) for html, _ in options)
    control = f'<response_lid ident="response1" rcardinality="Single">{buttons}</response_lid>'
    return Response("multiple_choice_question", control, conditions, feedbacks)


def matching(captions: Sequence[str], texts: Sequence[str], right: Sequence[int]) -> Response:
    """A menu of the texts beside each caption, whose right one is at that place of `right`."""
    menu, share = _offered(map(_plain, texts)), f'<setvar action="Add" varname="SCORE">{100 / len(right):.2f}</setvar>'
    control = conditions = ""
    for place, (caption, at) in enumerate(zip(captions, right, strict=True), 1):
        control += f'<response_lid ident="response_{place}">{_plain(caption)}{menu}</response_lid>'
        conditions += _condition(
            f'<varequal respident="response_{place}">{_FIRST_OPTION + at}</varequal>', share, go_on=True
        )
    return Response("matching_question", control, conditions)


def _plain(text: str) -> str:
    return f'<material><mattext texttype="text/plain">{xml(text)}</mattext></material>'


def _offered(materials: Iterable[str]) -> str:
    labels = (
        f'<response_label ident="{at}">{each}</response_label>' for at, each in enumerate(materials, _FIRST_OPTION)
    )
    return f"<render_choice>{''.join(labels)}</render_choice>"


def _field(label: str, entry: str) -> str:
    return f"<qtimetadatafield><fieldlabel>{label}</fieldlabel><fieldentry>{entry}</fieldentry></qtimetadatafield>"


_SHOW_SOLUTION = _showing("general_fb", "<other/>")


def item(ident: str, title: str, points: str, html: str, response: Response, solution: str) -> str:
    shown, solved = (_SHOW_SOLUTION, feedback("general_fb", solution)) if solution else ("", "")
    return (
        f'<item ident="{ident}" title="{title}"><itemmetadata><qtimetadata>{_field("question_type", response.kind)}'
        f"{_field('points_possible', points)}</qtimetadata></itemmetadata>"
        f"<presentation>{material(html)}{response.control}</presentation><resprocessing><outcomes>"
        '<decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>'
        f"{shown}{response.conditions}</resprocessing>{solved}{response.feedbacks}</item>\n"
    )


def settings(ident: str, title: str, description: str, points: str, due: str) -> str:
    """Options keep their order, which was drawn with the variant. `due` is in UTC, or empty."""
    return (
        f'{_DECLARATION}<quiz xmlns="http://canvas.instructure.com/xsd/cccv1p0" identifier="{ident}">'
        f"<title>{xml(title)}</title><description>{xml(description)}</description>{due and f'<due_at>{due}</due_at>'}"
        "<shuffle_answers>false</shuffle_answers><scoring_policy>keep_highest</scoring_policy>"
        f"<quiz_type>assignment</quiz_type><points_possible>{points}</points_possible>"
        "<allowed_attempts>1</allowed_attempts></quiz>\n"
    )


def quiz_path(ident: str) -> str:
    return f"{ident}/{ident}.xml"


def settings_path(ident: str) -> str:
    """Canvas looks nowhere else."""
    return f"{ident}/assessment_meta.xml"


def manifest(ident: str, images: Iterable[str]) -> str:
    pictures = "".join(
        f'<resource identifier="{ident}_image{at}" type="webcontent" href="{path}"><file href="{path}"/></resource>\n'
        for at, path in enumerate(images)
    )
    return (
        f'{_DECLARATION}<manifest xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1" identifier="{ident}_all">'
        "<metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata><organizations/>"
        f'<resources>\n<resource identifier="{ident}" type="imsqti_xmlv1p2"><file href="{quiz_path(ident)}"/>'
        f'<dependency identifierref="{ident}_meta"/></resource>\n<resource identifier="{ident}_meta" '
        f'type="associatedcontent/imscc_xmlv1p1/learning-application-resource" href="{settings_path(ident)}">'
        f'<file href="{settings_path(ident)}"/></resource>\n{pictures}</resources></manifest>\n'
    )
