"""What a named mistake is called where several are counted together."""

from functools import cache

from bayesquiz.exercises.loading.bank import DATA
from bayesquiz.exercises.loading.located_yaml import read_yaml
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.kinds import Box


def mistake_title(blank: Blank, name: str) -> str:
    """A name that the bank does not know is read out as it stands."""
    if name in _titles():
        return _titles()[name]
    words = " ".join(word.upper() if word in ("map", "ml") else word for word in name.split("_"))
    if blank.kind.box is Box.OPTIONS:
        # An option's name means something only in its own question.
        return f"Chose a wrong option in {blank.label}: {words}"
    return words[:1].upper() + words[1:]


@cache
def _titles() -> dict[str, str]:
    return {name: title for title, names in read_yaml(DATA / "mistake-titles.yaml")[0].items() for name in names}
