"""Building and keeping vehicles."""

from functools import partial
from typing import Any

from bot.cogs.books.surface.tables import row_name, tables_of
from bot.cogs.books.surface.vehicle import cards
from bot.cogs.books.surface.vehicle import commands as c
from bot.cogs.books.surface.vehicles import owned_vehicle, pick_vehicle, state_of, vehicle_buttons
from bot.engine.cards import Card, Tone, paged
from bot.engine.commands import action, look_up
from bot.engine.context import CommandContext
from bot.engine.markup import GM_ONLY
from bot.engine.outcome import Outcome, drawn, public
from data.models.surface import Vehicle
from rules.errors import Refusal
from rules.names import fold
from rules.space.hull import Descending, Wear
from rules.space.moves import Facts
from rules.surface import building
from rules.surface.changes import VehicleChanges
from rules.surface.design import Design, Kind, Mount

_STATS = ("scale", "speed", "armor", "hull", "system")
_MOST_MOUNTS = 20


def _checked(ctx: CommandContext, values: dict[str, Any]) -> Design:
    design, tables = Design.model_validate(values), tables_of(ctx)
    if broken := building.broken_limits(design, tables):
        why = "\n".join(
            [f"That cannot be built as a {design.tier} vehicle of Scale {design.scale}:", *broken]
        )
        if not 1 <= design.scale <= building.LARGEST_SCALE:
            raise Refusal(why)
        raise tables.refusal(why, "limits", "mounts", "clearance")
    return design


def _designed(ctx: CommandContext, command: c.Built, start: dict[str, Any]) -> dict[str, Any]:
    """These figures, with the command's changes."""
    if command.hidden is not None:
        ctx.require_gm("hide a vehicle, or show one")
    values = dict(start)
    if command.kind is Kind.GROUND:
        values |= {"clearance_m": None, "backup": False}
    if command.clearance:
        values["clearance_m"] = command.clearance
    values |= command.given(*(name for name in c.Built.model_fields if name in Design.model_fields))
    if command.restricted or values.get("kind") == Kind.MILITARY:
        if command.tier not in (None, "military"):
            raise Refusal(
                "A restricted vehicle, or one with military lift, is Military in tier. Leave out tier:."
            )
        values["tier"] = "military"
    return values


def _built(ctx: CommandContext, vehicle: Vehicle, verb: str, *also_used: str) -> Outcome:
    title, worth = f"{vehicle.name} {verb}", "price" if vehicle.design.sold else "prize_value"
    facts: Facts = {"name": vehicle.name, worth: building.worth(vehicle.design, tables_of(ctx))}
    card = drawn(cards.sheet, vehicle, title, Tone.GOOD, *also_used)
    return Outcome(card, facts, title, about=[ctx.save(vehicle)], needs_approval=True)


@action
def add(ctx: CommandContext, command: c.Add) -> Outcome:
    ctx.claim_name(Vehicle, command.name)
    samples = tables_of(ctx).samples
    sample = samples[row_name("sample vehicle", command.sample, samples)] if command.sample else None
    values = _designed(ctx, command, sample.model_dump() if sample else {})
    if missing := [f"{stat}:" for stat in _STATS if stat not in values]:
        raise Refusal(f"A vehicle also needs {' '.join(missing)}, or start from a sample:.")
    vehicle = Vehicle(
        name=command.name, owner=ctx.me, design=_checked(ctx, values), hidden=bool(command.hidden)
    )
    return _built(ctx, ctx.add(vehicle), "is built", *(["samples"] if sample else []))


@action
def edit(ctx: CommandContext, command: c.Edit) -> Outcome:
    vehicle = owned_vehicle(ctx, command.vehicle)
    if (values := _designed(ctx, command, vehicle.design.model_dump())) != vehicle.design.model_dump():
        _rebuild(ctx, vehicle, _checked(ctx, values))
    if command.name:
        ctx.claim_name(Vehicle, command.name, keeping=vehicle)
    for name, value in command.given("name", "locked", "hidden").items():
        setattr(vehicle, name, value)
    return _built(ctx, vehicle, "is changed")


def _rebuild(ctx: CommandContext, vehicle: Vehicle, design: Design) -> None:
    """It keeps what the new design allows, and old damage may fill the new track."""
    state_of(ctx, vehicle).require_not("be rebuilt", Descending)
    vehicle.design = design
    changes = VehicleChanges(state_of(ctx, vehicle), tables_of(ctx))
    motion = changes.craft.motion
    changes.set(
        altitude=min(motion.altitude, design.kind.ceiling),
        clearance_m=None,
        on_wheels=motion.on_wheels and design.backup,
        overridden=motion.overridden and design.kind is Kind.COMMERCIAL,
    )
    changes.harm(Wear())
    ctx.apply(vehicle, changes.effects)


@action
def mount(ctx: CommandContext, command: c.PutMount) -> Outcome:
    vehicle = owned_vehicle(ctx, command.vehicle)
    state_of(ctx, vehicle).require_not("be rebuilt", Descending)
    mounts = {fold(mount.name): mount for mount in vehicle.design.mounts}
    if command.remove:
        if command.given("size", "damage", "heat"):
            raise Refusal("remove:true takes the weapon off whole. Leave out size:, damage: and heat:.")
        if mounts.pop(fold(command.name), None) is None:
            raise Refusal(f"{vehicle.name} has no weapon called {command.name}. /vehicle show lists them.")
        vehicle.design = vehicle.design.model_copy(update={"mounts": tuple(mounts.values())})
        return _built(ctx, vehicle, f"gives up its {command.name}")
    if command.size == "capital":
        raise Refusal("Capital mounts are for ships alone. Choose a smaller size:.")
    mounts[fold(command.name)] = Mount(
        name=command.name, size=command.size, damage=command.damage, heat=command.heat
    )
    if len(mounts) > _MOST_MOUNTS:
        raise Refusal(f"A vehicle may have {_MOST_MOUNTS} mounts. Take one off with remove:true.")
    vehicle.design = _checked(ctx, vehicle.design.model_dump() | {"mounts": list(mounts.values())})
    return _built(ctx, vehicle, f"mounts {command.name}")


@action
def remove(ctx: CommandContext, command: c.Remove) -> Outcome:
    ctx.remove(vehicle := owned_vehicle(ctx, command.vehicle))
    card = Card(f"{vehicle.name} is removed", veils=[GM_ONLY] if vehicle.hidden else [])
    return Outcome(public(card), {"name": vehicle.name})


@look_up
def show(ctx: CommandContext, command: c.Show) -> Card:
    vehicle = pick_vehicle(ctx, command.vehicle)
    card = cards.sheet(ctx, vehicle, vehicle.name)
    card.buttons = vehicle_buttons(ctx, vehicle)
    return card


@look_up
def list_vehicles(ctx: CommandContext, command: c.List) -> Card:
    return paged(
        "Vehicles", ctx.all(Vehicle), partial(cards.line, ctx), command, "None yet. Try /vehicle add."
    )
