"""How long each effect lasts once it has landed."""

from sympy import Rational

from wmcore.mastery.conditions import Condition
from wmcore.mastery.effects import Slow
from wmcore.murphy.attacks import Attack
from wmcore.murphy.special_effects import recovery, resistance
from wmcore.murphy.tables import prose_roll
from wmcore.odds.distribution import Distribution
from wmcore.odds.exact import whole
from wmcore.odds.open_ended import OpenEnded
from wmcore.odds.retries import Retries, Try
from wmcore.rules import Rules


def turns_held(condition: Condition, attack: Attack) -> OpenEnded | None:
    """The turns that a stunned or entangled foe loses. None if it can never make the save."""
    chance = recovery(condition, attack.foe, attack.rules).chance
    return Retries(repeating=[Try(chance)]).cost if chance else None


def skewer_damage(rules: Rules) -> Distribution:
    """All that a stuck weapon deals after the hit itself."""
    each, rounds = (prose_roll(name, rules).distribution for name in ("skewer_damage", "skewer_rounds"))
    return Distribution.mixture((chance, each.repeat(n)) for n, chance in rounds.chances().items())


def chance_to_slow(attack: Attack) -> Rational:
    """Were this attack's weapon to have Slow."""
    save = resistance(Slow(), attack.rank, attack.foe, False, attack.rules)
    return attack.to_hit.chance * (1 - (save.chance if save else 0))


def share_lost_to_slow(attack: Attack, rounds: int) -> Rational:
    """In a long fight at one attack a round. A slowed foe attacks at half its rate, and each slowing starts afresh."""
    return (1 - (1 - chance_to_slow(attack)) ** whole(rounds, "The duration", 1, about="rounds")) / 2
