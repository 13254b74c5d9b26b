"""The few ways in which the engine builds and reads sympy polynomials, chosen to stay on python-flint."""

from collections.abc import Sequence

from sympy import ZZ, Poly, Symbol
from sympy.polys.polyclasses import DMP

from wmcore.odds.exact import Ground, big

x = Symbol("x")


def polynomial(weights: Sequence[Ground]) -> Poly:
    """The polynomial with these coefficients, the constant first."""
    descending = [big(weight) for weight in reversed(weights)]
    leading = next((i for i, weight in enumerate(descending) if weight), len(descending))
    return Poly.new(DMP(descending[leading:], ZZ, 0), x)


def coefficients(poly: Poly) -> list[Ground]:
    """The constant first."""
    return list(reversed(poly.rep.to_list()))


def spread(weights: Sequence[Ground], factor: int) -> list[Ground]:
    """Coefficients after x is replaced by x**factor."""
    wider = [big(0)] * ((len(weights) - 1) * factor + 1)
    wider[:: factor or 1] = weights
    return wider
