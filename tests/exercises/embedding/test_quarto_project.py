"""What installing the filter, and each render, does to a Quarto project's own files."""

import pytest
import yaml

from bayesquiz import InputError, install_quarto_filter
from bayesquiz.commands.embed import prepare_for_quarto

BLOCK = "```exercise dice\n# On the exam\n```\n"


@pytest.mark.parametrize(
    ("before", "others"),
    [
        (None, []),
        ("", []),
        ("\ufefftoc: true # Mine\r\n", []),
        ("filters: []", []),
        ("filters:\ntoc: true", []),
        ("filters: a.lua", ["a.lua"]),
        ("filters: [a.lua] # Mine", ["a.lua"]),
        ("filters: # Mine\r\n  - a.lua\r\n", ["a.lua"]),
        ("filters:\n- path: a.lua\n  at: pre-ast\n", [{"path": "a.lua", "at": "pre-ast"}]),
    ],
)
def test_the_filter_is_turned_on_once_and_the_rest_is_kept(tmp_path, before, others):
    settings = tmp_path / "_quarto.yml"
    if before is not None:
        settings.write_bytes(before.encode())
    assert [len(install_quarto_filter(tmp_path).notices) for _ in range(2)] == [1, 0]
    assert yaml.safe_load(settings.read_bytes())["filters"] == ["bayesquiz", *others]
    assert (b"# Mine" in settings.read_bytes()) == ("# Mine" in (before or ""))


def test_a_folder_inside_a_project_is_not_made_another(tmp_path):
    (tmp_path / "_quarto.yml").write_text("toc: true")
    (tmp_path / "weeks").mkdir()
    with pytest.raises(InputError, match="is inside a Quarto project"):
        install_quarto_filter(tmp_path / "weeks")


def test_a_byte_order_mark_is_removed_and_its_file_is_named(tmp_path):
    (tmp_path / "a.qmd").write_bytes("\ufeff# Größe\r\n".encode())
    assert "a.qmd began with a byte-order mark" in install_quarto_filter(tmp_path).notices[-1]
    assert (tmp_path / "a.qmd").read_bytes() == "# Größe\r\n".encode()


@pytest.mark.parametrize("around", ["Text\n\n{}", "---\ntoc: true\n---\n::: note\n{}:::\n"])
def test_a_comment_that_would_be_the_title_stops_the_render(tmp_path, around):
    for name, top in (("a.qmd", "# Title\n"), ("b.qmd", "---\ntitle: T\n---\n")):
        (tmp_path / name).write_text(top + BLOCK)
    assert prepare_for_quarto(tmp_path) == []
    (tmp_path / "c.qmd").write_text(around.format(BLOCK))
    with pytest.raises(InputError, match=rf"c.qmd:{around.partition('{}')[0].count(chr(10)) + 2}: Quarto would"):
        prepare_for_quarto(tmp_path)
