"""JSON Schemas, with which an editor completes and checks templates and quizzes."""

import json
from pathlib import Path
from typing import Any

from bayesquiz.exercises.loading.json_schema import MODELS, json_schema
from bayesquiz.grader.errors import InputError, did_you_mean
from bayesquiz.grader.files.disk import make_folder, write_whole


def schema(kind: str = "template", *, out: str | Path | None = None) -> dict[str, Any]:
    """The schema of a `template` or a `quiz`, which is also written to `out` if that is given."""
    if kind not in MODELS:
        raise InputError(f"there is no schema for {kind!r}{did_you_mean(kind, MODELS)}")
    made = json_schema(MODELS[kind])
    if out is not None:
        path = Path(out)
        if path.suffix.lower() != ".json":
            raise InputError("give a file name that ends in .json", path)
        make_folder(path.parent)
        write_whole(path, json.dumps(made, indent=2) + "\n")
    return made
