import json

import pytest
import yaml
from jsonschema import Draft7Validator

import bayesquiz
from bayesquiz.exercises.loading.bank import DATA, load_template
from bayesquiz.exercises.model.course import COURSE_FILE
from bayesquiz.exercises.model.quiz import read_quiz_spec
from support.manual import GUIDE, REFERENCE, whole_files

FILES = [(path.name, path.read_text("utf-8")) for path in sorted(DATA.glob("*/*.yaml")) if path.name != COURSE_FILE]
FILES += whole_files(GUIDE) + whole_files(REFERENCE)
VALIDATORS = {kind: Draft7Validator(bayesquiz.schema(kind)) for kind in ("template", "quiz")}

PART = "title: T\nparts:\n  x:\n    ask: Why?\n    kind: number\n"
QUIZ = "title: T\nexercises: [dice]\n"


def objections(text):
    """An editor's YAML has JSON's types: no dates, and only text as keys."""
    data = json.loads(json.dumps(yaml.safe_load(text), default=str))
    return [error.message for error in VALIDATORS["quiz" if "exercise" in text else "template"].iter_errors(data)]


def load(text, folder):
    (folder / "file.yaml").write_text(text)
    if "exercise" in text:
        read_quiz_spec(folder / "file.yaml")
    else:
        load_template(folder / "file.yaml").errors.raise_any()


@pytest.mark.parametrize("kind", VALIDATORS)
def test_a_schema_is_valid_and_describes_every_field(kind, tmp_path):
    def fields(schema):
        for name, inner in schema.items():
            if isinstance(inner, dict):
                yield from inner.values() if name == "properties" else ()
                yield from fields(inner)

    schema = bayesquiz.schema(kind, out=tmp_path / "schema.json")
    Draft7Validator.check_schema(schema)
    assert json.loads((tmp_path / "schema.json").read_text()) == schema
    assert len([field["description"] for field in fields(schema)]) > 15


@pytest.mark.parametrize(("name", "text"), FILES, ids=[name for name, _ in FILES])
def test_bundled_files_and_examples_validate(name, text):
    data = json.loads(json.dumps(yaml.safe_load(text), default=str))
    VALIDATORS["quiz" if "exercises" in data else "template"].validate(data)


@pytest.mark.parametrize(
    "text",
    [
        PART + "    answer: 0.5\n    points: 2\n    hint:\n    mistakes:\n",
        PART + "    answer: [1, 2]\n    mistakes: {map_for_mean: , other: {answer: 3, feedback: no, credit: 0.5}}\n",
        PART.replace("number", "Choice") + "    options: [yes, no, 3]\n    answer: yes\n    shuffle: 'No'\n",
        PART + "    rows: [1, 2]\n    columns: {p: [0.5, 0.5], q: {answer: 1, given: [1], total: ''}}\n",
        PART + "let: {xs: [1, 2], y: 3}\nrequire: true\nprefer: ''\ndraw: {n: 3, p: [0.1, [a]], s: {a: {b: [1]}}}\n",
        PART + "figures: {f: {description: 1, shade: [0, 1], panels: on, bars: {A: [1]}}}\n",
        QUIZ + "seed: 2027\ndigits: '4'\ndue: 2027-03-05\ncarried: 0.5\nhints: Yes\npaper: A4\n",
        "title: 1\ndigits:\nexercises:\n  - {template: x, with: {a: 1, b: [1, H], c: no}, points: 4, parts: }\n",
    ],
)
def test_the_schema_accepts_what_the_loader_does(text, tmp_path):
    load(text, tmp_path)
    assert objections(text) == []


@pytest.mark.parametrize(
    "text",
    [
        PART + "    anwser: 1\n",
        PART.replace("number", "integer"),
        PART.replace("    ask: Why?\n", ""),
        PART.replace("Why?", ""),
        PART + "    hint: [a]\n",
        PART + "    shuffle: maybe\n",
        PART + "    mistakes: {m: {answer: 1, feedbak: x}}\n",
        PART + "    mistakes: map_for_mean\n",
        PART + "    columns: {p: {answer: 1, total: {nmae: e}}}\n",
        PART + "figures: {f: {curves: {A: x}}}\n",
        PART + "requires: x\n",
        "title: T\nparts:\n",
        QUIZ + "digits: 1\n",
        QUIZ + "digits: three\n",
        QUIZ + "paper: a5\n",
        "title: T\nexercises: []\n",
        "title: T\nexercises: [{template: x, width: {a: 1}}]\n",
    ],
)
def test_the_schema_and_the_loader_both_refuse_typos(text, tmp_path):
    with pytest.raises(bayesquiz.InputError):
        load(text, tmp_path)
    assert objections(text)


def test_a_schema_never_replaces_a_template(tmp_path):
    with pytest.raises(bayesquiz.InputError, match=r"ends in \.json"):
        bayesquiz.schema(out=tmp_path / "coin.yaml")
    with pytest.raises(bayesquiz.InputError, match="did you mean 'quiz'"):
        bayesquiz.schema("quizz")
