"""`say:`, a line in character that goes on an action's card and into its story."""

from dataclasses import replace

from bot.engine.cards import Card
from bot.engine.context import CommandContext
from bot.engine.markup import italic, only_for
from bot.engine.outcome import Drawing, Outcome
from bot.engine.reading import draw
from bot.engine.shortening import as_lines


def with_speech(outcome: Outcome, words: str) -> Outcome:
    line, story = italic(f"“{words}”"), outcome.story

    def spoken(card: Card) -> Card:
        card = as_lines(card)
        return replace(card, lines=[*card.lines, line])

    def on(shown: Card | Drawing) -> Card | Drawing:
        return spoken(shown) if isinstance(shown, Card) else lambda reader: spoken(shown(reader))

    def told(reader: CommandContext) -> str:
        if not isinstance(story, str):
            return f"{story(reader)} {line}"
        card = draw(reader, outcome.card)
        return only_for(card.veils, f"{card.summary or card.title} {line}") if card else ""

    heard = only_for(outcome.notice.veils, line) if isinstance(outcome.notice, Card) else line
    worded = f"{story} {heard}" if isinstance(story, str) and story else told
    return replace(outcome, card=on(outcome.card), notice=outcome.notice and on(outcome.notice), story=worded)
