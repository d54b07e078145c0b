"""A player's saved rolls. They are kept with the person, outside the log, so undo leaves them alone."""

from bot.engine.table import Table
from data.models.campaign import MOST_SAVED_ROLLS
from data.store import servers
from rules.errors import Refusal
from rules.expressions.reading import read_text
from rules.names import fold


def rolls_of(table: Table) -> dict[str, str]:
    return table.person.rolls if table.person else {}


def saved_name(table: Table, typed: str) -> str | None:
    return next((name for name in rolls_of(table) if fold(name) == fold(typed)), None)


def require_room(table: Table, name: str) -> None:
    if _is_dice(name):
        raise Refusal(f"“{name}” reads as dice, so it cannot be a name. Start it with a word, such as Laser.")
    if len(rolls_of(table)) >= MOST_SAVED_ROLLS and not saved_name(table, name):
        raise Refusal(f"You can save {MOST_SAVED_ROLLS} rolls. Remove one with /roll text: remove:true.")


def _is_dice(text: str) -> bool:
    try:
        read_text(text)
    except Refusal:
        return False
    return True


def keep(table: Table, name: str, text: str) -> None:
    _store(table, _without(table, name) | {name: text})


def remove(table: Table, name: str) -> None:
    _store(table, _without(table, name))


def _without(table: Table, name: str) -> dict[str, str]:
    return {other: text for other, text in rolls_of(table).items() if fold(other) != fold(name)}


def _store(table: Table, rolls: dict[str, str]) -> None:
    assert table.person is not None
    table.person = table.person.model_copy(update={"rolls": rolls})
    servers.put(table.rows, table.person)
