"""The question that comes before whatever cannot be undone. A confirmation does what it said, or asks again."""

import hashlib

import orjson

from bot.engine.cards import Button, Card, Tone
from bot.engine.context import CommandContext
from bot.engine.shared_options import Confirmed
from data.models.campaign import Person


def ask_first(command: Confirmed, title: str, *lines: str, at_stake: object) -> Card | None:
    """The question, or None if its button has been pressed and nothing has changed since it was asked.

    `at_stake` is any JSON that differs whenever the command would destroy something else.
    """
    terms = hashlib.blake2s(orjson.dumps([title, lines, at_stake]), digest_size=6).hexdigest()
    if command.confirm and command.terms == terms:
        return None
    button = Button(
        f"Confirm {command.verb.split()[-1]}",
        command.verb,
        command.payload() | {"confirm": True, "terms": terms},
        style="danger",
    )
    again = ["Things have changed since you were asked, so nothing was done."] if command.confirm else []
    return Card(
        title,
        [*again, *lines, "This cannot be undone. To keep things as they are, ignore this message."],
        tone=Tone.BAD,
        buttons=[button],
    )


def whole_campaign(ctx: CommandContext) -> object:
    """An `at_stake` that follows every change: each is in the log, but for those to people's own records."""
    return ctx.opening.newest, sorted(ctx.rows.everything(Person.kind))
