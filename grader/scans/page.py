"""What was read from one scanned page. It is kept in the set, so that no page is read twice."""

from msgspec import Struct
from msgspec.structs import replace

from bayesquiz.grader.scans.codes import PageCode

ID, WHOLE_PAGE = "id", "page"
"""Among a page's pictures, the names that are no blank's label."""

_STRAY_SQUARES = 4
"""As many as may differ between two scans of one box."""


class BoxScan(Struct, frozen=True, array_like=True):
    """What one blank holds, read without knowing its key."""

    text: str = ""
    doubt: str = ""
    """Why a person must look, whatever the text says. With neither text nor doubt, nothing is written."""
    may_be_lost: bool = False
    """It looks empty, but only the paper itself can show that it is."""

    def checked_against(self, other: "BoxScan") -> "BoxScan":
        if self.doubt or self == other or (other.may_be_lost and not self.text):
            return self
        return BoxScan(self.text, other.doubt or f"a second scan reads {other.text or 'as blank'}")


class InkMap(Struct, frozen=True, array_like=True):
    """Where a box has ink, as one bit for each half-millimetre square."""

    ink: bytes
    near_ink: bytes

    def lies_on(self, other: "InkMap") -> bool:
        return (int.from_bytes(self.ink) & ~int.from_bytes(other.near_ink)).bit_count() <= _STRAY_SQUARES


class PageScan(Struct, frozen=True):
    """One side of a leaf, as one scan shows it."""

    id: str
    """A digest of its pixels."""
    code: PageCode | None = None
    is_blank: bool = False
    is_placed: bool = False
    """Enough of its codes were found, and are on record, to say where its boxes are."""
    boxes: dict[str, BoxScan] = {}
    """By label."""
    student_id: BoxScan = BoxScan()
    ink: tuple[InkMap, ...] = ()
    had_original: bool = False
    """It was compared with the PDF that it was printed from."""

    @property
    def doubts(self) -> int:
        return sum(bool(box.doubt) for box in (self.student_id, *self.boxes.values()))

    def shows_same_writing(self, other: "PageScan") -> bool:
        """Whether two scans with one code are of the same leaf, as far as its boxes can tell."""
        return all(one.lies_on(two) and two.lies_on(one) for one, two in zip(self.ink, other.ink, strict=True))

    def checked_against(self, other: "PageScan") -> "PageScan":
        """With a doubt wherever a second scan of the leaf was read otherwise: one may have lost a faint stroke."""
        boxes = {label: box.checked_against(other.boxes[label]) for label, box in self.boxes.items()}
        return replace(self, boxes=boxes, student_id=self.student_id.checked_against(other.student_id))
