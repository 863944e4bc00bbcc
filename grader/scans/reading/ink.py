"""Telling writing from paper, shadows, dust and the printed frame."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from bayesquiz.grader.scans.reading.picture import BoxPicture, Darkness, Mask, pixels


@dataclass(frozen=True, eq=False)
class Ink:
    darkness: Darkness
    inside: Mask
    outside: Mask


def find_ink(picture: BoxPicture) -> Ink:
    grey = ndimage.gaussian_filter(picture.grey.astype(np.float32), 0.6)
    darkness = 1 - grey / np.maximum(ndimage.grey_closing(grey, size=pixels(8)), 1)
    rows, columns = np.ogrid[: grey.shape[0], : grey.shape[1]]
    left, top, right, bottom = picture.frame
    depth = np.minimum(np.minimum(columns - left, right - columns), np.minimum(rows - top, bottom - rows))
    dark = darkness > 0.2
    if picture.printed is not None:
        dark &= ~ndimage.maximum_filter(picture.printed, pixels(2.4)) | (depth > 0)
    return Ink(darkness, dark & (depth > pixels(1)), dark & (depth < -pixels(1.4)))


def crop(darkness: Darkness, strokes: Mask) -> Darkness:
    [place] = ndimage.find_objects(strokes.astype(np.uint8))
    return np.asarray(np.clip(darkness[place] / darkness[strokes].max(), 0, 1))
