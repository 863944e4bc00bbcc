import re
import shlex
import typing
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner

import bayesquiz
from bayesquiz.cli import authoring, main
from bayesquiz.exercises.audit.findings import Kind
from bayesquiz.exercises.document import building as markdown, prose, tex
from bayesquiz.exercises.document.filters import FILTERS
from bayesquiz.exercises.draws import dealer
from bayesquiz.exercises.loading import fields as spec, located_yaml as source
from bayesquiz.exercises.loading.bank import shared_mistakes, shared_stories
from bayesquiz.exercises.loading.json_schema import descriptions
from bayesquiz.exercises.model import part_fields, quiz, scheme_builder as outline
from bayesquiz.exercises.writers.text import TextWriter
from bayesquiz.grader.core import DISTRIBUTIONS, Continuous, Counting, Mixture, Univariate
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import Vector, compile_formula, compiler, cost, functions, values
from bayesquiz.grader.formulas.chance import DRAWS
from bayesquiz.grader.formulas.expressions import SymbolicDistribution
from bayesquiz.grader.formulas.shown_values import as_text, show_value
from support.manual import GUIDE, REFERENCE, blocks, whole_files


def tables(heading):
    """The rows of each of the reference's tables whose first heading is one of these."""
    found = re.findall(rf"^\| (?:{heading}) \|.*\n\|---.*\n((?:\|.*\n)+)", REFERENCE, re.MULTILINE)
    return [[line[2:-2].split(" | ") for line in table.splitlines()] for table in found]


def rows(heading):
    return [row for table in tables(heading) for row in table]


def names(heading):
    return {name for row in rows(heading) for name in re.findall(r"`([\w.-]+)", row[0].partition(":")[0])}


def run(command):
    result = CliRunner().invoke(main, shlex.split(command)[1:])
    assert result.exit_code == ("Fault" in result.output), result.output
    return result


def test_the_guide_works_from_top_to_bottom(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for language, text in blocks(GUIDE):
        first, _, rest = text.partition("\n")
        if language == "yaml":
            name, _, is_addition = first[2:].partition(":")
            whole = (
                Path("throws.yaml").read_text().replace("\nsolution:", rest + "\nsolution:") if is_addition else text
            )
            Path(name).write_text(whole, "utf-8")
        elif language == "sh":
            assert [run(line).exit_code for line in text.splitlines()] == [0] * text.count("\n")
        else:
            expected = ".*".join(map(re.escape, rest.split("...\n")))
            assert re.fullmatch(expected, run(first[2:]).output, re.DOTALL)
    assert bayesquiz.check("machines.yaml").faults == []
    assert len(list(Path("set/handout").glob("*.html"))) == 30


@pytest.mark.parametrize(("name", "text"), whole_files(REFERENCE), ids=dict(whole_files(REFERENCE)))
def test_the_references_files_have_no_faults(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    assert bayesquiz.check(tmp_path / name).faults == []


def test_the_references_commands_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for language, text in blocks(REFERENCE):
        for line in text.splitlines() if language == "sh" else ():
            run(line)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["quiz.schema.json", "template.schema.json"]


def test_every_formula_gives_what_the_reference_says():
    examples = [row[1:] for row in rows("Syntax|Function|Distribution|Summary|Attribute") if len(row) == 3]
    assert len(examples) > 60
    assert [[text, f"`{as_text(show_value(compile_formula(text[1:-1]).run({})))}`"] for text, _ in examples] == examples


def test_every_filter_gives_what_the_reference_says():
    given = {"mean": Q(9, 14), "heads": Q(1), "data": Vector("HTH")}
    for _, example, result in rows("Filter"):
        passage = prose.Prose(example[1:-1].replace("\\|", "|")).passage(given)
        assert TextWriter().finished(passage) == result[1:-1]


def test_every_field_is_described_as_the_schema_describes_it():
    models = [model for name, model in vars(spec).items() if name.endswith("Spec") and name != "Spec"]
    documented = [dict(table) for table in tables("Field")]
    assert len(documented) == len(models)
    for model in models:
        bold = {field.encode_name: "**" * field.required for field in msgspec.structs.fields(model)}
        assert {f"{bold[name]}`{name}`{bold[name]}": text for name, text in descriptions(model).items()} in documented


def test_the_reference_is_complete():
    assert names("Function|Distribution") == set(functions.FUNCTIONS)
    assert names("Draw") == set(DRAWS)
    assert names("Filter") == set(FILTERS)
    assert names("Finding") == set(typing.get_args(Kind))
    assert names("Kind") == set(typing.get_args(typing.get_type_hints(spec.PartSpec)["kind"]))
    assert names("Option of `show`") == {option for each in authoring.show.params[1:] for option in each.opts}
    lacking = {Counting: {"pdf", "hdi"}, Continuous: {"pmf"}, Mixture: {"mode", "hdi"}}
    summaries = {
        f"{family.__name__}.{name}"
        for family in DISTRIBUTIONS
        for name in names("Summary").difference(*(own for base, own in lacking.items() if issubclass(family, base)))
        if issubclass(family, Univariate)
    }
    # A symbolic distribution has its family's parameters, which are listed with the family.
    listed = {owner: own for owner, own in values.ATTRIBUTES.items() if owner is not SymbolicDistribution}
    reachable = {f"{owner.__name__}.{name}" for owner, own in listed.items() for name in own}
    assert names("Attribute") | summaries == reachable


def test_shared_mistakes_and_stories_are_as_documented():
    documented = {name[1:-1]: formula[1:-1] for name, formula in rows("Shared mistake")}
    assert documented and documented == {name: shared_mistakes()[name].answer for name in documented}
    stories = shared_stories()["proportion"]
    assert [name for name in (*stories, *stories["coin"]) if f"`{name}`" not in REFERENCE] == []


def test_the_limits_are_the_real_ones():
    assert [int(most.replace(",", "")) for _, most in rows("What")] == [
        *(source.MAX_BYTES, source.MAX_VALUES, source.MAX_DEPTH, quiz.MAX_EXERCISES),
        *(outline.MAX_STEPS, outline.MAX_BLANKS, outline.MAX_MISTAKES, part_fields.MAX_OPTIONS),
        *(compiler.MAX_LENGTH, compiler.MAX_DEPTH, values.MAX_BITS, values.MAX_ITEMS, functions.MAX_FACTORIAL),
        *(cost.MAX_WORK, prose.MAX_SOURCE, markdown.MAX_NESTING, tex.MAX_DEPTH, prose.MAX_DEPTH),
        *(prose.MAX_OUTPUT, prose.MAX_VALUES, dealer.MAX_DRAWS, dealer.MAX_REDRAWS),
    ]
