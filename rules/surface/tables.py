"""The shape of the tables that the source lacks. The rules read them from nowhere else."""

from itertools import pairwise
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from rules.surface.design import Count, Design, Fixed, Size, Tier

Label = Annotated[str, Field(min_length=1, max_length=40, pattern=r"^[^\p{Cc}\p{Cn}]*\S[^\p{Cc}\p{Cn}]*$")]
Faces = Annotated[
    tuple[Annotated[str, Field(pattern="^[sfatrc]{0,4}$")], ...], Field(min_length=2, max_length=100)
]
Banes = Annotated[int, Field(ge=0, le=10)]
Amount = Annotated[float, Field(ge=0, le=1e7)]
Rows = Field(min_length=1, max_length=50)


class DiceFaces(Fixed):
    skill: Faces
    difficulty: Faces
    boon: Faces
    bane: Faces


class Clearance(Fixed):
    commercial_m: Amount
    override_m: Amount
    military_m: Amount
    cruising_m: Amount


class Limits(Fixed):
    speed: Count
    handling: int = Field(ge=-10, le=10)
    armor: Count
    hull: Count
    system: Count
    hardpoints: Count


class Allowance(Fixed):
    count: Count
    largest: Size


class Mounts(Fixed):
    signature: Count
    points: dict[Size, Count]
    by_scale: dict[int, Allowance]


class Points(Fixed):
    speed: Amount
    handling: Amount
    armor: Amount
    hull: Amount
    system: Amount
    hardpoint: Amount
    commercial_hover: Amount
    military_hover: Amount
    backup: Amount


class Rates(Fixed):
    prize_share: Amount
    by_scale: dict[int, Amount]


class Supply(Fixed):
    status: Label
    price: Amount | None = None


class Territory(Fixed):
    ground: Supply
    commercial_hover: Supply
    military_hover: Supply


class Terrain(Fixed):
    ground: Banes
    hover: Banes
    passable: bool = True


class Weather(Fixed):
    ground: Banes
    commercial: Banes
    military: Banes
    ship: Banes
    heat: Count = 0
    hull: Count = 0
    descent: bool = False


class Band(Fixed):
    name: Label
    metres: Amount


class Cover(Fixed):
    banes: Banes
    height_m: Amount


class Entry(Fixed):
    ratings: dict[Literal["limited", "yes"], Banes]
    atmospheres: Annotated[dict[Label, str], Rows]


class Surface(Fixed):
    scale: Count
    unprepared: bool = False


class Landing(Fixed):
    check_by_scale: Annotated[tuple[str, ...], Rows]
    surfaces: Annotated[dict[Label, Surface], Rows]


class Crash(Fixed):
    speed: Count
    hull: Count
    difficulty: str
    banes: Banes = 0
    wounds: Count = 0
    strain: Count = 0


class Drop(Fixed):
    from_m: Amount
    hull: Count = 0
    crash_speed: Count | None = None


class Combat(Fixed):
    damage: Count
    disabled_at: int = Field(ge=1, le=1000)
    push: str


class Tables(Fixed):
    dice: DiceFaces
    difficulty: Annotated[dict[Label, Annotated[int, Field(ge=0, le=10)]], Rows]
    clearance: Clearance
    limits: dict[int, dict[Tier, Limits]]
    mounts: Mounts
    points: Points
    rates: Rates
    availability: Annotated[dict[Label, Territory], Rows]
    terrain: Annotated[dict[Label, Terrain], Rows]
    weather: Annotated[dict[Label, Weather], Rows]
    bands: tuple[Band, ...] = Field(min_length=6, max_length=6)
    cover: Annotated[dict[Label, Cover], Rows]
    entry: Entry
    landing: Landing
    crash: Annotated[tuple[Crash, ...], Rows]
    lift_loss: Annotated[tuple[Drop, ...], Rows]
    combat: Combat
    samples: dict[Label, Design] = Field(max_length=50)

    @model_validator(mode="after")
    def _hang_together(self) -> Self:
        if faults := [*self._missing_keys(), *self._unknown_difficulties(), *self._disorder()]:
            raise ValueError("; ".join(faults[:5]))
        return self

    def _missing_keys(self) -> list[str]:
        needed: list[tuple[str, object, tuple[object, ...]]] = [
            ("difficulty", self.difficulty, ("average", "hard")),
            ("limits", self.limits, (1, 2, 3, 4)),
            *((f"limits.{scale}", tiers, get_args(Tier)) for scale, tiers in self.limits.items()),
            ("mounts.points", self.mounts.points, get_args(Size)),
            ("mounts.by_scale", self.mounts.by_scale, (2, 3, 4, 5)),
            ("rates.by_scale", self.rates.by_scale, (1, 2, 3, 4)),
            ("entry.ratings", self.entry.ratings, ("limited", "yes")),
        ]
        return [
            f"{name}.{key} is missing"
            for name, rows, keys in needed
            for key in keys
            if isinstance(rows, dict) and key not in rows
        ]

    def _unknown_difficulties(self) -> list[str]:
        named = {f"entry.atmospheres.{name}": value for name, value in self.entry.atmospheres.items()}
        named |= {
            f"landing.check_by_scale.{row}": value for row, value in enumerate(self.landing.check_by_scale)
        }
        named |= {f"crash.{row}.difficulty": crash.difficulty for row, crash in enumerate(self.crash)}
        named["combat.push"] = self.combat.push
        return [
            f"{key} names “{value[:40]}”, which is not in difficulty"
            for key, value in named.items()
            if value not in self.difficulty
        ]

    def _disorder(self) -> list[str]:
        columns: dict[str, list[float]] = {
            "crash.speed": [row.speed for row in self.crash],
            "lift_loss.from_m": [row.from_m for row in self.lift_loss],
            "bands.metres": [band.metres for band in self.bands],
        }
        faults = [
            f"{key} must rise from row to row"
            for key, column in columns.items()
            if any(a >= b for a, b in pairwise(column))
        ]
        if len({band.name.casefold() for band in self.bands}) < len(self.bands):
            faults.append("bands.name must differ from row to row")
        return faults
