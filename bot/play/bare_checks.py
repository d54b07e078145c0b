"""What the four books' bare checks share, the GM's hidden modifier above all."""

from typing import NamedTuple

from bot.engine.cards import Card, Field, Tone
from bot.engine.markup import GM_ONLY, veil
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.crew import Hand
from data.models.pending import Facts
from rules.errors import Refusal
from rules.modifiers import Modifier, applying


class Attempt(NamedTuple):
    hand: Hand | None
    reason: str | None
    modifiers: tuple[Modifier, ...]  # those that the player knows of

    @property
    def skill(self) -> Hand:
        if self.hand is None:
            raise Refusal(
                "Give the level with skill:, or name a skill on your character's sheet with sheet:."
            )
        return self.hand

    def titled(self, text: str) -> str:
        return f"{self.reason}: {text}" if self.reason else text[:1].upper() + text[1:]


def hidden(table: Table) -> tuple[Modifier, ...]:
    return applying(("hidden modifier", table.hidden_modifier))


def checked(
    table: Table, attempt: Attempt, success: bool, verdict: str, fields: list[Field], facts: Facts, dice: str
) -> Outcome:
    """Under a hidden modifier, players learn their dice and whether they passed, and no more."""
    plain = "success" if success else "failure"
    concealed = table.hidden_modifier is not None
    if concealed:
        verdict = veil(GM_ONLY, verdict, plain)
        fields = [Field(veil(GM_ONLY, name), veil(GM_ONLY, text)) for name, text in fields]
    covered = [veil(GM_ONLY, "", f"{dice} The GM keeps a modifier hidden.".strip())] * concealed
    title = f"{attempt.reason or 'Check'}: {verdict}"
    return Outcome(Card(title, covered, fields, Tone.GOOD if success else Tone.POOR), facts)
