"""Seeded own weapons, from the everyday to the ends of what is allowed."""

from random import Random

from wmcore.house import OwnWeapon
from wmcore.house.weapons import KINDS, LAUNCHERS, PRIMARIES, RATES

ROLLS = ("1", "1d2", "1d4-3", "1d6", "1d6+1", "2d4", "1d8+4", "2d6+8", "3d6+3", "1d6+1d4", "1d20", "1d100", "100")
RANGES = ("-/-/1", "-/5/10", "5/5/5", "10/20/30", "70/140/210", "99999/99999/99999")
EFFECTS = {
    "deflect": ("1", "3", "9"),
    "delay": ("", "s", "s/m"),
    "disarm": ("", "save -4", "save +30"),
    "double damage": ("20", "17-20", "2-20"),
    "entangle": ("",),
    "hook": ("", "save -99", "save +3"),
    "knockout": ("", "save -99", "save +30"),
    "skewer": ("1", "6", "99"),
    "slow": ("",),
    "stun": ("", "s", "s/m"),
}


def random_weapon(random: Random, name: str, having: tuple[str, ...] = ()) -> OwnWeapon:
    """It has the effects in `having` at every rank, and others that come and go."""
    kind, primary = random.choice(KINDS), random.choice(PRIMARIES)
    rate = random.choice([rate for rate in RATES if kind == "missile" or rate not in LAUNCHERS])

    def maybe(texts, allowed=True):
        return random.choice(texts) if allowed and random.random() < 0.5 else ""

    def rank():
        names = dict.fromkeys([*having, *random.sample(list(EFFECTS), random.choice((0, 1, 2, 4)))])
        return {
            "damage": random.choice(ROLLS),
            "secondary_damage": maybe(ROLLS, primary != "A"),
            "sheaf_damage": maybe(ROLLS, rate == "bow"),
            "ranges": maybe(RANGES, kind != "melee") if kind in KINDS[:2] else random.choice(RANGES),
            "effects": " + ".join(f"{name} ({random.choice(EFFECTS[name])})" for name in names),
        }

    return OwnWeapon.of(name, primary, [rank() for _ in range(5)], kind, rate)
