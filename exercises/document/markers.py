"""Every character that marks a place in text while it is being written. No two are alike.

Unicode keeps U+FDD0 to U+FDEF for a program's own use, and prose that holds one is refused.
"""

import re

RESERVED = re.compile("[\ufdd0-\ufdef]")

VALUE_OPEN, VALUE_CLOSE = "\ufdd0", "\ufdd1"  # Around the index of a value in prose: a placeholder.
FIGURE = "\ufdd2"  # Before a placeholder whose value is a plot.
MATHS = "\ufdd3"  # Before a placeholder for a formula that was lifted out of Markdown.
SLOT = "\ufdd4"  # On both sides of a value's index and place in TeX.
DATA = "\ufdd5"  # After FIGURE, when the value is a data set.
LATER_OPEN, LATER_CLOSE = "\ufdd8", "\ufdd9"  # Around the index of text that a writer fills in for each student.
# In a class page, whose script reads them: before a shared wording's index, before each of its gaps, and after all.
WORDING_OPEN, WORDING_NEXT, WORDING_CLOSE = "\ufdda", "\ufddb", "\ufddc"
CELL_CUT = "\ufddd"  # In a notebook: before a code cell's id, between that and its source, and after its source.
CLOZE_OPEN = "\ufdde"  # The brace that opens a Moodle blank, until the text around it has been made harmless.
TEX_SIGNS = "\ufde0\ufde1\ufde2\ufde3\ufde4\ufde5\ufde6"  # TeX's seven escaped signs, on their way to MathML.
