"""Making a set again checks its templates as strictly as the first time."""

import pytest

import bayesquiz
from support.classes import make_set

SOUND = """
title: T
draw: {k: "integer(2, 90)"}
let: {data: "[k, 1]"}
text: Take << k >>.
parts:
  x: {ask: x, kind: exact, answer: sum(data)}
"""


def made_with(tmp_path, *templates, **options):
    for at, text in enumerate(templates):
        (tmp_path / f"{at}.yaml").write_text(text)
    return make_set(tmp_path, [f"{at}.yaml" for at in range(len(templates))], **options)


def test_every_faulty_template_is_named(tmp_path):
    made_with(tmp_path, SOUND, SOUND)
    with pytest.raises(bayesquiz.InputError) as raised:
        made_with(tmp_path, SOUND.replace("sum(data)", "sum(date)"), SOUND.replace("exact", "exakt"))
    assert "date" in str(raised.value)
    assert "exakt" in str(raised.value)


def test_a_correction_cannot_take_a_list_for_one_value(tmp_path):
    made_with(tmp_path, SOUND)
    with pytest.raises(bayesquiz.InputError, match="list"):
        made_with(tmp_path, SOUND.replace("sum(data)", "1 if data == 1 else 2"), keep_numbers=True)
