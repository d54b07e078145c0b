from bot.cogs.crew.cards import stations
from bot.engine.cards import Card, Tone, section
from bot.engine.markup import bold, code, who
from bot.engine.table import Table
from bot.play import books
from bot.play.offers import next_steps
from bot.play.positions import position_text, state_lines
from bot.play.rights import waits_for
from data.models.ship import Ship
from rules.space.parts import Condition


def added(table: Table, ship: Ship) -> Card:
    lines = [
        f"Owned by {who(ship.owner)}, with stock fittings.",
        f"Give it a crew with {code('/crew add')}, or see it with {code('/ship show')}.",
    ]
    return Card(
        f"{ship.name} is registered", lines, [section("Position", *state_lines(table, ship))], Tone.GOOD
    )


def _marks(table: Table, ship: Ship) -> list[str]:
    marks = {
        "locked": ship.locked,
        "retired": ship.retired,
        "hidden": ship.hidden,
        "lost": ship.lost and table.audience.gm,
    }
    return [table.name_of(ship.owner), *(mark for mark, holds in marks.items() if holds)]


def line(table: Table, ship: Ship) -> str:
    conditions = [condition.label for condition in ship.every(Condition)]
    return f"{bold(ship.name)} ({', '.join(_marks(table, ship))})\n{', '.join([position_text(table, ship), *conditions])}"


def sheet(table: Table, ship: Ship) -> Card:
    if ship.stock:
        lines = [
            f"This server has no ship, so commands roll for this one and move nothing. Try {code('/ship add')}."
        ]
    else:
        lines = [f"Owner: {', '.join(_marks(table, ship))}", *state_lines(table, ship)]
    waiting, conditions = waits_for(table, ship), ship.every(Condition)
    remedies = [f"{condition.label.capitalize()}. {condition.remedy}" for condition in conditions]
    fields = [
        section("What next", waiting and f"It waits for {waiting}.", *remedies),
        stations(table, ship),
        *(field for book in books.in_use(table) for field in book.section(table, ship)),
    ]
    tone = Tone.POOR if waiting or any(condition.blocked for condition in conditions) else Tone.PLAIN
    return Card(ship.name, lines, fields, tone, buttons=[] if waiting else next_steps(table, ship))
