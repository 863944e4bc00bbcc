"""Practice as a SCORM package, in a course whose run-time is scorm-again."""

from zipfile import ZipFile

import pytest
from lxml import etree

from bayesquiz import InputError, selfcheck
from bayesquiz.exercises.selfcheck.site.activity import MAX_EXERCISES
from support.accessibility import violations
from support.lectures import EXERCISE, solve, write_folder
from support.scorm import Course

NOTES = {"a.md": "# One\n\n" + EXERCISE, "b/c d.md": "# Two\n\n" + EXERCISE}


def package(folder, files):
    return selfcheck(write_folder(folder / "notes", files), out=folder / "handout" / "scorm.zip", variants=3)


@pytest.fixture
def course(browser, tmp_path):
    package(tmp_path, NOTES)
    course = Course(browser, tmp_path)
    yield course
    course.close()
    assert course.errors == []


def enter(course, title, mode=""):
    """The activity's frame and that of the page with this title, on a device that has never seen them."""
    activity = course.enter("ana", mode=mode, shown="#score:not(:empty)")
    pages = activity.child_frames[0]
    pages.click(f".site-pages >> text={title}")
    return activity, pages


def standing(course, activity, score):
    """The stored score and status, once the activity shows this score as saved."""
    activity.wait_for_selector(f"header:has(#score:text('{score}')) #saving:text-is('Saved in your course.')")
    return [course.attempts["ana"][f"cmi.core.{name}"] for name in ("score.raw", "lesson_status")]


def test_the_score_is_the_share_solved_on_any_device(course, tmp_path):
    activity, pages = enter(course, "One")
    solve(pages)
    assert standing(course, activity, "1 of 2") == ["50", "incomplete"]
    assert not pages.is_visible("text=Reset progress")
    assert violations(activity) == []

    activity, pages = enter(course, "Two")
    solve(pages)
    assert standing(course, activity, "2 of 2") == ["100", "completed"]
    calls = activity.page.evaluate("calls")
    assert {error for *_, error in calls} == {"0"}
    assert [name for name, *_ in calls].count("LMSInitialize") == 1

    package(tmp_path, {"e.md": "# Three\n\n" + EXERCISE * 2})
    course.upload(tmp_path)
    activity, pages = enter(course, "Three")
    solve(pages)
    assert standing(course, activity, "3 of 4") == ["75", "incomplete"]


def test_an_opened_solution_counts_only_on_new_numbers_even_on_another_device(course):
    activity, pages = enter(course, "One")
    pages.click("text=Worked solution")
    assert standing(course, activity, "0 of 2") == ["0", "incomplete"]
    activity, pages = enter(course, "One")
    solve(pages)
    assert activity.inner_text("#score") == "0 of 2 solved"
    pages.click(".next")
    solve(pages)
    assert standing(course, activity, "1 of 2") == ["50", "incomplete"]


def test_a_lost_save_is_shown_and_made_good(course):
    activity, pages = enter(course, "One")
    pages.wait_for_selector(".check")
    course.is_connected = False
    solve(pages)
    activity.wait_for_selector("#saving.failed")
    course.is_connected = True
    pages.click(".next")
    assert standing(course, activity, "1 of 2") == ["50", "incomplete"]


def test_a_preview_stores_nothing(course):
    activity, pages = enter(course, "One", mode="browse")
    solve(pages)
    assert (activity.inner_text("#score"), course.attempts["ana"]) == ("1 of 2 solved", {})


def test_the_largest_package_keeps_its_score_within_the_suspend_data(course):
    activity = course.enter("ana", shown="#score:not(:empty)")
    length, lost, latest = activity.evaluate(
        """async (count) => {
          const keys = Array.from({ length: count }, (_, at) => `key${at}`);
          const exercises = Object.fromEntries(keys.map((key, at) => [key, { name: `${1000 + at}`, variants: 500 }]));
          const entries = { a: "θ".repeat(40) };
          const record = (at) => ({ solved: at % 50 === 0, variant: 498, opened: [3, 498], entries });
          const records = new Map(keys.map((key, at) => [key, record(at)]));
          const values = {};
          window.API = {
            LMSInitialize: () => "true", LMSCommit: () => "true", LMSGetValue: (name) => values[name],
            LMSSetValue: (name, value) => ((values[name] = value), "true"),
          };
          await scormSession().report(packProgress(records, exercises), 2);
          const back = unpackProgress(scormSession().load(), exercises);
          const standing = ({ solved, opened }) => (solved ? "solved" : opened.includes(498));
          const lost = keys.filter((key) => standing(back.get(key)) !== standing(records.get(key)));
          const overflow = Object.keys(values).filter((name) => name.includes("objectives"));
          return [values["cmi.suspend_data"].length, [...overflow, ...lost], back.get(keys.at(-1))];
        }""",
        MAX_EXERCISES,
    )
    assert length <= 4096
    assert lost == []
    assert latest["entries"] == {"a": "θ" * 40}


def test_the_manifest_lists_every_file_and_the_teacher_is_told_what_it_suits(tmp_path):
    write_folder(tmp_path, {"a.md": EXERCISE + "[Data](my%20data.csv)", "my data.csv": "1", "b.md": "Words"})
    built = selfcheck(tmp_path / "a.md", out=tmp_path / "a.zip", variants=2)
    with ZipFile(built.path) as archive:
        listed = etree.fromstring(archive.read("imsmanifest.xml")).xpath("//*[local-name()='file']/@href")
        assert listed == [name.replace(" ", "%20") for name in archive.namelist()[1:]]
    assert sorted(listed) == ["index.html", "pages/index.html", "pages/my%20data.csv"]
    assert "completion" in built.notices[-1]
    with pytest.raises(InputError, match="no exercise"):
        selfcheck(tmp_path / "b.md", out=tmp_path / "b.zip")
