"""Dice as people type them. Text is read as it was meant or refused with a position; it is never guessed at."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken
from sympy import Expr

from wmcore.errors import DiceError
from wmcore.odds.distribution import Distribution
from wmcore.odds.expression import Expression, Number, Pool, Product, Sum

MAX_LENGTH = 200
MAX_NESTING = 10
MAX_NUMBER = 1_000_000
MAX_DICE = 2_000
MAX_SIDES = 10_000
MAX_OUTCOMES = 20_000
MAX_PAIRS = 40_000
MAX_TOTAL = 10**12

_PARSER = Lark(
    r"""
    sum: (PLUS | MINUS)? product ((PLUS MINUS? | MINUS) product)*
    ?product: atom | product TIMES MINUS? atom
    ?atom: NUMBER -> number
         | NUMBER? D (NUMBER | PERCENT) -> pool
         | "(" sum ")"
         | "[" sum "]"
    NUMBER: /[0-9]+/
    D: "d"i
    PERCENT: "%"
    PLUS: "+"
    MINUS: /[-\u2010-\u2015\u2212\ufe63\uff0d]/
    TIMES: /[xX*\u00d7\u2715]/
    %ignore /\s+/
    """,
    start="sum",
    parser="lalr",
    propagate_positions=True,
)

# A label begins at the first real word, or at the bracket or mark just before it.
_LABEL = re.compile(r"(?:[#:,]\s*|[(\[]\s*|(?<=[\s)\]]))(?![dx]+(?![^\W\d_]))[^\W\d_]{2}", re.IGNORECASE)
# Words that would change the roll. Taking one for a label would be a silent misread.
_CHANGES_THE_ROLL = re.compile(
    r"""\b(drop\w*|keep\w*|[kd][hl]|r[or]|high\w*|low(er|est)?|best|worst|(dis)?adv(antage)?|dis|re-?roll\w*|explod\w*|
    plus|minus|add|less|times|twice|thrice|doubled?|tripled?|squared|half|halved|divided|per|each|or|to|
    max(imum|imi[sz]ed)?|min(imum)?|one|two|three|four|five|six|seven|eight|nine|ten|hundred|thousand)\b|[\d+*×/!<>=%]""",
    re.IGNORECASE | re.VERBOSE,
)
_USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)


@dataclass(frozen=True)
class Dice:
    """A dice expression that has been read.

    >>> sword = Dice.read("2 + D8 slashing")
    >>> str(sword), sword.words, sword.label
    ('2+1d8', '2, plus one 8-sided die', 'slashing')
    >>> str(Dice.read("2-8"))
    '2d4'
    """

    _expression: Expression
    label: str = ""

    @staticmethod
    def read(text: str) -> "Dice":
        if not isinstance(text, str):
            raise DiceError(f"dice are written as text, such as '2d6+1', not as {type(text).__name__}.")
        if len(text) > MAX_LENGTH:
            raise DiceError(f"this is longer than the limit of {MAX_LENGTH} characters.", MAX_LENGTH + 1)
        return _read(text)

    @property
    def words(self) -> str:
        return self._expression.words()

    @property
    def bounds(self) -> tuple[int, int]:
        """The lowest and highest totals, found without working out any chance."""
        extent = self._expression.extent()
        return extent.low, extent.high

    @cached_property
    def distribution(self) -> Distribution:
        return self._expression.distribution()

    def generating_function(self) -> Expr:
        """The generating function in factors, one for each term, which stays short however many dice there are."""
        return self._expression.formula()

    def __str__(self) -> str:
        return str(self._expression)

    def __repr__(self) -> str:
        return f"Dice.read({f'{self} {self.label}'.strip()!r})"


def dice(text: str) -> Distribution:
    """The exact distribution of a dice expression.

    >>> dice("3d6").at_least(16)
    5/108
    >>> dice("2d6+")
    Traceback (most recent call last):
    wmcore.errors.DiceError: At character 5: the roll stops short; a number or dice should follow.
    """
    return Dice.read(text).distribution


def _read(text: str) -> Dice:
    found = _LABEL.search(text)
    roll = text[: found.start()] if found else text
    if not roll.strip():
        raise DiceError("there are no dice here. Begin with a roll, such as 2d6+1.")
    depth = 0
    for position, character in enumerate(roll, 1):
        depth += (character in "([") - (character in ")]")
        if depth > MAX_NESTING:
            raise DiceError(f"brackets nest deeper than the limit of {MAX_NESTING}.", position)
    try:
        tree = _PARSER.parse(roll)
    except UnexpectedCharacters as error:
        raise _misplaced(text, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        if error.token.type != "$END":
            raise _misplaced(text, error.token.start_pos or 0) from None
        if found:
            raise DiceError(f"a number or dice should come before “{text[len(roll) :]}”.", len(roll) + 1) from None
        problem = "a bracket is still open." if "NUMBER" not in error.expected else _STOPS_SHORT
        raise DiceError(problem, len(roll.rstrip()) + 1) from None
    if changed := _CHANGES_THE_ROLL.search(text, len(roll)):
        raise DiceError(
            f"“{changed[0]}” would change the roll in a way that I cannot read. A label is plain words, like “fire”.",
            changed.start() + 1,
        )
    return _remembered(_expression(tree), text[len(roll) :].strip(" \t\n#:,()[]"))


_STOPS_SHORT = "the roll stops short; a number or dice should follow."
_remembered = lru_cache(maxsize=128)(Dice)  # so that the same roll shares one distribution


def _misplaced(text: str, index: int) -> DiceError:
    character = text[index]
    advice = {
        "/": "Division is not supported.",
        ".": "Use whole numbers.",
        ",": "Give one roll, with no commas in its numbers.",
    }.get(
        character, "A + may be missing." if character.isdigit() else "Use dice like 2d6, numbers, + − × and brackets."
    )
    return DiceError(f"“{character}” does not belong here. {advice}", index + 1)


def _expression(tree: Tree[Token]) -> Expression:
    position = tree.meta.start_pos + 1
    node = {"number": _number, "pool": _pool, "product": _product, "sum": _sum}[tree.data](tree)
    extent = node.extent()
    if extent.dice > MAX_DICE:
        raise DiceError(f"{extent.dice:,} dice are more than the limit of {MAX_DICE:,}.", position)
    if extent.outcomes > MAX_OUTCOMES:
        raise DiceError(f"this roll spans more than the limit of {MAX_OUTCOMES:,} totals.", position)
    if max(extent.high, -extent.low) > MAX_TOTAL:
        raise DiceError(f"this roll can pass the limit of {MAX_TOTAL:,}.", position)
    return node


def _value(token: Token) -> int:
    if int(token) > MAX_NUMBER:
        raise DiceError(f"this number is over the limit of {MAX_NUMBER:,}.", (token.start_pos or 0) + 1)
    return int(token)


def _tokens(tree: Tree[Token]) -> list[Token]:
    return [child for child in tree.children if isinstance(child, Token)]


def _number(tree: Tree[Token]) -> Expression:
    return Number(_value(_tokens(tree)[0]))


def _pool(tree: Tree[Token]) -> Expression:
    first, *_, last = _tokens(tree)
    sides = 100 if last.type == "PERCENT" else _value(last)
    if not 1 <= sides <= MAX_SIDES:
        raise DiceError(f"a die has from 1 to {MAX_SIDES:,} sides, not {sides:,}.", (last.start_pos or 0) + 1)
    return Pool(_value(first) if first.type == "NUMBER" else 1, sides)


def _product(tree: Tree[Token]) -> Expression:
    left, right = (_expression(child) for child in tree.children if isinstance(child, Tree))
    times, *minus = _tokens(tree)
    if left.extent().outcomes * right.extent().outcomes > MAX_PAIRS:
        raise DiceError(f"this multiplies more than the limit of {MAX_PAIRS:,} pairs.", (times.start_pos or 0) + 1)
    return Product(left, Sum(((-1, right),)) if minus else right)


def _sum(tree: Tree[Token]) -> Expression:
    terms: list[tuple[int, Expression]] = []
    sign = 1
    for child in tree.children:
        if isinstance(child, Tree):
            terms.append((sign, _expression(child)))
            sign = 1
        elif child.type == "MINUS":
            sign = -1
    position = tree.meta.start_pos + 1
    match terms:
        case [(1, only)]:
            return only
        case [(1, Number(low)), (-1, Number(high))] if len(tree.children) == 3:
            return _range(low, high, position)
    whole = Sum(tuple(terms))
    leads_with_range = len(terms) > 2 and isinstance(terms[0][1], Number) and isinstance(terms[1][1], Number)
    if (leads_with_range and terms[1][0] < 0) or (not whole.extent().dice and _subtracts_number(terms)):
        raise DiceError("this could be a range or a subtraction. Write the dice out, such as 2d4+1.", position)
    return whole


def _subtracts_number(terms: list[tuple[int, Expression]]) -> bool:
    return not any(isinstance(term, Pool) for _, term in terms) and any(sign < 0 for sign, _ in terms[1:])


def _range(low: int, high: int, position: int) -> Expression:
    """The dice that old rulebooks mean by a range: like dice if they fit, or else one die and a constant."""
    if low and high % low == 0 and high // low in _USUAL_SIDES[2:]:
        return Pool(low, high // low)
    if low == 1 and high > 1:
        return Pool(1, high)
    if high - low + 1 in _USUAL_SIDES and (low == 0 or high % low or high // low not in _USUAL_SIDES):
        return Sum(((1, Pool(1, high - low + 1)), (1, Number(low - 1)) if low else (-1, Number(1))))
    raise DiceError(f"{low}-{high} looks like a range, but no one roll is usual for it. Write the dice out.", position)
