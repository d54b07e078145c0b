"""Whether a craft obeys this person, and is free to do what is asked."""

from typing import TypeVar

from bot.engine.table import Table
from bot.play.crew import crew_of
from data.models.ship import Craft
from rules.errors import Refusal
from rules.house import TableRules

C = TypeVar("C", bound=Craft)


def is_theirs(table: Table, craft: Craft) -> bool:
    """Whether the person acting owns or crews it."""
    me = table.me
    return me is not None and (craft.owner == me or any(c.owner == me for c in crew_of(table, craft)))


def require_owner(table: Table, craft: Craft) -> None:
    if not table.gm and (craft.owner is None or craft.owner != table.me):
        raise Refusal(
            f"{craft.name} belongs to {table.name_of(craft.owner)}. Only they or a GM can change it."
        )


def is_locked(table: Table, craft: Craft) -> bool:
    """By its owner, or by having a crew where the house rule says so."""
    return craft.locked or (table.rules(TableRules).ships == "crew" and bool(crew_of(table, craft)))


def require_obeys(table: Table, craft: Craft) -> None:
    if not table.gm and is_locked(table, craft) and not is_theirs(table, craft):
        why = "is locked" if craft.locked else "has a crew"
        raise Refusal(f"{craft.name} {why}: it obeys {table.name_of(craft.owner)}, its crew and GMs.")


def waits_for(table: Table, craft: Craft) -> str | None:
    """What holds the craft up, in words that anyone may read."""
    reasons = {
        "secret": "the GM to reveal a secret roll",
        "mishap": "the GM's ruling on a mishap",
        "prompt": "an answer from a crew",
        "call": "its crew to press Roll",
        "halt": "the GM to release it",
    }
    return next((reasons.get(p.sort, "the GM") for p in table.pending() if craft.ref in p.blocks), None)


def require_idle(table: Table, craft: Craft) -> None:
    if craft.retired:
        raise Refusal(
            f"{craft.name} is retired. Its owner can bring it back with /ship retire retired:false."
        )
    if reason := waits_for(table, craft):
        raise Refusal(f"{craft.name} is waiting for {reason}. A GM can settle it in /gm queue.")


def ready(table: Table, craft: C) -> C:
    """It obeys this person, and waits for nobody. Whether a move is legal is for the move to say."""
    require_obeys(table, craft)
    require_idle(table, craft)
    return craft
