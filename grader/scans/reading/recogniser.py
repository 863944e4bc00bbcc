"""RapidOCR's recogniser of a line of text, run on onnxruntime without the rest of RapidOCR."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import distribution
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bayesquiz.grader.scans.reading.picture import Darkness

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

MODEL = "rapidocr/models/PP-OCRv6_rec_small.onnx"
HEIGHT = 48

Chances = NDArray[np.float32]
"""A row for each step along the line, and a column for each character, after a first column for no character."""


class View(NamedTuple):
    """A way of showing a line to the recogniser."""

    margin: float
    """Paper above and below the ink, as a share of its height."""
    stretch: float
    """Handwriting is wider than print."""
    least_width: int


@cache
def _session() -> "InferenceSession":
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # Found without importing rapidocr, which would load OpenCV.
    path = distribution("rapidocr").locate_file(MODEL)
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


@cache
def _columns() -> dict[str, int]:
    characters = _session().get_modelmeta().custom_metadata_map["character"].split("\n")
    return {character: column for column, character in enumerate([*characters, " "], start=1)}


def recognise(line: Darkness, alphabet: Mapping[str, str], view: View) -> Chances:
    """The chance of each of the alphabet's characters at each step along a line that is cropped to its ink.

    `alphabet` gives each character with those that look like it. What a row lacks of 1 is the chance of any other.
    """
    chances = _session().run(None, {"x": _model_input(line, view)})[0][0]
    columns = _columns()
    groups = [[0, columns[" "]], *([columns[like] for like in alike if like in columns] for alike in alphabet.values())]
    return np.stack([chances[:, group].sum(axis=1) for group in groups], axis=1)


def _model_input(line: Darkness, view: View) -> NDArray[np.float32]:
    above, beside = round(view.margin * len(line)), round(0.25 * len(line))
    padded = np.pad(line, ((above, above), (beside, beside)))
    width = int(np.clip(HEIGHT * view.stretch * padded.shape[1] / padded.shape[0], 8, 640))
    scaled = np.asarray(Image.fromarray(padded).resize((width, HEIGHT), Image.Resampling.BILINEAR))
    batch = np.zeros((1, 3, HEIGHT, max(width, view.least_width)), np.float32)
    batch[..., :width] = 1 - 2 * scaled
    return batch
