"""This book's fittings and conditions."""

from pydantic import Field

from rules.space.parts import EVERYTHING, JUMPING, Activity, Condition, Fitting, Part

CF_PER_SPACE = 35


class Stardrive(Fitting):
    key = "stardrive"

    reach: float = Field(default=1000, gt=0)  # parsecs
    size_mod: int = 8
    volume: float = Field(default=100, gt=0)
    microjump_only: bool = False
    make: str | None = None
    fingerprint: str | None = None


class Torch(Fitting):
    key = "torch"

    accel: float = Field(default=1, gt=0)  # G
    drive_spaces: float = Field(default=1, gt=0)
    fuel_spaces: float = Field(default=4, ge=0)
    capital: bool = False

    @property
    def tank_cf(self) -> float:
        return self.fuel_spaces * CF_PER_SPACE


class TorchFuel(Part):
    key = "torch-fuel"

    spent_cf: float = Field(default=0, ge=0)


class Extension(Part):
    """Extra Reach, for the next jump only."""

    key = "extension"

    percent: float = Field(ge=0, le=25)


class Diverted(Condition):
    key = "diverted"
    local = True
    label = "diverted"
    remedy = "Use /recover, or /blindjump."
    blocked = frozenset({Activity.JUMP, Activity.TRAVEL, Activity.ENTER, Activity.LAND})

    behind: str  # the ids of the two ends
    ahead: str
    course: str | None = None
    place: str | None = None
    malf: int  # for when there is no course to ask
    on_course: bool
    marginal: bool
    plotted: str | None = None  # the course that /recover made

    def systems(self) -> tuple[str, ...]:
        return self.behind, self.ahead


class InCloud(Condition):
    key = "cloud"
    local = True
    label = "in a cloud"
    remedy = "Use /cloud to wait for a break or push through, or /blindjump."
    blocked = frozenset({Activity.JUMP, Activity.RECOVER, Activity.TRAVEL, Activity.ENTER, Activity.LAND})

    visibility_km: int = Field(default=100, ge=10, le=1000)
    eased: bool = False

    def blocks(self, activity: Activity) -> bool:
        return not self.eased and activity in self.blocked

    def describe(self) -> str:
        return f"in a cloud{', at a break' * self.eased} (visibility {self.visibility_km:,} km)"


class InDanger(Condition):
    key = "hazard"
    local = True
    label = "in danger"
    remedy = "The pilot must /evade first."
    blocked = EVERYTHING - {Activity.THRUST}

    hazard: str = "a hazard"

    def describe(self) -> str:
        return f"in danger: {self.hazard}"


class BurntOut(Condition):
    key = "burnout"
    label = "burnt out"
    remedy = "Mend the stardrive with /ship repair."
    blocked = JUMPING
    repairable = True
