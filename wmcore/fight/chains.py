"""A fight's habits as a chain for the solvers, which follow one stock of hit points for each team."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial

from sympy import S

from wmcore.fight.fighters import OUT, Act
from wmcore.fight.fights import Fight
from wmcore.fight.melee import Melee
from wmcore.fight.states import Due, Situation
from wmcore.odds.contest import Damage, Hurt


def begins_round(state: Hashable) -> bool:
    return isinstance(state, Situation) and state.due is Due.INITIATIVE


def hurts(
    fight: Fight, now: Situation, simplified: Callable[[Situation], Hashable], falls: bool = True
) -> Iterator[Hurt]:
    """Every way on from a situation in which the habit has one target. `falls` asks where each fall leads."""
    melee = fight.thawed(now)
    if now.due is Due.INITIATIVE:
        for turns, chance in fight.initiative(melee)[0].chances.items():
            yield Hurt(simplified(fight.begun(now, turns)), 0, {0: chance})
        return
    step, hurt = fight.step_due(melee)
    felled: dict[Act, Hashable] = {}

    def after(act: Act, fallen: bool) -> Hashable:
        """What else an act inflicts on one who falls makes no difference."""
        if not fallen:
            return simplified(fight.after(now, act, hurt))
        if falls and (act := act._replace(inflicts=act.inflicts.intersection(OUT))) not in felled:
            felled[act] = simplified(fight.after(now, act, hurt, True))
        return felled.get(act)

    for act, damage in step.by_damage.items():
        yield hurt_by(melee, hurt, act, damage, partial(after, act))


def hurt_by(melee: Melee, hurt: int, act: Act, damage: Damage, after: Callable[[bool], Hashable]) -> Hurt:
    """`after` says where the act leads, given whether it drops the one who is `hurt`."""
    side = melee.lineup.side[hurt]
    if act.damage and hurt not in melee.standing[side]:
        return Hurt(after(False), side, {0: sum(damage.values(), S.Zero)})
    return Hurt(after(False), side, damage, after(True) if act.damage > 0 else None)
