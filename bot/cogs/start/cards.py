"""What the whole server reads."""

from dataclasses import replace

from bot.engine.cards import Card, Tone
from bot.engine.context import CommandContext
from bot.engine.markup import code
from bot.play import books
from bot.play.games import EVERY_GAME, JOIN, START, TITLES


def welcome() -> Card:
    lines = [
        "It runs space travel for GURPS, Traveller, percentile games and Void Drifters.",
        f"A GM, who has Manage Server, can press below or type {code('/gm start')} where you play.",
        f"Anyone can try {code('/help')}.",
    ]
    return Card("Astrogator is aboard", lines, buttons=[replace(START)])


def invitation(ctx: CommandContext, game: str) -> Card:
    title = "A campaign begins" if game == EVERY_GAME else f"A {TITLES.get(game, game)} campaign begins"
    lines = [
        "Each player: press Join, to name your character and take a station.",
        f"Books: {', '.join(book.title for book in books.in_use(ctx)) or 'none'}.",
    ]
    return Card(title, lines, tone=Tone.GOOD, buttons=[replace(JOIN)], summary=f"{title}.")
