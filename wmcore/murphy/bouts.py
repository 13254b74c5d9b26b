"""A bout: a fight with one foe, followed exactly to its end, in which the character is hurt but never falls.

It puts one price on damage, deflects and conditions alike: the hit points that winning costs.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

from sympy import Rational

from wmcore.base.traits import REGENERATION_DELAY, no_harm
from wmcore.errors import RuleError
from wmcore.fight.chains import hurts
from wmcore.fight.fighters import FLED, KNOCKED_OUT
from wmcore.fight.fights import Fight
from wmcore.fight.lineups import Lineup, Targeting, Team
from wmcore.fight.states import Due, Situation
from wmcore.murphy.attacks import Attack
from wmcore.murphy.fighters import Master, Monster
from wmcore.murphy.guard import UNGUARDED, Guard
from wmcore.murphy.rounds import attacks_by_round
from wmcore.murphy.special_effects import INFLICTS
from wmcore.odds.attrition import Transition, mean_counts
from wmcore.odds.contest import Damage, once_for_each
from wmcore.odds.regrowth import NeverDrops
from wmcore.odds.tabular import Tabular

MOST_ROUNDS = 1_000  # against regeneration, a weak weapon's means run to dozens of digits
_ALL_BUT_DAMAGE = frozenset({"despair", *(effect.name for effect in INFLICTS)})


class Outhealed(RuleError):
    """The foe heals too fast for the bout to have a price."""


@dataclass(frozen=True)
class Bout(Tabular):
    """Means, and the chances of the two endings that are not a kill. Against regeneration they are `Near`."""

    rounds: Rational
    turns_taken: Rational
    turns_lost: Rational
    damage_taken: Rational
    knocked_out: Rational
    fled: Rational
    guard: Guard = field(default=UNGUARDED, repr=False)  # the character's, which `damage_taken` allows for

    @property
    def share_lost(self) -> Rational:
        """Of the turns that come to the foe while it is standing."""
        return self.turns_lost / (self.turns_lost + self.turns_taken)


def bout(attack: Attack, *, once: bool = False, second: Attack | None = None, allies: Iterable[Attack] = ()) -> Bout:
    """Both sides roll initiative each round, and the foe makes all its attacks on its turn.

    A declared effect is tried with the first attack of each round in which the foe is not suffering it, or only `once`.
    `second` is the attack made each round while the weapon is stuck or entangled. The `allies` attack after the
    character. Each of these has its own rate, and counts for its damage alone.

    >>> from wmcore.base import adnd
    >>> duel = bout(Attack(adnd.character("warrior", 1), "pike", "skilled", adnd.opponent("kobold")))
    >>> duel.rounds, duel.turns_taken
    (20/9, 319/180)
    """
    if reason := attack.attacker.cannot_harm(attack.foe):
        raise RuleError(no_harm(attack.weapon, attack.foe.name, reason))
    if found := _bout(attack, once, second, tuple(allies)):
        return found
    raise Outhealed(
        f"The {attack.foe.name} regains {attack.foe.regeneration} hit points a round, so wearing it down with the "
        f"{attack.weapon} would take over {MOST_ROUNDS:,} rounds on average."
    )


def _wielder(attack: Attack) -> Master:
    return Master(
        attack.attacker,
        attack.weapon,
        attack.rank,
        multiple=attack.multiple,
        sheaf=attack.sheaf,
        keeps_off=attack.distance,
        without=attack.without,
        rules=attack.rules,
    )


@lru_cache(maxsize=1024)
def _bout(attack: Attack, once: bool, second: Attack | None, allies: tuple[Attack, ...]) -> Bout | None:
    if attack.declared == "disarm" and not once and max(attacks_by_round(attack)) == 1 and not allies:
        raise RuleError("With one attack a round, disarming whenever you can may never end the fight.", "declared")
    spare = _wielder(second).in_hand() if second else None
    hero = replace(_wielder(attack), tactic=attack.declared, once=once, second=spare)
    helpers = (replace(_wielder(ally), without=ally.without | _ALL_BUT_DAMAGE) for ally in allies)
    company = Team((hero, *helpers), together=True, rear=frozenset(range(1, len(allies) + 1)))
    foe = Team((Monster(attack.foe, rules=attack.rules),), targeting=Targeting.FRONT)
    # On a tie the foe gets its blows in even if it falls, so nothing is lost by ending the count with its fall.
    fight = Fight(Lineup((company, foe), first_on_a_tie=1))
    start: Situation | str = fight.start.situation
    copies = REGENERATION_DELAY + 2 if attack.foe.regeneration else 1
    try:
        counts = mean_counts(start, partial(_counted, fight, once_for_each(_as_counted)), attack.foe.hit_points, copies)
    except NeverDrops:
        return None
    if attack.foe.regeneration and counts["round"] > MOST_ROUNDS:
        return None
    rounds, taken, lost, damage = (counts[name] for name in ("round", "taken", "lost", "damage"))
    return Bout(rounds, taken, lost, damage, counts[KNOCKED_OUT], counts[FLED], attack.guard)


def _ending_or(now: Situation) -> Situation | str:
    return now.fate(len(now.statuses) - 1) or now


def _as_counted(damage: Damage) -> tuple[Rational, Damage]:
    """What a move adds to the mean damage, and the same move with none."""
    return sum(amount * chance for amount, chance in damage.items()), {0: sum(damage.values())}


def _counted(
    fight: Fight, as_counted: Callable[[Damage], tuple[Rational, Damage]], now: Situation | str
) -> tuple[Mapping[str, Rational | int], list[Transition[Situation | str]]]:
    """Only the foe's hit points are followed. Those that the character loses are counted."""
    if isinstance(now, str):
        return {now: 1}, []
    foe, moves = len(now.statuses) - 1, []
    counts: dict[str, Rational | int] = {"round": int(now.due is Due.INITIATIVE), "damage": 0}
    if now.due is Due.TURN and now.actor == foe and not now.made:
        counts["taken" if fight.fighters[foe].able(now.statuses[foe]) else "lost"] = 1
    for then, side, damage, _ in hurts(fight, now, _ending_or, falls=False):
        if side == 0:
            mean, damage = as_counted(damage)
            counts["damage"] += mean
        moves.append(Transition(then, damage))
    return counts, moves  # type: ignore[return-value]
