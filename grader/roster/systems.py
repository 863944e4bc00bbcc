"""Every course system, as data: its class list, the names in its downloads, and the gradebook that it takes back.

To add one, list it in `SYSTEMS` and add its name to `students.System`. Patterns are regular expressions, matched whole.
"""

from dataclasses import dataclass, field

from bayesquiz.grader.files.set_folder import ResultFile
from bayesquiz.grader.roster.students import System


@dataclass(frozen=True)
class ClassList:
    """The list of students that a system exports. Headings are given as `headers.bare_words` leaves them."""

    signs: tuple[str, ...]
    """The list is this system's if its headings, joined by `|` and with one at each end, hold any of these."""
    roles: dict[str, str] = field(default_factory=dict)
    """Headings that mean something else here than in other tables. A `participant` is an id that students never see."""
    identity: str = ""
    """The headings that a gradebook must repeat; by default, all that identify a student."""
    id_prefix: str = ""
    needs_account: bool = False
    """A row above the students with no id, login or email is about the assignments, like `Points Possible`."""
    not_students: tuple[tuple[str, str, str], ...] = ()
    """A heading, a pattern for the cell under it, and who that is."""
    assignment: str = ""
    """An assignment's heading, as it is written, with groups for its `title` and perhaps its `total`."""


@dataclass(frozen=True)
class Download:
    """How a system names the files in its download of an assignment.

    Patterns may have groups for the sender's `name`, `login` and `number`, the `time`, and a mark for `late` work.
    """

    file: tuple[str, ...] = ()
    folder: tuple[str, ...] = ()
    is_distinctive: bool = True
    """If not, anybody's folder could look like this, so it must name a student on the roster."""
    marks_late: bool = False
    time_spelling: tuple[str, str] = ("^", "")
    """A substitution that makes its way of writing a time readable."""
    receipt: str = ""
    """The path, from the sender's file or folder on, of what the system writes by itself for each student."""
    time_file: str = ""
    """The one of those that holds the time."""
    index: str = ""
    """The name of what it writes for the whole class."""


@dataclass(frozen=True)
class Gradebook:
    """The table of scores that a system imports."""

    file: ResultFile
    heading: str = "{title}"
    """For an assignment that the class list does not have."""
    identity: dict[str, str] = field(default_factory=dict)
    """For a roster from elsewhere, each heading and what goes under it. By default, the roster's own columns."""
    points_row: str = ""
    """The first cell of a row that gives the points available."""
    last_column: tuple[str, ...] = ()
    """A heading, and the cell that ends each row."""
    excused: str = ""
    """What stands in place of an excused student's score, if the system can import that."""


@dataclass(frozen=True)
class CourseSystem:
    """All that is known of one course system's files."""

    title: str
    class_list: ClassList
    download: Download = Download()
    gradebook: Gradebook | None = None
    feedback: ResultFile | None = None
    """The zip that it hands back to students."""


_CANVAS_ENDING = r"(?:(?P<upload>[1-9]\d\d+_)(?!attempt_\d{4}-).+|(?:text|link)(?:-\d+)?\.html)"
_BRIGHTSPACE = r"(?P<number>\d+)-\d+ - (?P<name>.+?) - (?P<time>(?:(?! - ).)*20\d\d(?:(?! - ).)*)"
_MOODLE = r"(?P<prefix>(?:Participant|(?P<name>[^_]+(?:_[^_]+)??))_(?P<number>\d+)_assignsubmission_[a-z]+)"

