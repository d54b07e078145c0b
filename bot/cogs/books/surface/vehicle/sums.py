"""The look-ups: prices, availability, and damage against a character."""

from bot.cogs.books.surface.tables import row_name, tables_of
from bot.cogs.books.surface.vehicle import commands as c
from bot.cogs.books.surface.vehicle.cards import credits
from bot.cogs.books.surface.vehicles import pick_vehicle
from bot.engine.cards import Card
from bot.engine.commands import look_up
from bot.engine.context import CommandContext
from bot.engine.markup import bold
from rules.errors import Refusal
from rules.surface import building
from rules.surface.damage import against_character
from rules.surface.design import Kind
from rules.surface.tables import Supply
from rules.units import figure


@look_up
def price(ctx: CommandContext, command: c.Price) -> Card:
    if command.rate is not None:
        rate, notes = (
            command.rate,
            [f"The rate given, in place of Scale {command.scale}'s"] if command.scale else [],
        )
    elif command.scale:
        rate, notes = tables_of(ctx).rates.by_scale[command.scale], tables_of(ctx).sources("rates")
    else:
        raise Refusal("Give its scale:, or a rate: in credits a point.")
    sums = f"{figure(command.points, 6)} points × {figure(rate, 6)} cr, rounded up to the next {building.PRICE_STEP}"
    return Card(credits(building.price(command.points, rate)), [sums], notes=notes)


@look_up
def availability(ctx: CommandContext, command: c.Availability) -> Card:
    tables = tables_of(ctx)
    name = row_name("territory", command.territory, tables.availability)
    supplies = {kind: building.supply(tables.availability[name], kind) for kind in Kind}
    lines, used = [_supply_line(kind, supply) for kind, supply in supplies.items()], ["availability"]
    if command.vehicle:
        vehicle = pick_vehicle(ctx, command.vehicle)
        factor = supplies[vehicle.design.kind].price
        if factor is None or not vehicle.design.sold:
            lines.append(f"One like {vehicle.name} is not sold here.")
        else:
            lines.append(
                f"One like {vehicle.name} costs {credits(building.worth(vehicle.design, tables, factor))} here."
            )
            used += ["points", "rates"]
    return Card(f"Vehicles in {name} space", lines, notes=tables.sources(*used))


def _supply_line(kind: Kind, supply: Supply) -> str:
    cost = "not for sale" if supply.price is None else f"×{figure(supply.price)} the price"
    return f"{bold(kind)}: {supply.status}, {cost}"


@look_up
def fire(ctx: CommandContext, command: c.Fire) -> Card:
    damage = against_character(command.damage, command.successes, command.resistance)
    sums = f"({command.damage} damage + {command.successes - 1} for extra Successes) × 10 − {command.resistance} Resistance"
    return Card(
        f"{damage:,} damage to the character",
        [sums if command.successes else "With no net Success, it misses."],
    )
