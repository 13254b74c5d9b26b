"""Every habit that a fighter could keep to in a duel, and how often each wins."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sympy import Rational

from wmcore.davidson.fighters import FIRE, GunFighter
from wmcore.davidson.weapons import find_weapon
from wmcore.fight.duels import Duel
from wmcore.fight.fighters import Action, Fighter, Scene
from wmcore.fight.fights import Fight
from wmcore.fight.lineups import Lineup, Team
from wmcore.fight.playing import Estimate, estimate
from wmcore.melik.fighters import MelikFighter
from wmcore.melik.names import Manoeuvre
from wmcore.murphy.fighters import ATTACK, MULTIPLE, SECOND_WEAPON, Master, Monster
from wmcore.nuttman.fighters import NuttmanFighter
from wmcore.odds.progress import part
from wmcore.t20.fighters import T20Fighter


class Habit(NamedTuple):
    """The `fighter` takes this action whenever it can, or only `once`."""

    action: Action
    once: bool
    fighter: Fighter

    def __str__(self) -> str:
        name, option, _ = self.action
        if isinstance(self.fighter, Master) and option:
            name += " with multiple attacks"
        elif option:
            name += f" {option}"
        return f"{name}, once" if self.once else name


class Ranked(NamedTuple):
    """`simulated` is there if the chance is only a share of simulated fights. If not it is within `error`."""

    habit: Habit
    wins: Rational
    error: Rational
    simulated: Estimate | None = None


def habits_of(fight: Fight, side: int) -> list[Habit]:
    """The plainest first. One that never has a choice has none."""
    me, rival = fight.fighters[side], fight.fighters[1 - side]

    def open_to(fighter: Fighter, distance: int = 0) -> tuple[Action, ...]:
        return fighter.actions(Scene(fighter.start(), rival.start(), rival, distance=distance))

    actions = list(dict.fromkeys(action for one in me.openings(rival) for action in open_to(one)))
    chooses_later = actions == [FIRE] or any(open_to(me, distance)[1:] for distance in fight.lineup.approach)
    if len(actions) == 1 and not chooses_later:
        return []
    return [habit for action in actions for habit in _keeping_to(action, me, action == actions[0])]


def _keeping_to(action: Action, me: Fighter, plain: bool) -> Iterator[Habit]:
    """Some actions are no habit: a chore, or a change of weapon."""
    name, option, _ = action
    match me:
        case Master() if action in (ATTACK, MULTIPLE):
            yield Habit(action, False, replace(me, multiple=action == MULTIPLE, tactic=None, once=False))
        case Master() if action != SECOND_WEAPON:
            for once in (False, True):
                yield Habit(action, once, replace(me, multiple=bool(option), tactic=name, once=once))
        case MelikFighter():
            for once in (False,) if plain or name == Manoeuvre.CHARGE else (False, True):
                yield Habit(action, once, replace(me, manoeuvre=None if plain else name, once=once))
        case GunFighter() if name == "dial":
            yield Habit(action, False, replace(me, charges=option, burst=1))
        case GunFighter() if name in ("fire", "burst"):
            for charges in burst_dials(me, option):
                yield Habit(action, False, replace(me, burst=option or 1, charges=charges))
        case NuttmanFighter():
            yield Habit(action, False, replace(me, disarms=not plain))
        case T20Fighter():
            yield Habit(action, False, me if plain else replace(me, action_points=0))
        case Monster() if option:
            creature = replace(me.creature, attacks=me.routines[option - 1], rate=None)
            yield Habit(action, False, replace(me, creature=creature, routines=()))
        case Monster():
            yield Habit(action, False, me)


def burst_dials(me: Fighter, bullets: int = 2) -> Sequence[int]:
    """The charges to try in each shot of a burst. An automatic's longer bursts hit too seldom to try them all."""
    if not isinstance(me, GunFighter) or not me.arm:
        return ()
    gun = find_weapon(me.arm[0], me.rules)
    return range(1, gun.most_charges + 1) if gun.most_charges and bullets <= gun.shots else (me.charges,)


def with_fighter(fight: Fight, side: int, fighter: Fighter) -> Fight:
    """On a tie that side goes first, so that it cannot choose by blows that land at the same time as its own."""
    teams = list(fight.lineup.teams)
    teams[side] = Team((fighter,))
    return Fight(Lineup((teams[0], teams[1]), fight.lineup.approach, first_on_a_tie=side))


def ranked(duel: Duel, side: int, solve: bool = True) -> list[Ranked]:
    """The best first, and of equals the plainest. Unless it is to `solve` them, they are simulated.

    A laser's burst is there at its best dial, and at the one that was set.
    """
    habits, found = habits_of(duel.fight, side), []
    for number, habit in enumerate(habits):
        own = habit.fighter == duel.fighters[side]
        other = duel if own else Duel(with_fighter(duel.fight, side, habit.fighter), bool(duel.fractions))
        with part(number, len(habits)):
            found.append(_chance_of(habit, other, side, solve or own))
    found.sort(key=lambda one: -round(float(one.wins), 7))
    best_dials = {one.habit[:2]: one for one in reversed(found)}
    return [one for one in found if one is best_dials[one.habit[:2]] or one.habit.fighter == duel.fighters[side]]


def _chance_of(habit: Habit, duel: Duel, side: int, solve: bool) -> Ranked:
    if solve:
        for solved in (duel, replace(duel, fractions=False)) if duel.fractions else (duel,):
            if solved.solvable:
                return Ranked(habit, solved.wins(side), solved.error)
    seen = estimate(duel.fight, seed=1, batches=2)[side]
    return Ranked(habit, seen.share, Rational(1), seen)
