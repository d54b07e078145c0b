"""Reach: its bands, and what towing, wormholes and tuning do to it. Edges are exact fractions."""

import math
from collections.abc import Iterable
from fractions import Fraction

from rules.astrogation.checks import Grade, Score
from rules.astrogation.house import AstrogationRules
from rules.astrogation.ship import Stardrive
from rules.errors import Refusal
from rules.exact import exact
from rules.modifiers import Modifier

FARTHEST = Fraction(5, 4)


def effective_pc(distance_pc: float, magnifications: Iterable[float] = ()) -> Fraction:
    """The distance that counts, through any wormholes."""
    return exact(distance_pc) / math.prod(map(exact, magnifications))


def reach_modifier(distance_pc: Fraction, reach_pc: Fraction, long_reach: int = -3) -> Modifier:
    """The band that a distance falls in. Past the last band, it refuses."""
    quarters = 4 * distance_pc / reach_pc
    if quarters < 1:
        return Modifier("under ¼ of Reach", 1)
    if quarters < 2:
        return Modifier("at ¼ to ½ of Reach", 0)
    if quarters < 3:
        return Modifier("at ½ to ¾ of Reach", -1)
    if quarters <= 4:
        return Modifier("at ¾ to full Reach", long_reach)
    if quarters <= 5:
        return Modifier("beyond Reach", -5)
    raise Refusal(
        f"{float(distance_pc):,.7g} pc is too far: a Reach of {float(reach_pc):,.7g} pc stretches to "
        f"{float(reach_pc * FARTHEST):,.7g} pc at most. Try /stardrive extend, or shorter legs with /route."
    )


def extended_pc(drive: Stardrive, percent: float) -> Fraction:
    """A drive's Reach with an extension."""
    return exact(drive.reach) * (1 + exact(percent) / 100)


def towing_share(tug: Stardrive, towed: Stardrive, rules: AstrogationRules) -> Fraction:
    """The part of its Reach that a tug keeps."""
    added = exact(towed.volume) / exact(tug.volume)
    if rules.tow_reach == "scale":
        return 1 / (1 + added)
    if added >= 1:
        raise Refusal(
            f"A tow of volume {towed.volume:g} leaves a tug of volume {tug.volume:g} no Reach. "
            "Use a bigger tug, or the house rule tow-reach."
        )
    return 1 - added


def extension_percent(result: Score) -> float:
    """What the engineer's check adds to Reach."""
    return min(25, result.margin * 2.5) if result.success else 0


def burns_out(result: Score) -> bool:
    """Whether a try at extending Reach ruins the drive."""
    return result.grade is Grade.CRITICAL_FAILURE
