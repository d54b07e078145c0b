"""Designing a vehicle, its limits and its price."""

import math
from typing import Any, get_args

from rules.errors import Refusal
from rules.exact import exact
from rules.names import fold
from rules.surface.design import Design, Kind, Mount, Size, Stat
from rules.surface.tables import Supply, Tables, Territory

LARGEST_SCALE, MOST_MOUNTS, PRICE_STEP = 4, 20, 50
_SIZES = get_args(Size)


def redesign(start: Design | None, changes: dict[str, Any]) -> Design:
    """A design with these fields changed, or a new one from them alone. Its limits are not checked."""
    values = start.model_dump() if start else {}
    if changes.get("kind") is Kind.GROUND:
        values |= {"clearance_m": None, "backup": False}
    values |= changes
    if changes.get("restricted") or values.get("kind") == Kind.MILITARY:
        if changes.get("tier", "military") != "military":
            raise Refusal(
                "A restricted vehicle, or one with military lift, is Military in tier. Leave out tier:."
            )
        values["tier"] = "military"
    needed = (name for name, field in Design.model_fields.items() if field.is_required())
    if missing := [f"{name}:" for name in needed if name not in values]:
        raise Refusal(f"A vehicle also needs {' '.join(missing)}, or start from a sample:.")
    return Design.model_validate(values)


def with_mount(design: Design, mount: Mount) -> Design:
    """The design with this weapon, in place of any of the same name."""
    mounts = {fold(each.name): each for each in (*design.mounts, mount)}
    if len(mounts) > MOST_MOUNTS:
        raise Refusal(f"A vehicle may have {MOST_MOUNTS} mounts. Take one off with remove:true.")
    return design.model_copy(update={"mounts": tuple(mounts.values())})


def without_mount(design: Design, name: str) -> Design:
    """The design with no weapon of this name."""
    kept = tuple(mount for mount in design.mounts if fold(mount.name) != fold(name))
    return design.model_copy(update={"mounts": kept})


def checked(design: Design, tables: Tables) -> Design:
    """The design itself, or a refusal that lists every limit it breaks."""
    if not (broken := broken_limits(design, tables)):
        return design
    why = "\n".join([f"That cannot be built as a {design.tier} vehicle of Scale {design.scale}:", *broken])
    if not 1 <= design.scale <= LARGEST_SCALE:
        raise Refusal(why)
    raise tables.refusal(why, "limits", "mounts", "clearance")


def hardpoints(design: Design, tables: Tables) -> int:
    """The hardpoint points of all its mounts."""
    return sum(tables.mounts.points[mount.size] for mount in design.mounts)


def broken_limits(design: Design, tables: Tables) -> list[str]:
    """A sentence for each limit of its Scale and tier that the design breaks."""
    if not 1 <= design.scale <= LARGEST_SCALE:
        return [f"Vehicles come in Scales 1 to {LARGEST_SCALE}. Ask the GM about anything else."]
    limits, broken = tables.limits[design.scale][design.tier], []
    for stat in get_args(Stat):
        most = getattr(limits, stat) + (tables.mounts.signature if stat == design.signature else 0)
        if getattr(design, stat) > most:
            broken.append(f"{stat.capitalize()} {getattr(design, stat)} is over the limit of {most}.")
    if (points := hardpoints(design, tables)) > limits.hardpoints:
        broken.append(f"{points} hardpoint points is over the limit of {limits.hardpoints}.")
    allowance = tables.mounts.by_scale[design.scale + 1]
    if len(design.mounts) > allowance.count:
        broken.append(f"{len(design.mounts)} mounts is over the limit of {allowance.count}.")
    over = [_SIZES.index(mount.size) - _SIZES.index(allowance.largest) for mount in design.mounts]
    if sum(max(0, steps) for steps in over) > 1:
        broken.append(
            f"It carries {allowance.largest} mounts, and only one oversized mount, of the next size up."
        )
    if design.kind is Kind.COMMERCIAL and (design.clearance_m or 0) > tables.clearance.commercial_m:
        broken.append(f"A commercial lift's clearance is limited to {tables.clearance.commercial_m:g} m.")
    if not design.kind.hovers and (design.backup or design.clearance_m):
        broken.append("Only a hover vehicle has a clearance or a backup ground mode.")
    return broken


def vehicle_points(design: Design, tables: Tables) -> float:
    """What its stats, lift and mounts add up to."""
    cost = tables.points
    stats = sum(getattr(design, stat) * getattr(cost, stat) for stat in get_args(Stat))
    lifts = {Kind.GROUND: 0, Kind.COMMERCIAL: cost.commercial_hover, Kind.MILITARY: cost.military_hover}
    backup = cost.backup if design.backup else 0
    fittings = lifts[design.kind] + backup + cost.hardpoint * hardpoints(design, tables)
    return float(max(1, stats + fittings))


def price(points: float, rate: float, factor: float = 1) -> int:
    """Points times the rate, rounded up to the next 50 credits."""
    return math.ceil(exact(points) * exact(rate) * exact(factor) / PRICE_STEP) * PRICE_STEP


def worth(design: Design, tables: Tables, factor: float | None = None) -> int:
    """Its price, or its Prize Value if it is not sold; or its price in a market with this factor."""
    share = (1 if design.sold else tables.rates.prize_share) if factor is None else factor
    rate = tables.rates.by_scale[min(max(design.scale, 1), LARGEST_SCALE)]
    return price(vehicle_points(design, tables), rate, share)


def supply(territory: Territory, kind: Kind) -> Supply:
    """How a territory stands on this kind of vehicle."""
    return {
        Kind.GROUND: territory.ground,
        Kind.COMMERCIAL: territory.commercial_hover,
        Kind.MILITARY: territory.military_hover,
    }[kind]


def rated_clearance_m(design: Design, tables: Tables) -> float:
    """The design's own, or the usual one for its kind of lift."""
    usual = tables.clearance.military_m if design.kind is Kind.MILITARY else tables.clearance.commercial_m
    return design.clearance_m or usual


def clearance_cap_m(design: Design, tables: Tables, overridden: bool) -> float | None:
    """None for a military lift, which has no cap."""
    if design.kind is Kind.MILITARY:
        return None
    rated_m = rated_clearance_m(design, tables)
    return max(rated_m, tables.clearance.override_m) if overridden else rated_m
