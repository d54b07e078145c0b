"""Where each ship is and what is due, by date. It reads the documents as they are, and never the log."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.cogs.voyage.cards import bound_for
from bot.cogs.voyage.planning import Rehearsal
from bot.engine.cards import Card, marked, paged
from bot.engine.commands import look_up
from bot.engine.markup import bold
from bot.engine.shared_options import Paged, Shared
from bot.engine.table import Table
from bot.play.crew import crew_of
from bot.play.events import campaign_date, scheduled, trigger_text
from bot.play.positions import position_text, state_marks
from bot.play.rights import waits_for
from bot.play.voyages import voyage_of
from data.models.events import Event
from data.models.ship import Ship


class Timeline(Paged, Shared):
    """Where each ship is, and what is due, by date"""

    verb = "timeline"


class Row(NamedTuple):
    clock: float | None  # None for an event that waits for an arrival
    what: Ship | Event | str  # only those on the page are put into words


@look_up
def timeline(table: Table, command: Timeline) -> Card:
    rows = [row for ship in table.all(Ship) if not ship.retired for row in _rows(table, ship)]
    rows += [Row(event.clock, event) for event in scheduled(table) if table.sees(event)]
    rows.sort(key=lambda row: (row.clock is None, row.clock or 0))
    title = f"Timeline: {table.date(campaign_date(table))}"
    return paged(title, rows, lambda row: _line(table, row), command, "No ship yet. Add one with /ship add.")


def _rows(table: Table, ship: Ship) -> Iterator[Row]:
    clock = ship.state.clock
    yield Row(clock, ship)
    if (bound := voyage_of(table, ship)) and not waits_for(table, ship):
        plan = Rehearsal(table, ship, bound[0]).run()
        if not plan.obstacle:
            yield Row(
                clock + plan.hours, f"{ship.name} ends its voyage {bound_for(*bound)}, if all goes well"
            )
    carriers = [
        (ship.name, ship.state.parts),
        *((aboard.name, aboard.parts) for aboard in crew_of(table, ship)),
    ]
    for name, parts in carriers:
        for part in parts.values():
            yield from (Row(when, f"{name} {what}") for when, what in part.due(clock))


def _line(table: Table, row: Row) -> str:
    when, what = "On arrival" if row.clock is None else table.date(row.clock), row.what
    if isinstance(what, Event):
        what = f"Event: {what.name}, {trigger_text(table, what)}"
    elif isinstance(what, Ship):
        waiting = waits_for(table, what)
        marks = [
            *state_marks(what),
            *marked(hidden=what.hidden),
            *([f"waits for {waiting}"] if waiting else []),
        ]
        what = f"{what.name}: {', '.join([position_text(table, what), *marks])}"
    return f"{bold(when)}\n{what}"
