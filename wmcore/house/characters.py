"""A player's character as the book keeps it: what is entered once, from which the rest is worked out."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator
from sympy import Rational

from wmcore.base import adnd
from wmcore.base.groups import MAX_LEVEL, Group
from wmcore.errors import RuleError
from wmcore.house.weapons import read_name
from wmcore.mastery.chart import Weapon, find_weapon, letters
from wmcore.mastery.ranks import Rank
from wmcore.murphy.courses import Trainer
from wmcore.odds.exact import rational
from wmcore.rules import PRINTED, Rules

MAX_CHARACTERS = 50
MAX_MASTERIES = 12
MAX_SAVED = 99
MAX_PURSE = 10_000_000
MAX_FEE = 100

_Name = Annotated[str, AfterValidator(read_name)]
_Plus = Annotated[int, Field(ge=-5, le=adnd.MAX_PLUS)]


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Mastery(_Record):
    """`plus` is the weapon's magic, and `bonus` the percentage banked towards its next rank."""

    weapon: _Name
    rank: Rank
    plus: _Plus = 0
    bonus: Annotated[int, Field(ge=0, le=100)] = 0

    @field_validator("weapon")
    @classmethod
    def _as_the_book_names_it(cls, name: str) -> str:
        return weapon.name if (weapon := _in_chart(name, PRINTED)) else name

    def entry(self, rules: Rules) -> Weapon | None:
        """None for an own weapon that the table no longer has."""
        return _in_chart(self.weapon, rules)


def _in_chart(name: str, rules: Rules) -> Weapon | None:
    try:
        return find_weapon(name, rules)
    except RuleError:
        return None


class KnownTrainer(_Record):
    rank: Rank = Field(ge=Rank.BASIC)
    fee: str = Field("1", max_length=12)  # times the table's, as a fraction

    @field_validator("fee")
    @classmethod
    def _in_lowest_terms(cls, text: str) -> str:
        fee: Rational = rational(text)
        if not 0 <= fee <= MAX_FEE or fee.q > 100:
            raise RuleError(f"A fee is from 0 to {MAX_FEE} times the table’s, to two decimal places at most")
        return str(fee)


class Profile(_Record):
    """The first of `masteries` is the weapon that calculators start with. The fields are a stored format."""

    name: _Name
    group: Group
    level: int = Field(ge=1, le=MAX_LEVEL)
    strength: str = Field("10", max_length=7, coerce_numbers_to_str=True)
    dexterity: int = Field(10, ge=3, le=20)
    constitution: int = Field(10, ge=3, le=25)
    armour: str = Field("none", max_length=40)
    shield: bool = False
    armour_plus: _Plus = 0
    hit_points: int | None = Field(None, ge=1, le=500)
    masteries: tuple[Mastery, ...] = Field((), max_length=MAX_MASTERIES)
    saved_slots: int = Field(0, ge=0, le=MAX_SAVED)
    purse: int = Field(0, ge=0, le=MAX_PURSE)
    trainers: tuple[KnownTrainer, ...] = ()

    @field_validator("strength")
    @classmethod
    def _in_its_band(cls, score: str) -> str:
        return adnd.strength_row(score, PRINTED).score

    @field_validator("armour")
    @classmethod
    def _in_the_table(cls, name: str) -> str:
        if not (row := PRINTED.get(adnd.Armour, name.strip().casefold())):
            raise RuleError(f"The armours are {', '.join(row.name for row in PRINTED.rows(adnd.Armour))}")
        return row.name

    @field_validator("trainers")
    @classmethod
    def _in_order(cls, trainers: tuple[KnownTrainer, ...]) -> tuple[KnownTrainer, ...]:
        if len({one.rank for one in trainers}) < len(trainers):
            raise RuleError("Give one trainer of each rank at most")
        return tuple(sorted(trainers, key=lambda one: one.rank))

    @model_validator(mode="after")
    def _each_weapon_once(self) -> Self:
        if len({letters(one.weapon) for one in self.masteries}) < len(self.masteries):
            raise RuleError("List each weapon once")
        return self

    @staticmethod
    def read(text: str) -> "Profile":
        try:
            return Profile.model_validate_json(text)
        except ValidationError as error:
            where = ".".join(map(str, error.errors()[0]["loc"])) or "text"
            raise RuleError(f"Its {where[:40]} cannot be read.") from None

    def __str__(self) -> str:
        return self.model_dump_json()

    def changed(self, **fields: Any) -> "Profile":
        return Profile.model_validate(dict(self) | fields)

    @property
    def main(self) -> Mastery | None:
        return self.masteries[0] if self.masteries else None

    @property
    def arms(self) -> dict[str, Any]:
        """The first weapon and its rank, if there is one."""
        return {"weapon": self.main.weapon, "rank": self.main.rank} if self.main else {}

    @property
    def kit(self) -> dict[str, Any]:
        """Scores and equipment, under the names that `adnd.character` and the calculators give them."""
        names = ("strength", "dexterity", "constitution", "armour", "shield", "armour_plus")
        return {name: getattr(self, name) for name in names} | {"weapon_plus": self.main.plus if self.main else 0}

    def wielding(self, mastery: Mastery) -> "Profile":
        return self.model_copy(update={"masteries": tuple(dict.fromkeys((mastery, *self.masteries)))})

    def usable(self, rules: Rules) -> list[Mastery]:
        """Those of Basic or better whose weapon is in the chart, the highest first."""
        held = (one for one in self.masteries if one.rank and one.entry(rules))
        return sorted(held, key=lambda one: (-one.rank, one.weapon))

    def teacher_for(self, student: Rank) -> Trainer | None:
        """The known trainer of the highest rank, if that is high enough to teach this student."""
        best = self.trainers[-1] if self.trainers else None
        return Trainer(best.rank, best.fee) if best and best.rank >= student else None

    def character(self, rules: Rules = PRINTED) -> adnd.Character:
        return adnd.character(self.group, self.level, rules=rules, hit_points=self.hit_points, **self.kit)
