"""HTML as a self-check page needs it: parts have room for their verdicts, and written ones a model answer."""

from collections.abc import Callable, Collection, Mapping
from html import escape

import msgspec

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.figures import Plot, svg
from bayesquiz.exercises.figures.curves import curve_of, window
from bayesquiz.exercises.figures.layout import stored_image
from bayesquiz.exercises.figures.pictures import Picture
from bayesquiz.exercises.writers.html import HtmlWriter
from bayesquiz.grader.core import Beta
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.kinds import Box

_MOST_MARKS = 4
_LONGEST_MARK = 14
_OPEN = (
    '<div class="blank">Many answers are right, and this page cannot check yours.</div>'
    '<details class="hint"><summary>Find your own, then open this to go on</summary>'
    "<p>One is <b>{}</b>. Go on from this one: the page checks any later parts with it.</p></details>"
)
_AFTER_OPEN = t.Paragraph((t.Text("Work from the example above: this page cannot follow a choice of your own."),))


class PracticeWriter(HtmlWriter):
    model_answer: Callable[[Blank], t.Passage]
    """For the variant in hand."""
    examples: Mapping[str, str] = {}
    """For the variant in hand: an answer to each part that takes any that meets a condition."""
    open_blanks: Collection[str] = ()
    """Those parts, and the blanks that follow from them."""
    is_scripted = False
    """The page's script will put the variant in hand in place, and so can draw its figures."""

    def __init__(self) -> None:
        super().__init__()
        self._images: dict[Picture, str] = {}

    def stored_images(self) -> str:
        """The page holds each image once, however many variants show it."""
        images = "".join(stored_image(image, name) for image, name in self._images.items())
        return images and f'<svg style="display:none" aria-hidden="true"><defs>{images}</defs></svg>'

    def heading(self, node: t.Heading) -> str:
        return f"<h4>{self.nodes(node.children)}</h4>"

    def blank(self, node: t.Blank) -> str:
        blank, html = node.blank, super().blank(node)
        if blank.kind.box is Box.WRITING:
            model = self.later(lambda _: self.write(self.model_answer(blank)))
            return f'{html}<details class="hint"><summary>Compare with a model answer</summary>{model}</details>'
        if blank.name in self.examples:
            return _OPEN.format(self.later(lambda _: escape(self.examples[blank.name])))
        if node.options is not None and blank.kind.box is not Box.RANKING:
            return f'{html}<div class="blank"><div class="note" id="note-{blank.label}" aria-live="polite"></div></div>'
        return html

    def part(self, node: t.Part) -> str:
        if any(blank.name in self.open_blanks and blank.name not in self.examples for blank in node.blanks):
            node = msgspec.structs.replace(node, ask=(*node.ask, _AFTER_OPEN))
        return super().part(node)

    def figure(self, node: t.Figure) -> str:
        return self.filled(node.index, self._plot)

    def _plot(self, plot: Plot) -> str:
        if plot.image:
            name = self._images.setdefault(plot.image, f"stored-image-{len(self._images)}")
            return f"<figure>{svg(plot, name)}</figure>"
        return _figure(plot, self.is_scripted)


def _figure(plot: Plot, scripted: bool) -> str:
    """Fifty outlines would be most of a page's weight, so plain Beta curves are stored as their parameters."""
    curves = [(label, float(each.alpha), float(each.beta)) for label, each in plot.curves if isinstance(each, Beta)]
    if not (scripted and curves and len(curves) == len(plot.curves) and _is_plain(plot)):
        return f"<figure>{svg(plot)}</figure>"
    marks = [(label, round(place, 4)) for label, place in plot.marks]
    data = msgspec.json.encode([plot.description, plot.x_label, plot.y_label or "density", curves, marks])
    return f'<figure data-plot="{escape(data.decode())}"></figure>'


def _is_plain(plot: Plot) -> bool:
    if plot.has_values or plot.axis or plot.panels or plot.shade or len(plot.marks) > _MOST_MARKS:
        return False
    shapes = [curve_of(each) for _, each in plot.curves]
    whole_axis = window(shapes, [place for _, place in plot.marks], zoom=True) == (0, 1)
    return whole_axis and all(len(label) <= _LONGEST_MARK for label, _ in plot.marks)
