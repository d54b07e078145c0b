"""The windows that have been rolled, which all ships share."""

from bot.engine.table import Table
from data.models.astrogation import MOST_ROLLS, Window
from rules.astrogation.windows import Rolls


def _record(table: Table, system_id: str | None, toward_id: str) -> Window | None:
    found = table.documents.keyed(Window, f"{system_id} {toward_id}")
    return table.get(Window, found[-1].id) if found else None


def window_rolls(table: Table, system_id: str | None, toward_id: str) -> Rolls:
    record = _record(table, system_id, toward_id)
    return record.rolls if record else ()


def keep_roll(table: Table, system_id: str, toward_id: str, clock: float, distance_au: float) -> None:
    record = _record(table, system_id, toward_id) or table.add(Window(system=system_id, toward=toward_id))
    record.rolls = [*record.rolls, (clock, distance_au)][-MOST_ROLLS:]
    table.save(record)
