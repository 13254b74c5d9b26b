"""A player's character as the book keeps it: what is entered once, from which the rest is worked out."""

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from wmcore.base import adnd
from wmcore.base.groups import MAX_LEVEL, Group
from wmcore.errors import RuleError
from wmcore.mastery.ranks import Rank
from wmcore.rules import PRINTED, Rules

MAX_CHARACTERS = 50
MAX_MASTERIES = 12


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Mastery(_Record):
    """`bonus` is the percentage banked towards this weapon's next rank."""

    weapon: str = Field(max_length=100)
    rank: Rank
    bonus: int = Field(0, ge=0, le=100)


class KnownTrainer(_Record):
    rank: Rank
    fee: str = Field("1", pattern=r"^[0-9]{1,5}(/[1-9][0-9]{0,2})?$")  # times the table's, as a fraction


class Profile(_Record):
    """The first of `masteries` is the weapon that calculators start with. The fields are a stored format."""

    name: str = Field(min_length=1, max_length=60)
    group: Group
    level: int = Field(ge=1, le=MAX_LEVEL)
    strength: str = Field("10", max_length=6)
    dexterity: int = 10
    constitution: int = 10
    armour: str = Field("none", max_length=40)
    shield: bool = False
    armour_plus: int = 0
    weapon_plus: int = 0
    hit_points: int | None = None
    masteries: tuple[Mastery, ...] = Field((), max_length=MAX_MASTERIES)
    saved_slots: int = Field(0, ge=0)
    purse: int = Field(0, ge=0)
    trainers: tuple[KnownTrainer, ...] = ()

    @staticmethod
    def read(text: str) -> "Profile":
        try:
            return Profile.model_validate_json(text)
        except ValidationError as error:
            where = ".".join(map(str, error.errors()[0]["loc"])) or "text"
            raise RuleError(f"Its {where[:40]} cannot be read.") from None

    def __str__(self) -> str:
        return self.model_dump_json()

    @property
    def kit(self) -> dict[str, object]:
        """Scores and equipment, under the names that `adnd.character` and the calculators give them."""
        names = ("strength", "dexterity", "constitution", "armour", "shield", "armour_plus", "weapon_plus")
        return {name: getattr(self, name) for name in names}

    def character(self, rules: Rules = PRINTED) -> adnd.Character:
        return adnd.character(self.group, self.level, rules=rules, hit_points=self.hit_points, **self.kit)  # type: ignore[arg-type]
