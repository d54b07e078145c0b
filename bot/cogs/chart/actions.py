from bot.cogs.chart import cards
from bot.cogs.chart import commands as c
from bot.cogs.chart.figures import world_fields
from bot.cogs.chart.sectors import Sectors, find_by_name_or_hex, searching_for
from bot.cogs.chart.systems import clear_starter, in_use, put_place, remove_place, remove_systems
from bot.engine.cards import Card, Pageable, paged
from bot.engine.commands import action, look_up
from bot.engine.markup import GM_ONLY
from bot.engine.outcome import Outcome, drawn
from bot.engine.table import Table
from bot.play.ships import pick_ship
from bot.play.worlds import find_place, known_system, places_of
from data.models.chart import System
from data.sieves import equals
from rules import units
from rules.errors import Refusal


@action
def add(table: Table, command: c.Add) -> Outcome:
    table.claim_name(System, command.name)
    system = table.add(_described(table, System(name=command.name), command))
    if table.setting.home is None and not system.hidden:
        table.setting.home = system.id
        table.save(table.setting)
    return Outcome(
        drawn(cards.summary, system, f"{system.name} is on the chart"), {"name": system.name}, about=[system]
    )


@action
def edit(table: Table, command: c.Edit) -> Outcome:
    system = table.find(System, command.system)
    if command.name:
        table.claim_name(System, command.name, keeping=system)
        for world in places_of(table, system.id, hidden_too=True):
            if world.key == system.key:  # a main world that is named for its system
                table.save(world).name = command.name
        system.name = command.name
    table.save(_described(table, system, command))
    return Outcome(
        drawn(cards.summary, system, f"{system.name} is changed"), {"name": system.name}, about=[system]
    )


def _described(table: Table, system: System, command: c.Described) -> System:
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
        with table.unnoted():
            Sectors(table.all(System)).put(system, command.sector)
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
def show(table: Table, command: c.Show) -> Card:
    if command.system:
        return cards.sheet(table, find_by_name_or_hex(table, command.system))
    return cards.sheet(table, known_system(table, pick_ship(table, None)))


@look_up
def list_systems(table: Table, command: c.List) -> Card:
    charted = equals("status", "charted")
    wanted = ~charted if command.uncharted else charted
    systems: Pageable[System]
    if command.search:
        systems = list(filter(searching_for(table, command.search), table.sifted(System, wanted)))
    else:
        systems = table.listing(System, wanted)
    return paged("Systems", systems, cards.line, command, "None. A GM can add one with /chart add.")


@action
def chart_place(table: Table, command: c.PutPlace) -> Outcome:
    system = table.find(System, command.system)
    world = put_place(table, system, command.name)
    world.revise(**world_fields(command))
    card = drawn(cards.summary, system, f"{world.name} is charted in {system.name}")
    return Outcome(card, {"name": world.name}, about=[system, world])


@action
def remove(table: Table, command: c.Remove) -> Outcome:
    system = table.find(System, command.system)
    if command.place:
        remove_place(table, world := find_place(table, system, command.place))
        card = Card(f"{world.name} is removed from {system.name}", veils=[GM_ONLY] if world.hidden else [])
        return Outcome(card, about=[system])
    if reason := in_use(table).get(system.id):
        raise Refusal(f"{system.name} cannot be removed: {reason}.")
    courses = units.count(remove_systems(table, [system]), "course")
    return Outcome(Card(f"{system.name} is removed, with {courses}", veils=[GM_ONLY]), {"name": system.name})


@action
def clear(table: Table, command: c.Clear) -> Outcome:
    lines = [
        *clear_starter(table),
        "Add your own with /chart paste or /chart generate. /gm undo brings the starter chart back.",
    ]
    return Outcome(Card("The starter chart is cleared", lines, veils=[GM_ONLY]))
