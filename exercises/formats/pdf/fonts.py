"""Finding a font for each character. Left alone, Typst prints a box for one that it lacks, and says nothing."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import typst

from bayesquiz.exercises.writers.typst import array, string

_OWN = ("New Computer Modern", "Libertinus Serif", "New Computer Modern Math", "DejaVu Sans Mono")
_ASCII = bytes(range(128))
# Latin, Greek, Cyrillic and symbols. Typst's fonts have letters of some other scripts too, but join them wrongly.
_PLAIN_SCRIPT = re.compile("[\0-\u052f\u1d00-\u2bff\ufb00-\ufb06\ufe00-\ufe0f\ufeff\U0001d400-\U0001d7ff]")
_PREFERRED = ("Noto", "Serif", "Sans")
_PLACEHOLDER_FONT = re.compile("last ?resort|blank", re.IGNORECASE)


class Fonts:
    """Typst's own fonts, and for each character that they lack, one that is installed."""

    def __init__(self) -> None:
        self.own = typst.Fonts(include_system_fonts=False)
        self._families: dict[str, str | None] = {}
        """Each character's family: empty if Typst's own fonts will do, and None if no font will."""

    @cached_property
    def installed(self) -> typst.Fonts:
        return typst.Fonts()

    def lacking(self, text: str) -> list[str]:
        """The characters that no font can set."""
        return [character for character, family in self._choose(text) if family is None]

    def needed(self, text: str) -> list[str]:
        """The system's fonts that this text needs, as entries for a Typst font list."""
        covered: defaultdict[str, str] = defaultdict(str)
        for character, family in self._choose(text):
            if family:
                covered[family] += character
        return [f"(name:{string(family)},covers:regex({string(f'[{some}]')}))" for family, some in covered.items()]

    def _choose(self, text: str) -> list[tuple[str, str | None]]:
        characters = sorted(set(text.encode().translate(None, _ASCII).decode()))
        for character in characters:
            if character not in self._families:
                self._families[character] = self._family(character)
        return [(character, self._families[character]) for character in characters]

    def _family(self, character: str) -> str | None:
        if _PLAIN_SCRIPT.match(character) and _sets(self.own, _OWN, character):
            return ""
        script = unicodedata.name(character, "?").split()[0].casefold()
        families = sorted(
            (name for name in self.installed.families() if name not in _OWN and not _PLACEHOLDER_FONT.search(name)),
            key=lambda name: (script not in name.casefold(), *(word not in name for word in _PREFERRED), name),
        )
        if families and _sets(self.installed, families[:1], character):
            return families[0]
        if not families or not _sets(self.installed, families, character):
            return None
        return families[
            bisect_left(range(len(families)), True, key=lambda at: _sets(self.installed, families[: at + 1], character))
        ]


def _sets(fonts: typst.Fonts, families: Sequence[str], character: str) -> bool:
    """An archival PDF may hold no missing glyph, so Typst refuses to write one."""
    source = f"#text(font:{array(map(string, families))},fallback:false,{string(character)})"
    try:
        typst.Compiler(font_paths=fonts).compile(source.encode(), pdf_standards="a-2b", timestamp=0, pdf_tags=False)
    except typst.TypstError:
        return False
    return True
