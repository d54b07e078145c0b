from bot.cogs.chart import cards
from bot.cogs.chart import commands as c
from bot.cogs.chart.sectors import Sectors, find_by_name_or_hex, searching_for
from bot.cogs.chart.systems import clear_starter, in_use, remove_place, remove_systems
from bot.engine.cards import Card, Pageable, paged
from bot.engine.commands import action, look_up
from bot.engine.context import CommandContext
from bot.engine.markup import GM_ONLY
from bot.engine.outcome import Outcome, drawn
from bot.play.ships import pick_ship
from bot.play.worlds import find_place, known_system, places_of
from data.filters import equals
from data.models.chart import System
from rules import units
from rules.errors import Refusal


@action
def add(ctx: CommandContext, command: c.Add) -> Outcome:
    ctx.claim_name(System, command.name)
    system = ctx.add(_described(ctx, System(name=command.name), command))
    if ctx.setting.home is None and not system.hidden:
        ctx.setting.home = system.id
        ctx.save(ctx.setting)
    return Outcome(
        drawn(cards.summary, system, f"{system.name} is on the chart"), {"name": system.name}, about=[system]
    )


@action
def edit(ctx: CommandContext, command: c.Edit) -> Outcome:
    system = ctx.find(System, command.system)
    if command.name:
        ctx.claim_name(System, command.name, keeping=system)
        for world in places_of(ctx, system.id, hidden_too=True):
            if world.key == system.key:  # a main world that is named for its system
                ctx.save(world).name = command.name
        system.name = command.name
    ctx.save(_described(ctx, system, command))
    return Outcome(
        drawn(cards.summary, system, f"{system.name} is changed"), {"name": system.name}, about=[system]
    )


def _described(ctx: CommandContext, system: System, command: c.Described) -> System:
    given = (command.x, command.y, command.z)
    if given != (None, None, None):
        if system.coordinates is None and None in given[:2]:
            raise Refusal("Coordinates need both x: and y:. On a flat map, z: may be left out.")
        x, y, z = (
            old if new is None else new
            for new, old in zip(given, system.coordinates or (0, 0, 0), strict=True)
        )
        system.coordinates, system.bearings = (x, y, z), {}
    if command.sector and system.hex:
        with ctx.unnoted():
            Sectors(ctx.all(System)).put(system, command.sector)
    elif command.sector:
        system.sector, system.sector_at = command.sector, None
    if command.radius is not None:
        system.radius_suns = command.radius
    if command.charted is not None:
        system.status = "charted" if command.charted else "uncharted"
    if command.hidden is not None:
        system.hidden = command.hidden
    return system


@look_up
def show(ctx: CommandContext, command: c.Show) -> Card:
    if command.system:
        return cards.sheet(ctx, find_by_name_or_hex(ctx, command.system))
    return cards.sheet(ctx, known_system(ctx, pick_ship(ctx, None)))


@look_up
def list_systems(ctx: CommandContext, command: c.List) -> Card:
    charted = equals("status", "charted")
    wanted = ~charted if command.uncharted else charted
    systems: Pageable[System]
    if command.search:
        systems = list(filter(searching_for(ctx, command.search), ctx.filtered(System, wanted)))
    else:
        systems = ctx.listing(System, wanted)
    return paged("Systems", systems, cards.line, command, "None. A GM can add one with /chart add.")


@action
def remove(ctx: CommandContext, command: c.Remove) -> Outcome:
    system = ctx.find(System, command.system)
    if command.place:
        remove_place(ctx, world := find_place(ctx, system, command.place))
        card = Card(f"{world.name} is removed from {system.name}", veils=[GM_ONLY] if world.hidden else [])
        return Outcome(card, about=[system])
    if reason := in_use(ctx).get(system.id):
        raise Refusal(f"{system.name} cannot be removed: {reason}.")
    courses = units.count(remove_systems(ctx, [system]), "course")
    return Outcome(Card(f"{system.name} is removed, with {courses}", veils=[GM_ONLY]), {"name": system.name})


@action
def clear(ctx: CommandContext, command: c.Clear) -> Outcome:
    lines = [
        *clear_starter(ctx),
        "Add your own with /chart paste or /chart generate. /gm undo brings the starter chart back.",
    ]
    return Outcome(Card("The starter chart is cleared", lines, veils=[GM_ONLY]))
