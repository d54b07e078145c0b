"""A player's saved rolls. They are kept with the person, outside the log, so undo leaves them alone."""

from bot.engine.context import CommandContext
from data.models.campaign import MOST_SAVED_ROLLS
from data.store import servers
from rules.errors import Refusal
from rules.expressions.reading import read_text
from rules.names import fold


def rolls_of(ctx: CommandContext) -> dict[str, str]:
    return ctx.person.rolls if ctx.person else {}


def saved_name(ctx: CommandContext, typed: str) -> str | None:
    return next((name for name in rolls_of(ctx) if fold(name) == fold(typed)), None)


def require_room(ctx: CommandContext, name: str) -> None:
    if _is_dice(name):
        raise Refusal(f"“{name}” reads as dice, so it cannot be a name. Start it with a word, such as Laser.")
    if len(rolls_of(ctx)) >= MOST_SAVED_ROLLS and not saved_name(ctx, name):
        raise Refusal(f"You can save {MOST_SAVED_ROLLS} rolls. Remove one with /roll text: remove:true.")


def _is_dice(text: str) -> bool:
    try:
        read_text(text)
    except Refusal:
        return False
    return True


def keep(ctx: CommandContext, name: str, text: str) -> None:
    _store(ctx, _without(ctx, name) | {name: text})


def remove(ctx: CommandContext, name: str) -> None:
    _store(ctx, _without(ctx, name))


def _without(ctx: CommandContext, name: str) -> dict[str, str]:
    return {other: text for other, text in rolls_of(ctx).items() if fold(other) != fold(name)}


def _store(ctx: CommandContext, rolls: dict[str, str]) -> None:
    assert ctx.person is not None
    ctx.person = ctx.person.model_copy(update={"rolls": rolls})
    servers.put(ctx.rows, ctx.person)
