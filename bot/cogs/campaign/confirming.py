"""The question that comes before whatever cannot be undone."""

from bot.engine.cards import Button, Card, Tone
from bot.engine.shared_options import Confirmed


def confirm(command: Confirmed, title: str, *lines: str) -> Card:
    button = Button(
        f"Confirm {command.verb.split()[-1]}",
        command.verb,
        command.payload() | {"confirm": True},
        style="danger",
    )
    return Card(
        title,
        [*lines, "This cannot be undone. To keep things as they are, ignore this message."],
        tone=Tone.BAD,
        buttons=[button],
    )
