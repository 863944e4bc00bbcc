"""What a distribution says about itself, so that templates can call and show it without knowing its family."""

from fractions import Fraction
from typing import ClassVar

from bayesquiz.grader.core.display import latex, literal


class Distribution:
    """Any family of distributions. Templates call it by its class's name, once it is in `core.DISTRIBUTIONS`."""

    __slots__ = ()

    template_members: ClassVar[tuple[str, ...]]
    """The attributes and methods that templates may use. They can reach nothing else."""
    charged_by_count: ClassVar[tuple[str, ...]] = ()
    """The methods whose work is metered by the size of their named arguments, as in `predict(heads=900)`."""
    single_products: ClassVar[tuple[str, ...]] = ()
    """The methods that are quick however long their exact result is. The rest are metered by its length."""
    takes_lists: ClassVar[bool] = False
    """It is made from a list or mapping. So in a table it is given a whole column, and prose cannot show it."""

    def work(self, method: str, *args: object) -> float:
        """What a call costs besides, in the meter's units: for methods that search, or go through a list."""
        return 0


class Parametric(Distribution):
    """A family whose members are written as its name and their parameters, such as Beta(9, 5)."""

    __slots__ = ()

    parameters: ClassVar[tuple[str, ...]]
    """The attributes that hold its parameters, in the constructor's order."""
    repr_has_keywords: ClassVar[bool] = True

    @property
    def arguments(self) -> list[Fraction | tuple[Fraction, ...]]:
        return [getattr(self, name) for name in self.parameters]

    def __repr__(self) -> str:
        keywords = [f"{name}=" if self.repr_has_keywords else "" for name in self.parameters]
        written = [keyword + literal(value) for keyword, value in zip(keywords, self.arguments, strict=True)]
        return f"{type(self).__name__}({', '.join(written)})"

    def _repr_latex_(self) -> str:
        return rf"$\mathrm{{{type(self).__name__}}}\left({latex(self.arguments)}\right)$"
