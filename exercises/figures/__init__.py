"""Densities, bars, lines, points, histograms and images, drawn as SVG by one layout."""

from bayesquiz.exercises.figures.layout import svg
from bayesquiz.exercises.figures.model import Plot
from bayesquiz.exercises.figures.raster import png

__all__ = ["Plot", "png", "svg"]
