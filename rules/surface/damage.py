"""Damage across scales, crashes and lost lift."""

from rules.surface.design import HOT, Mount
from rules.surface.driving import ROLLOVER_WOUNDS
from rules.surface.parts import Jolt
from rules.surface.tables import Crash, LiftLoss, Tables

SCALE_STEP = 10


def resistance(armor: int, pierce: int, personal: bool) -> int:
    """Armor less Pierce. Against a personal weapon, Armor counts tenfold."""
    return max(0, armor * (SCALE_STEP if personal else 1) - pierce)


def hull_damage(damage: int, armor: int, pierce: int, personal: bool) -> int:
    """What gets through, divided by 10 if the weapon is a personal one."""
    through = max(0, damage - resistance(armor, pierce, personal))
    return through // SCALE_STEP if personal else through


def against_character(damage: int, successes: int, character_resistance: int) -> int:
    """A vehicle's weapon, at personal scale."""
    return max(0, (damage + successes - 1) * SCALE_STEP - character_resistance) if successes >= 1 else 0


def can_fire(mount: Mount, last_fired: int | None, turn: int) -> bool:
    """Once a round, and a hot weapon not in two rounds running."""
    rest = 1 if mount.heat >= HOT else 0
    return last_fired is None or turn - last_fired > rest


def crash_at(speed: int, tables: Tables) -> Crash:
    """The crash table's row for this Speed."""
    return next((row for row in reversed(tables.crash) if speed >= row.speed), tables.crash[0])


def drop_from(clearance_m: float, tables: Tables) -> LiftLoss:
    """The lift loss table's row for this height."""
    return next((row for row in reversed(tables.lift_loss) if clearance_m >= row.from_m), tables.lift_loss[0])


def crash_jolt(crash: Crash, tables: Tables) -> Jolt:
    """What a crash asks of the occupants."""
    costs = crash.model_dump(include={"banes", "wounds", "strain"})
    return Jolt(difficulty=tables.difficulty[crash.difficulty], difficulty_name=crash.difficulty, **costs)


def rollover_jolt(tables: Tables) -> Jolt:
    """What a rollover asks of the occupants."""
    return Jolt(difficulty=tables.difficulty["average"], difficulty_name="average", wounds=ROLLOVER_WOUNDS)
