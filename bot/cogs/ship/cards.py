from bot.cogs.crew.cards import station_lines
from bot.engine.cards import Button, Card, Field, Tone, section
from bot.engine.context import CommandContext
from bot.engine.markup import bold, code, who
from bot.play import books
from bot.play.calls import roll_buttons
from bot.play.holds import cargo_lines, purse_lines
from bot.play.offers import next_steps, stranded_lines
from bot.play.positions import position_text, state_lines, state_marks
from bot.play.rights import waits_for
from data.models.ship import Ship
from data.store.view import tag
from rules.house import TableRules


def _marks(ctx: CommandContext, ship: Ship) -> list[str]:
    marks = {
        "locked": ship.locked,
        "retired": ship.retired,
        "hidden": ship.hidden,
        "lost": ship.lost and ctx.audience.gm,
    }
    return [ctx.name_of(ship.owner), *(mark for mark, holds in marks.items() if holds)]


def in_use(ctx: CommandContext, ship: Ship) -> Card:
    return Card(f"{ship.name} is now this channel's ship", [position_text(ctx, ship)])


def line(ctx: CommandContext, ship: Ship) -> str:
    state = ", ".join([position_text(ctx, ship), *state_marks(ship)])
    return f"{bold(ship.name)} ({', '.join(_marks(ctx, ship))})\n{state}"


def sheet(ctx: CommandContext, ship: Ship, *, with_stock: bool = False) -> Card:
    if ship.stock:
        lines = [
            f"This campaign has no ship, so commands roll for this one and move nothing. Try {code('/ship add')}."
        ]
    else:
        lines = [f"Owner: {', '.join(_marks(ctx, ship))}", *state_lines(ctx, ship)]
        lines.append(" · ".join([*purse_lines(ship), *cargo_lines(ship)]))
    waiting, conditions = waits_for(ctx, ship), ship.state.conditions
    remedies = [f"{condition.label.capitalize()}. {condition.remedy}" for condition in conditions]
    remedies += stranded_lines(buttons := next_steps(ctx, ship))
    fields = [
        section("What next", waiting and f"It waits for {waiting}.", *remedies),
        section("Crew", *station_lines(ctx, ship)),
    ]
    fields += [field for book in books.in_use(ctx) for field in book.section(ctx, ship)]
    fields += _fittings(ctx, ship, with_stock)
    tone = Tone.POOR if waiting or any(condition.blocked for condition in conditions) else Tone.PLAIN
    return Card(ship.name, lines, fields, tone, buttons=roll_buttons(ctx, ship) or buttons)


def added(ctx: CommandContext, ship: Ship) -> Card:
    until = "it has a crew" if ctx.rules(TableRules).ships == "crew" else "it is locked"
    fitted = any(ship.state.has(kind) for kind in books.catalog_of(ctx).fittings)
    fittings = "its class's" if fitted else "stock"
    lines = [
        f"Owned by {who(ship.owner)}, with {fittings} fittings.",
        f"Anyone may fly it until {until}.",
        f"Give it a crew with {code('/crew add')}.",
        *state_lines(ctx, ship),
    ]
    lock = Button("Lock", "ship lock", {"ship": tag(ship)})
    return Card(f"{ship.name} is registered", lines, tone=Tone.GOOD, buttons=[lock])


def _fittings(ctx: CommandContext, ship: Ship, with_stock: bool) -> list[Field]:
    """Its own, whichever book they are of. The stock ones in play share a line, apart from what use has changed."""
    in_play = {kind for book in books.in_use(ctx) for kind in book.fittings}
    new, fields, stock = Ship(id=ship.id, name=ship.name), [], []
    for kind, shown in books.catalog_of(ctx).fittings.items():
        if ship.state.has(kind) or (with_stock and kind in in_play):
            fields.append(shown(ship))
        elif kind in in_play:
            (name, now), as_new = shown(ship), shown(new).text.splitlines()
            if changed := [line for line in now.splitlines() if line not in as_new]:
                fields.append(section(name, *changed))
            else:
                stock.append(kind.key)
    return [*fields, section("Stock, as new", ", ".join(stock).capitalize())]
