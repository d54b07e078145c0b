"""Taking a forgotten player's characters out of what the log and the queue say."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Any

from bot.engine.table import Table
from data.store import log

FORMER = "a former character"
_NAMING_OPTIONS = ("name", "rename", "character", "owner", "seller")


def unname(table: Table, names: Iterable[str]) -> None:
    for name in sorted(names, key=len, reverse=True):
        word = re.compile(rf"(?<![\w:.]){re.escape(name)}(?!\w|:\S)")  # so never part of a veil's key
        log.reword(table.rows, name, partial(_reword, name, word))
        for item in table.pending():
            table.save(item).story = word.sub(FORMER, item.story)
            if item.held and item.held.roll:
                item.held.roll.result = _relabelled(item.held.roll.result, f"{name}'s ")


def _reword(name: str, word: re.Pattern[str], entry: log.Entry) -> None:
    entry.story = word.sub(FORMER, entry.story)
    about_crew = entry.command.startswith("crew")
    for values in (entry.facts, entry.options):
        for key in _NAMING_OPTIONS:
            if values.get(key) == name and (about_crew or key != "name"):
                values[key] = FORMER


def _relabelled(stored: Any, whose: str) -> Any:
    """A held result names a character only in a skill's label, such as "Iri's Piloting"."""
    if isinstance(stored, dict):
        return {key: _relabelled(value, whose) for key, value in stored.items()}
    if isinstance(stored, list):
        return [_relabelled(value, whose) for value in stored]
    return stored.replace(whose, "") if isinstance(stored, str) else stored
