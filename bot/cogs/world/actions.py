from typing import Any

from bot.cogs.chart.figures import figures_text, port_lines, survey_text, world_fields
from bot.cogs.chart.systems import put_place
from bot.cogs.world import commands as c
from bot.engine.cards import Card, marked, section
from bot.engine.commands import action, look_up
from bot.engine.context import CommandContext
from bot.engine.markup import GM_ONLY, italic, redacted
from bot.engine.outcome import Outcome, drawn
from bot.play.holds import as_decimal
from bot.play.ships import pick_ship
from bot.play.situations import situation_of
from bot.play.worlds import find_place, first_place, known_system
from data.models.chart import System, World
from rules import units
from rules.errors import Refusal
from rules.names import fold
from rules.space.profiles import implied_by, read_uwp
from rules.space.ways import nearest_port


@action
def set_world(ctx: CommandContext, command: c.Set) -> Outcome:
    world, fields = _to_change(ctx, command), _typed_fields(command)
    new = ctx.documents.stored(world.ref) is None
    world.revise(**fields)
    lines = [redacted(GM_ONLY, f"GM's note: {world.gm_note or 'none'}")] if "gm_note" in fields else []
    if not world.system:
        lines.append("It is in no system. Give system: to make it a place.")
    only_secrets = fields.keys() == {"gm_note"} and not new

    def card(reader: CommandContext, known: World) -> Card:
        shown = _sheet(reader, known, f"{known.name} is set")
        shown.lines += lines
        shown.veils = [GM_ONLY] if only_secrets else []
        return shown

    discreet = "gm_note" in fields or "hidden" in fields
    return Outcome(drawn(card, world), {"name": world.name}, about=[world], discreet=discreet)


def _to_change(ctx: CommandContext, command: c.Set) -> World:
    """A system's own name means its first place, which is named for it if it has none."""
    hidden = bool(command.hidden)
    if command.system:
        return put_place(ctx, ctx.find(System, command.system), command.name, hidden=hidden)
    if world := ctx.exact(World, command.name):
        return ctx.save(world)
    if system := ctx.exact(System, command.name):
        return put_place(ctx, system, (first_place(ctx, system) or system).name, hidden=hidden)
    return ctx.add(World(name=command.name))


def _typed_fields(command: c.Set) -> dict[str, Any]:
    fields = world_fields(command) | command.given("hidden")
    fields |= {name: as_decimal(price) for name, price in command.given("fuel_price", "repair_price").items()}
    for name, text in command.given("note", "gm_note").items():
        fields[name] = None if fold(text) in ("", "none") else text
    if command.port:
        fields["port_class"] = command.port
    if command.uwp is not None:
        try:
            fields["uwp"] = read_uwp(command.uwp)
        except ValueError as error:
            raise Refusal(f"uwp: {error}.") from None
        if not implied_by(fields["uwp"]):
            raise Refusal("uwp: gives no port, size or air. A world profile looks like A788899-C.")
    return fields


@look_up
def show(ctx: CommandContext, command: c.Show) -> Card:
    system, world = _to_show(ctx, command)
    if world is None:
        assert system is not None
        return Card(system.name, ["It has no worlds on the chart.", *port_lines(ctx, system, None)])
    card = _sheet(ctx, world, world.name)
    if system := ctx.get(System, world.system):
        card.lines.insert(1, survey_text(system))
    card.fields.append(section("GM's note", world.gm_note))
    return card


def _to_show(ctx: CommandContext, command: c.Show) -> tuple[System | None, World | None]:
    if command.system:
        system = ctx.find(System, command.system)
        if command.name:
            return system, find_place(ctx, system, command.name)
    elif command.name is None:
        ship = pick_ship(ctx, None)
        system = known_system(ctx, ship)
        if near := ctx.get(World, nearest_port(situation_of(ctx, ship)).world):
            return system, near
    elif not ctx.exact(World, command.name) and (named := ctx.exact(System, command.name)):
        system = named
    else:
        return None, ctx.find(World, command.name)
    return system, first_place(ctx, system)


def _sheet(ctx: CommandContext, world: World, title: str) -> Card:
    system = ctx.get(System, world.system)
    where = [
        system and f"In {system.name}",
        world.orbit_au is not None and f"{units.figure(world.orbit_au, 3)} AU out",
        world.uwp,
        *marked(gas_giant=world.is_gas_giant, hidden=world.hidden),
    ]
    lines = [" · ".join(part for part in where if isinstance(part, str)), figures_text(world)]
    return Card(title, [*lines, *port_lines(ctx, system, world), italic(world.note) if world.note else ""])
