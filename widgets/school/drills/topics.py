"""Which problem has which number."""

from dataclasses import dataclass
from functools import cached_property

from widgets.school.drills import davidson, melik, murphy, murphy_effects, nuttman, t20
from widgets.school.drills.draws import Draw
from widgets.school.drills.problems import Drill, Problem
from wmcore import Rules

LAST_NUMBER = 999

# A released mix is closed: adding to one would renumber the problems behind every link to it.
# A new kind goes in DRILLS, where it is a topic by itself, and in a new mix with a new name.
MURPHY = (
    murphy.to_hit, murphy.h_or_m, murphy.multiple_damage, murphy.attack_count, murphy.missile, murphy.double_damage,
    murphy_effects.stun, murphy_effects.deflect, murphy_effects.disarm, murphy_effects.hook, murphy_effects.despair,
    murphy_effects.training,
)  # fmt: skip
DAVIDSON = (davidson.armour, davidson.burst, davidson.fouling, davidson.heat, davidson.transfer, davidson.sonic)
MELIK = (melik.called_shot, melik.charge, melik.attacks, melik.course_length, melik.learning)
NUTTMAN = (nuttman.to_hit, nuttman.halves, nuttman.better_hit, nuttman.soak, nuttman.initiative)
T20 = (t20.at_range, t20.critical, t20.resistance, t20.area, t20.price)
ALL_FIVE = MURPHY + DAVIDSON + MELIK + NUTTMAN + T20

DRILLS = {one.name: one for one in ALL_FIVE}


@dataclass(frozen=True)
class Topic:
    label: str
    drills: tuple[Drill, ...]


TOPICS = {
    "murphy": Topic("Murphy, mixed", MURPHY),
    "davidson": Topic("Davidson, mixed", DAVIDSON),
    "melik": Topic("Melik, mixed", MELIK),
    "nuttman": Topic("Nuttman, mixed", NUTTMAN),
    "t20": Topic("T20, mixed", T20),
    "all": Topic("All five rule sets, mixed", ALL_FIVE),
} | {name: Topic(one.label, (one,)) for name, one in DRILLS.items()}


@dataclass(frozen=True)
class Place:
    """Problem `number` of a topic and a seed, which together are its run."""

    topic: str
    seed: int
    number: int

    @property
    def run(self) -> str:
        return f"{self.topic}/{self.seed}"

    def __str__(self) -> str:
        return f"{self.run}/{self.number}"

    @cached_property
    def drill(self) -> Drill:
        """A mix is dealt like a pack of cards, so that every kind comes up once before any comes again."""
        drills = TOPICS[self.topic].drills
        deal, card = divmod(self.number - 1, len(drills))
        return Draw(f"{self.run}/deal {deal}").shuffled(drills)[card]

    def problem(self, rules: Rules) -> Problem:
        return self.drill.make(Draw(str(self)), rules)
