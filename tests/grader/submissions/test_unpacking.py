import os
from pathlib import Path
from zipfile import ZIP_STORED

import pytest

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.submissions import unpacking
from bayesquiz.grader.submissions.readers import any_file
from support.inbox import collect, expect, held, outcomes, put, receive, saved, zipped

LINE = saved("0042", "9")


def test_a_missing_path_stops_everything(tmp_path):
    with pytest.raises(InputError, match=r"typo\.csv: does not exist"):
        collect([tmp_path, tmp_path / "typo.csv"], expect())


def test_sources_do_not_depend_on_how_files_are_named(tmp_path, monkeypatch):
    files = put(tmp_path, {"x/a.json": LINE, "y/a.json": saved("0057", "1"), "y/b.json": LINE})
    inbox = collect([tmp_path], expect())
    assert outcomes(inbox) == {"x/a.json": "counted", "y/a.json": "counted", "b.json": "duplicate"}
    monkeypatch.chdir(tmp_path / "y")
    assert collect([Path("b.json"), Path("../x"), Path(), *files], expect()) == inbox


def test_litter_is_ignored_with_a_receipt(tmp_path):
    put(
        tmp_path, {".DS_Store": b"\0", "~$a.xlsx": b"\0", "a.zip": zipped({"__MACOSX/._a.json": b"\0", "a.json": LINE})}
    )
    inbox = collect([tmp_path], expect())
    assert (sorted(outcomes(inbox).values()), inbox.problems) == (["counted", "ignored", "ignored", "ignored"], [])


def test_odd_things_in_a_folder_stop_nothing(tmp_path):
    put(tmp_path, {os.fsdecode(b"caf\xe9.json"): LINE})
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "broken").symlink_to(tmp_path / "gone")
    os.mkfifo(tmp_path / "pipe")
    assert outcomes(collect([tmp_path], expect())) == {"broken": "review", "caf\\xe9.json": "counted", "pipe": "review"}


def test_a_students_own_zip_inside_a_download(tmp_path):
    inner = zipped({"../../work/a.csv": "blank,answer\n1a,9\n"})
    inbox = receive(tmp_path, {"all.zip": zipped({"oharaben_902_7001_work.zip": inner})})
    assert list(inbox.counted) == ["0057"]
    assert [path.name for path in tmp_path.iterdir()] == ["all.zip"]


def test_a_damaged_member_or_zip_stops_no_other(tmp_path):
    whole = zipped({"0057.json": saved("0057", "AAAA"), "a.json": LINE}, ZIP_STORED)
    inbox = receive(tmp_path, {"a.zip": whole.replace(b"AAAA", b"AAAB"), "b.zip": whole[:99]})
    assert (list(inbox.counted), held(inbox)) == (["0042"], [("a.zip/0057.json", "0057"), ("b.zip", "")])


@pytest.mark.parametrize("limit", ["MAX_INNER_ZIP_ENTRIES", "MAX_INNER_ZIP_BYTES", "MAX_ZIP_DEPTH"])
def test_a_zip_past_a_limit_is_one_students_problem(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(unpacking, limit, 1)
    download = zipped({"oharaben_902_7001_w.zip": zipped({"a": "aa", "b": "bb"}), "a.json": LINE})
    inbox = receive(tmp_path, {"all.zip": download})
    assert (list(inbox.counted), held(inbox)) == (["0042"], [("all.zip/oharaben_902_7001_w.zip", "0057")])
    assert "limit" in inbox.problems[0].cause


def test_a_reader_that_fails_stops_no_other_file(tmp_path, monkeypatch):
    def failing(file, expected):
        return [1 / 0] if file.source == "0057.json" else []

    monkeypatch.setattr(any_file, "FILE_READERS", (failing, *any_file.FILE_READERS))
    inbox = receive(tmp_path, {"0057.json": "{}", "a.json": LINE})
    assert (list(inbox.counted), held(inbox)) == (["0042"], [("0057.json", "0057")])


def test_a_file_past_the_size_limit_is_not_read(tmp_path):
    inbox = receive(tmp_path, {"a.zip": zipped({"0057.mov": bytes(50_000_001), "a.json": LINE})})
    assert (list(inbox.counted), inbox.problems[0].cause) == (["0042"], "is larger than the limit of 50 MB")


@pytest.mark.parametrize("largest_file", [50_000_000, 10])
def test_a_zip_that_states_too_many_files_is_not_listed(tmp_path, monkeypatch, largest_file):
    monkeypatch.setattr("zipfile.ZIP_FILECOUNT_LIMIT", 1)
    data = zipped({"a": "", "b": "", "c": ""})
    monkeypatch.setattr(unpacking, "MAX_ZIP_ENTRIES", 2)
    monkeypatch.setattr(unpacking, "MAX_FILE_BYTES", largest_file)
    monkeypatch.setattr(unpacking, "ZipFile", None)
    [problem] = receive(tmp_path, {"all.zip": data}).problems
    assert "more than the limit of 2 files" in problem.cause
