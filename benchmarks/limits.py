"""Input past each limit. Writes it into the current folder, and prints the commands that meet it, as JSON."""

import io
import json
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import bayesquiz
from bayesquiz.grader.tables import write_workbook

Case = tuple[str, list[str], str]
"""What is tried, the command's arguments, and words that it must print or put in review.csv."""

MILLION = 1_048_000
ODS = (
    '<office:document-content xmlns:office="{0}office:1.0" xmlns:table="{0}table:1.0" xmlns:text="{0}text:1.0">'
    "<table:table>{1}</table:table></office:document-content>"
)


def template(answer: str = "a + b", more: str = "", text: str = "<< a >> and << b >>") -> str:
    return (
        f"title: Limit\ndraw:\n  a: integer(2, 900000)\n  b: integer(1, 5)\n{more}\ntext: {text}\n"
        f"parts:\n  x:\n    ask: What?\n    kind: number\n    answer: {answer}\nsolution: So.\n"
    )


def templates() -> Iterator[Case]:
    aliases = "".join(f"  a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 10))
    faulty = {
        "`9^9^9`": (template("9^9^9"), "too costly"),
        "`1e999999999`": (template("1e999999999"), "exponents"),
        "100,000 brackets": (template("(" * 100_000 + "1" + ")" * 100_000), "longer than"),
        "`Beta(10**9, 10**9).cdf(1/2)`": (template("Beta(10**9, 10**9).cdf(1/2) + a + b"), ""),
        "A `require` that never holds": (template(more="require: a < 0"), "not hold"),
        "The same, and costly": (template(more="require: Beta(1500 + a % 100, 1500).cdf(1/3) > 2"), "not hold"),
        "Nine levels of YAML aliases": (template(more=f"figures:\n  a0: &a0 [x, x]\n{aliases}"), "aliases"),
        "YAML 50,000 deep": (template(more="topic: " + "{a: " * 50_000 + "}" * 50_000), "deep"),
        "150 nested conditions": (template(text="<% if a %>" * 150 + "x" + "<% endif %>" * 150), "deep"),
    }
    for number, (name, (text, words)) in enumerate(faulty.items()):
        Path(f"t{number}.yaml").write_text(text)
        Path(f"q{number}.yaml").write_text(f"title: Limit\nexercises: [{{template: t{number}.yaml, with: {{b: 2}}}}]")
        yield f"{name}, in `make`", ["make", f"q{number}.yaml", "--copies", "2", "--out", "out"], words
        yield f"{name}, in `check`", ["check", f"q{number}.yaml"], words


def zipped(parts: dict[str, bytes]) -> bytes:
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return out.getvalue()


def xlsx(more: str) -> bytes:
    write_workbook(Path("plain.xlsx"), {"Answers": (["id", "1a"], [["42", "1"]])})
    with ZipFile("plain.xlsx") as plain:
        end = b"</sheetData>"
        return zipped({name: plain.read(name).replace(end, more.encode() + end) for name in plain.namelist()})


def ods(more: str, answer: str = "1") -> bytes:
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    rows = "".join(f"<table:table-row>{cell(a)}{cell(b)}</table:table-row>" for a, b in (("id", "1a"), ("42", answer)))
    content = ODS.format("urn:oasis:names:tc:opendocument:xmlns:", rows + more)
    return zipped({"mimetype": b"application/vnd.oasis.opendocument.spreadsheet", "content.xml": content.encode()})


def submissions() -> Iterator[Case]:
    Path("quiz.yaml").write_text("title: Limit\nexercises: [mean-and-map]")
    Path("roster.csv").write_text("id\n42\n")
    bayesquiz.make("quiz.yaml", roster="roster.csv", out="set")
    empty_rows = "".join(f'<row r="{n}"><c r="A{n}" s="1"/><c r="B{n}" s="1"/></row>' for n in range(3, MILLION))
    empty_row = '<table:table-row table:style-name="a"><table:table-cell table:style-name="b"/></table:table-row>'
    long_cell = f'<row r="3"><c t="inlineStr"><is><t>{"9" * 100_000_000}</t></is></c></row>'
    files = {
        "`9^9^9`, typed": ("csv", b"id,1a\n42,9^9^9\n", "9^9^9"),
        "`1e999999999`, typed": ("csv", b"id,1a\n42,1e999999999\n", "1e999999999"),
        "100,000 brackets, typed": ("csv", b"id,1a\n42," + b"(" * 100_000 + b"\n", "((("),
        "A million empty rows, CSV": ("csv", b"id,1a\n42,1\n" + b",,,,,,,,\r\n" * MILLION, ""),
        "A million empty rows, xlsx": ("xlsx", xlsx(empty_rows), ""),
        "A million empty rows, ods": ("ods", ods(empty_row * MILLION), ""),
        "A cell of 49 MB, CSV": ("csv", b"id,1a\n42," + b"9" * 49_000_000, "limit"),
        "A cell of 100 MB, xlsx": ("xlsx", xlsx(long_cell), "limit"),
        "A cell of 100 MB, ods": ("ods", ods("", "9" * 100_000_000), "limit"),
        "Two million rows": ("csv", b"id,1a\n" + b"1,1\n" * 2_000_000, "limit"),
        "24 million cells": ("csv", (b"1," * 999 + b"1\n") * 24_000, "limit"),
        "A file of 60 MB": ("txt", b"word " * 12_000_000, "limit"),
        "A zip of 100,001 files": ("zip", zipped(dict.fromkeys(map(str, range(100_001)), b"")), "limit"),
        "A zip of 2,025 MB": ("zip", zipped(dict.fromkeys(map(str, range(45)), bytes(45_000_000))), "limit"),
    }
    for number, (name, (suffix, data, words)) in enumerate(files.items()):
        Path(f"{number}.{suffix}").write_bytes(data)
        yield f"{name}, in `grade`", ["grade", "set", f"{number}.{suffix}", "--out", "out"], words


if __name__ == "__main__":
    print(json.dumps([*templates(), *submissions()]))
