"""Making one command's pool checks, in order, from entered symbols or the bot's dice."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from bot.cogs.surface import cards
from bot.cogs.surface.options import Extras, Symbols
from bot.cogs.surface.tables import sources, tables_of
from bot.core.cards import Card, Field
from bot.core.crew import Hand, MissingSkill, Skill
from bot.core.table import Table
from rules.modifiers import Modifier, applying
from rules.surface.pools import Pool, Rolled, read_results

Who = Callable[[], Hand]  # asked only if the bot must roll, since entered symbols need no skill


def own_extras(command: Extras) -> tuple[Modifier, ...]:
    return applying(("given", command.boons), ("given", -command.banes))


def needing(found: Hand | None, skill: Skill, option: str) -> Who:
    def who() -> Hand:
        if found is None:
            raise MissingSkill(skill, option)
        return found

    return who


class Checks:
    def __init__(self, table: Table, command: Symbols) -> None:
        self._table, self.tables = table, tables_of(table)
        self._entered = read_results(command.result) if command.result and table.writing else []
        self.made: list[tuple[str, Rolled]] = []

    def pool(self, difficulty: str, *extras: Modifier, dice: int | None = None) -> Pool:
        """A pool that has no skill dice yet."""
        return Pool(
            "", None, self.tables.difficulty[difficulty] if dice is None else dice, difficulty, extras
        )

    def make(self, name: str, who: Who, pool: Pool) -> Rolled:
        entered = self._entered[len(self.made)] if len(self.made) < len(self._entered) else None
        rolled = (
            with_skill(who, pool).roll(self.tables.dice, self._table.dice)
            if entered is None
            else Rolled(pool, entered)
        )
        self.made.append((name, rolled))
        return rolled

    @property
    def fields(self) -> list[Field]:
        return [cards.rolled_field(name, rolled) for name, rolled in self.made]

    def notes(self, *tables: str) -> list[str]:
        unused = [symbols or "-" for symbols in self._entered[len(self.made) :] if symbols is not None]
        rolled = ["dice"] * any(rolled.dice for _, rolled in self.made)
        return sources(self._table, *rolled, *tables) + [f"Entered but not used: {'; '.join(unused)}"] * bool(
            unused
        )

    def chance(self, who: Who, pool: Pool) -> Fraction:
        return with_skill(who, pool).odds(self.tables.dice).chance(lambda result: result.passed)

    def preview(self, rows: list[tuple[str, Fraction]], pools: dict[str, Pool], *tables: str) -> Card:
        """The first row is the headline."""
        return cards.preview_card(rows, pools, sources(self._table, "dice", *tables))


def with_skill(who: Who, pool: Pool) -> Pool:
    hand = who()
    return replace(pool, label=hand.label, skill=hand.level)
