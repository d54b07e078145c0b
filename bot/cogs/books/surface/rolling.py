"""Making one command's pool checks, in order, from entered symbols or the bot's dice."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction

from bot.cogs.books.surface import cards
from bot.cogs.books.surface.options import Extras, Symbols
from bot.cogs.books.surface.tables import row, sources, tables_of
from bot.engine.cards import Card, Field, roll_it
from bot.engine.shared_options import Previewable
from bot.engine.table import Table
from bot.play.crew import Hand, MissingSkill, Skill
from bot.play.ships import pin
from data.models.ship import Craft, Ship
from rules.modifiers import Modifier, applying
from rules.surface.pools import Net, Pool, Rolled, read_results
from rules.surface.tables import Weather

Who = Callable[[], Hand]  # asked only if the bot must roll, since entered symbols need no skill


def own_extras(command: Extras) -> tuple[Modifier, ...]:
    return applying(("given", command.boons), ("given", -command.banes))


def needing(found: Hand | None, skill: Skill, option: str) -> Who:
    def who() -> Hand:
        if found is None:
            raise MissingSkill(skill, option)
        return found

    return who


def passes(result: Net) -> bool:
    return result.passed


class Checks:
    """A command's checks, and the tables that it has read, so that its card can own up to stand-ins."""

    def __init__(self, table: Table, command: Symbols | None = None) -> None:
        self.table, self.tables = table, tables_of(table)
        self._entered = read_results(command.result) if command and command.result and table.writing else []
        self._cited: list[str] = []
        self.made: list[tuple[str, Rolled]] = []

    def cite(self, *tables: str) -> None:
        self._cited += tables

    def weather(self, text: str | None) -> tuple[str, Weather] | None:
        if not text:
            return None
        self.cite("weather")
        return row("kind of weather", text, self.tables.weather)

    def pool(self, difficulty: str, *extras: Modifier, dice: int | None = None) -> Pool:
        """A pool that has no skill dice yet."""
        self.cite("difficulty")
        count = self.tables.difficulty[difficulty] if dice is None else dice
        return Pool("", None, count, difficulty, extras)

    def make(self, name: str, who: Who, pool: Pool) -> Rolled:
        entered = self._entered[len(self.made)] if len(self.made) < len(self._entered) else None
        if entered is None:
            self.cite("dice")
            rolled = with_skill(who, pool).roll(self.tables.dice, self.table.dice)
        else:
            rolled = Rolled(pool, entered)
        self.made.append((name, rolled))
        return rolled

    @property
    def fields(self) -> list[Field]:
        return [cards.rolled_field(name, rolled) for name, rolled in self.made]

    def notes(self) -> list[str]:
        notes = sources(self.table, *self._cited)
        if unused := [symbols or "-" for symbols in self._entered[len(self.made) :] if symbols is not None]:
            notes.append(f"Entered but not used: {'; '.join(unused)}")
        return notes

    def preview(self, rows: list[tuple[str, Fraction]], pools: dict[str, Pool]) -> Card:
        """The first row is the headline."""
        if pools:
            self.cite("dice")
        return cards.preview_card(rows, pools, self.notes())

    def preview_one(self, who: Who, pool: Pool, goals: Mapping[str, Callable[[Net], object]]) -> Card:
        """One check's chance of each goal."""
        pool = with_skill(who, pool)
        odds = pool.odds(self.tables.dice)
        return self.preview([(goal, odds.chance(met)) for goal, met in goals.items()], {"Check": pool})


def offering(card: Card, command: Previewable, craft: Craft, **pinned: str | None) -> Card:
    """End a craft's preview with the button that rolls it."""
    if isinstance(craft, Ship):
        card.notes += cards.airframe_notes(craft)
    card.buttons.append(roll_it(command, craft, **{craft.kind: pin(craft)}, **pinned))
    return card


def with_skill(who: Who, pool: Pool) -> Pool:
    hand = who()
    return replace(pool, label=hand.label, skill=hand.level)
