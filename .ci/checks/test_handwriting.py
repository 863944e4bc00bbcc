"""A short run of the benchmark of scans, on real pen strokes. Its counts are small, so its limits are looser."""

from pathlib import Path

import handwriting
import scans

FOLDER = Path(__file__).parents[3] / "shared" / "cases" / "handwriting"


def test_scanned_handwriting_is_marked_or_reaches_a_person():
    tally = scans.measure(handwriting.load(FOLDER, "measuring")[::2], passes=1, untidy=6, ids=6)
    assert tally.share("boxes found") > 0.9
    assert tally.share("read exactly") >= 0.88
    assert tally.share("right answers confirmed") >= 0.8
    assert tally.share("wrong answers credited") == 0
    assert tally.share("writing taken for blank") == 0
    assert tally.share("empty boxes taken for blank, in grey") >= 0.8
    assert tally.share("to a person: with working") <= 1 / 3
    assert tally.share("to a person: all crossed out") >= 0.93
    for way in ("faint, in grey", "second answer", *handwriting.STRAY):
        assert tally.share(f"to a person: {way}") == 1
    assert tally.share("coded papers: to the right student") >= 0.5
    assert tally.share("coded papers: to the wrong student") == 0
