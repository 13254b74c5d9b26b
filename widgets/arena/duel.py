"""A duel under Murphy's rules."""

from dataclasses import replace

from widgets.arena.results import Showing, duel_view
from widgets.arena.sides import COMBAT, Side
from widgets.kit import Inputs, Number, Part, View, calculator
from wmcore import RuleError, arena
from wmcore.arena.duels import Duel

RULINGS = ("arena.round", "arena.closing", "arena.tactics", *COMBAT)


class Opening(Inputs):
    distance = Number("Opening range", 0, 0, 300, unit="yards", step=10)
    closing = Number("Closing each round", 60, 1, 300, unit="yards", step=10, when=lambda q: q.distance)


class Pair(Inputs):
    a = Part(Side, "One side")
    b = Part(Side, "The other", source="preset")


class Bout(Showing, Opening, Pair):
    @property
    def fight(self) -> Duel:
        fighters = self.a.fighter, self.b.fighter
        for part, fighter, rival in zip("ab", fighters, reversed(fighters), strict=True):
            try:
                fighter.start(rival)
            except RuleError as error:
                raise RuleError(str(error), f"{part}_tactic") from None
        return arena.duel(*fighters, distance=self.distance, closing=self.closing)


@calculator("duel", "A duel", Bout, RULINGS, optimiser=True)
def duel(q: Bout) -> View:
    view = duel_view(q.fight, q, [*q.a.ignored, *q.b.ignored])
    hints = q.a.hints("a", q.a.fighter.creature) | q.b.hints("b", q.b.fighter.creature)
    return replace(view, body=[*view.body, *q.a.assumed, *q.b.assumed], hints=hints)
