"""A duel under Davidson's rules."""

from dataclasses import replace

from widgets.arena.results import Showing
from widgets.arena.sides import C, ClassicFigures, Source, is_character, own, pair_view
from widgets.davidson.guns.shared import BLADES, GUNS, SILVER, Gunnery, chosen, rulings, weapon_of, weapons
from widgets.kit import Choice, Flag, Inputs, Number, Part, View, calculator
from widgets.shared.characters import ADVENTURERS, Classic, spare_arm
from widgets.shared.wording import opening
from wmcore import Rank, Rules, arena, davidson
from wmcore.arena import pasted_gunner
from wmcore.base import closing_speed
from wmcore.davidson import Cover, Family, figure, gunners_body, longest_burst
from wmcore.mastery import Profile
from wmcore.rules import PRINTED

RULINGS = (
    "arena.guns",
    *rulings(
        "natural_20", "smoked", "stun", "fouling", "jam", "overheating", "needlers", "burst_penalty", "burst_size"
    ),
)
_COVERS = {row.name: opening(row.name) for row in PRINTED.rows(Cover) if row.hit is not None}


def _has_gun(q: "Gunner") -> bool:
    return is_character(q) and chosen(q).is_gun


def _may_be_automatic(q: "Gunner") -> bool:
    return _has_gun(q) and q.rules.find(Family, chosen(q).family).automatic


def _may_burst(q: "Gunner") -> bool:
    if not _has_gun(q) or chosen(q).rounds > 1:
        return False
    return longest_burst(chosen(q), q.automatic and _may_be_automatic(q), q.rules) > 1


def _holds_shield(who: Profile, rules: Rules) -> bool:
    return who.shield and davidson.fighter_of(who, rules=rules).uses("shield")


def _beside_a_gun(control: C) -> C:
    return replace(control, when=lambda q: _has_gun(q) and (not control.when or control.when(q)))


class Gunner(ClassicFigures, Source):
    block = replace(Source.block, guns=True)
    weapon = own(weapon_of("flintlock musket", weapons(*GUNS, *BLADES, "hand weapon")))
    rank = own(Classic.rank, default=Rank.SKILLED)
    who = own(Classic.character_class, options=ADVENTURERS)
    level = own(Classic.level, default=3)
    charges = Number("Charges a shot", 1, 1, 10, when=lambda q: is_character(q) and chosen(q).most_charges)
    automatic = Flag("It is an automatic", when=_may_be_automatic)
    burst = Number("Bullets in a burst", 1, 1, figure("automatic_burst", PRINTED), when=_may_burst)
    sidearm = _beside_a_gun(Gunnery.sidearm)
    sidearm_rank = _beside_a_gun(Gunnery.sidearm_rank)
    strength = own(Classic.strength, folded=True)
    dexterity = own(Classic.dexterity, folded=True)
    armour = own(Classic.armour, folded=True)
    armour_plus = own(Classic.armour_plus, folded=True)
    weapon_plus = own(Classic.weapon_plus, folded=True)
    shield = own(Classic.shield, folded=True, start=_holds_shield)
    silver = own(SILVER, folded=True)
    sidearm_plus = _beside_a_gun(Gunnery.sidearm_plus)
    sidearm_silver = _beside_a_gun(Gunnery.sidearm_silver)
    cover = Choice[str](
        "Behind cover",
        None,
        _COVERS,
        blank="None",
        folded=True,
        help="Cover protects this side against shots, but not in melee.",
    )

    @property
    def fighter(self) -> arena.GunFighter:
        if self.pasting:
            return replace(pasted_gunner(self.blocks[0], self.monster("classic"), rules=self.rules), cover=self.cover)
        if not is_character(self):
            return arena.GunFighter(
                davidson.target(self.foe, rules=self.rules, **self.typed), cover=self.cover, rules=self.rules
            )
        wielder = davidson.Wielder(
            self.who,
            self.level,
            strength=self.strength,
            dexterity=self.dexterity,
            weapon_plus=self.weapon_plus,
            silver=self.silver,
            thac0=self.thac0,
            save=self.save,
        )
        body = gunners_body(wielder, self.armour, self.rules, shield=self.shield, magic=self.armour_plus)
        return arena.GunFighter(
            body.typed_over(**self.typed),
            wielder,
            (self.weapon, self.rank),
            sidearm=spare_arm(self, "sidearm") if _has_gun(self) else None,
            charges=self.charges,
            burst=self.burst if _may_burst(self) else 1,
            automatic=self.automatic and _may_be_automatic(self),
            cover=self.cover,
            rules=self.rules,
        )


class _Pair(Inputs):
    a = Part(Gunner, "One side")
    b = Part(Gunner, "The other", whose="foe", source="preset", foe="bugbear")
    distance = Number("Opening range", 80, 0, 1000, unit="feet", step=20)
    closing = Number(
        "Closing each round", closing_speed("classic"), 1, 300, unit="feet", step=10, when=lambda q: q.distance
    )


class Gunfight(Showing, _Pair):
    pass


@calculator("gunfight", "A gunfight", Gunfight, RULINGS, optimiser=True)
def duel(q: Gunfight) -> View:
    fight = arena.duel(q.a.fighter, q.b.fighter, distance=q.distance, closing=q.closing)
    return pair_view(fight, q, q.a, q.b, "classic")