SYSTEMS: dict[System, CourseSystem] = {
    "canvas": CourseSystem(
        "Canvas",
        ClassList(
            signs=(r"^\|(student|lastname\|firstname)\|id\|(.*\|)?section\|", r"(?=.*\|id\|).*\|sis login id\|"),
            roles={"student": "name", "id": "participant", "integration id": "participant"},
            identity="student|lastname|firstname|id|sis user id|sis login id|section|integration id|root account",
            needs_account=True,
            not_students=(
                ("sis login id", "[0-9a-f]{40}", "Canvas's test student"),
                ("student", "Student, Test|Test Student", "Canvas's test student"),
            ),
            assignment=r"(?P<title>.*) \(\d+\)",
        ),
        Download(
            file=(
                r"(?P<late>LATE_)?anon_(?P<number>[A-Za-z0-9]{5})_(?:(?P<upload>\d+_).+|(?:text|link)\.html)",
                rf"(?P<name>[^\sA-Z_]*)(?P<late>_LATE|_late)?_(?P<number>[1-9]\d*)_{_CANVAS_ENDING}",
            ),
            marks_late=True,
        ),
        Gradebook(
            ResultFile.CANVAS_GRADEBOOK,
            # `ID` is Canvas's own number, so a university's number there could match someone else.
            identity={"Student": "name", "ID": "", "SIS User ID": "number", "SIS Login ID": "account", "Section": ""},
            points_row="    Points Possible",
            excused="EX",
        ),
        ResultFile.CANVAS_FEEDBACK,
    ),
    "brightspace": CourseSystem(
        "Brightspace",
        ClassList(
            signs=(r"\|end of line indicator\|", r"\|org ?defined ?id\|"),
            identity="org ?defined ?id|username",
            id_prefix="#",
            not_students=(("last name", "ZZStudent", "Brightspace's demo student"),),
            assignment=r"(?P<title>.*) Points Grade(?: <(?:Numeric MaxPoints:(?P<total>[\d.]+))?.*>)?",
        ),
        Download(
            file=(rf"{_BRIGHTSPACE} - .+",),
            folder=(_BRIGHTSPACE,),
            time_spelling=(r"(20\d\d\b.*? \d\d?)(\d\d)\b", r"\1:\2"),
            index=r"index\.html",
        ),
        Gradebook(
            ResultFile.BRIGHTSPACE_GRADEBOOK,
            "{title} Points Grade",
            {"OrgDefinedId": "number", "Username": "login"},
            last_column=("End-of-Line Indicator", "#"),
        ),
    ),
    "moodle": CourseSystem(
        "Moodle",
        ClassList(signs=(r"\|identifier\|full name\|", r"\|first name\|(.*\|)?email address\|(.*\|)?groups\|")),
        Download(file=(rf"{_MOODLE}(?:_.*)?",), folder=(rf"{_MOODLE}(?:_.*)?",)),
        Gradebook(ResultFile.MOODLE_GRADEBOOK),
        ResultFile.MOODLE_FEEDBACK,
    ),
    "blackboard": CourseSystem(
        "Blackboard",
        ClassList(
            signs=(r"\|username\|(.*\|)?last access\|", r"\|username\|(.*\|)?availability\|", r" total pts "),
            not_students=(("username", ".*_previewuser", "Blackboard's preview user"),),
            assignment=r"(?P<title>.*?)(?: \[Total Pts: (?:up to )?(?P<total>[\d.]*).*\])? ?\|\d+",
        ),
        Download(
            file=(r".+?_(?P<login>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_.+|\.txt)",),
            time_spelling=(r"-(\d\d)-(\d\d)-(\d\d)$", r" \1:\2:\3"),
            receipt=r"(?:(?!_attempt_).)+_attempt_[-\d]{19}\.txt",
        ),
        Gradebook(ResultFile.BLACKBOARD_GRADEBOOK, identity={"Username": "username"}),
    ),
    "sakai": CourseSystem(
        "Sakai",
        ClassList(signs=(r"^\|display id\|id\|",), roles={"display id": "id", "id": "login"}),
        Download(
            folder=(r"(?P<name>[^,()]+, [^()]*)\((?P<login>[^()\s]+)\)",),
            is_distinctive=False,
            time_spelling=(r"^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)\d*$", r"\1-\2-\3 \4:\5:\6 UTC"),
            receipt=r"[^/]+/(?:(?:timestamp|comments)\.txt|feedbackText\.html|Feedback Attachment\(s\)/.*)",
            time_file="timestamp.txt",
            index=r"grades\.(?:csv|xlsx?)",
        ),
    ),
    "ilias": CourseSystem(
        "ILIAS",
        ClassList(signs=()),
        Download(folder=(r"(?P<name>[^_]+_[^_]+)_(?P<login>.+)_(?P<number>\d+)",), is_distinctive=False),
    ),
    "classroom": CourseSystem(
        "Google Classroom",
        ClassList(signs=(r"^\|last name\|first name\|email address\|overall grade\|",), needs_account=True),
    ),
    "webwork": CourseSystem(
        "WeBWorK",
        ClassList(
            signs=(r"student id\|last name\|first name\|status\|comment\|section\|recitation\|",),
            roles={"field order student id": "id", "user id": "login"},
            not_students=(("status", "(?i)D|drop|withdraw", "A student who has dropped the course"),),
        ),
    ),
    "plain": CourseSystem("", ClassList(signs=("",))),
}
"""The first that fits a header, or a file's name, is used."""
