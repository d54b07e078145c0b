"""Taking a forgotten player's characters out of what the log and the queue say."""

import re
from collections.abc import Collection
from functools import partial
from typing import Any

from bot.engine.context import CommandContext
from data.store import log, pruning

FORMER = "a former character"
_NAMING_OPTIONS = ("name", "rename", "character", "owner", "seller")


def unname(ctx: CommandContext, names: Collection[str]) -> None:
    """Doing it twice is the same as once, even for a character called "former"."""
    if not names:
        return
    spelt = "|".join(map(re.escape, sorted({*names, FORMER}, key=len, reverse=True)))
    word = re.compile(rf"(?<![\w:.])(?:{spelt})(?!\w|:\S)")  # so never part of a veil's key
    pruning.reword(ctx.rows, names, partial(_reword, names, word))
    for item in ctx.pending():
        ctx.save(item).story = word.sub(FORMER, item.story)
        if item.held and item.held.roll:
            item.held.roll.result = _relabelled(item.held.roll.result, re.compile(f"(?:{spelt})'s "))


def _reword(names: Collection[str], word: re.Pattern[str], entry: log.Entry) -> None:
    entry.story = word.sub(FORMER, entry.story)
    entry.told = {key: word.sub(FORMER, line) for key, line in entry.told.items()}
    about_crew = entry.command.startswith("crew")
    for values in (entry.facts, entry.options):
        for key in _NAMING_OPTIONS:
            if isinstance(value := values.get(key), str) and value in names and (about_crew or key != "name"):
                values[key] = FORMER


def _relabelled(stored: Any, whose: re.Pattern[str]) -> Any:
    """A held result names a character only in a skill's label, such as "Iri's Piloting"."""
    if isinstance(stored, dict):
        return {key: _relabelled(value, whose) for key, value in stored.items()}
    if isinstance(stored, list):
        return [_relabelled(value, whose) for value in stored]
    return whose.sub("", stored) if isinstance(stored, str) else stored
