"""Symbol dice: skill against difficulty, with Boon and Bane dice."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.dice import Dice
from rules.errors import Refusal
from rules.modifiers import Modifier
from rules.odds import Odds
from rules.surface.tables import DiceFaces

Die = Literal["skill", "difficulty", "boon", "bane"]
MOST_OF_A_KIND = 20


class Net(NamedTuple):
    """A roll's symbols, once they have cancelled."""

    successes: int  # less Failures; a Triumph or a Calamity counts here too
    advantages: int  # less Threats
    triumphs: int
    calamities: int

    @property
    def passed(self) -> bool:
        """One net Success passes."""
        return self.successes >= 1


def net(symbols: str) -> Net:
    """Cancel a string of the letters s f a t r c."""
    s, f, a, t, r, c = map(symbols.count, "sfatrc")
    return Net(s + r - f - c, a - t, r, c)


def read_results(text: str) -> list[str | None]:
    """One string of symbols a check. A blank between semicolons is left to the bot, and - is no symbols."""
    results: list[str | None] = []
    for part in unicodedata.normalize("NFKC", text).lower().split(";"):
        if bad := re.search(r"[^sfatrc\s,.\-–—0]", part):
            raise Refusal(
                f"“{bad[0]}” is not a symbol. Use s f a t r c for Success, Failure, Advantage, Threat, "
                "tRiumph and Calamity, with ; between checks."
            )
        results.append(re.sub("[^sfatrc]", "", part) if part.strip() else None)
    return results


@dataclass(frozen=True, slots=True)
class Pool:
    """The dice of one check."""

    label: str
    skill: int | None  # None when the symbols were rolled at the table
    difficulty: int
    difficulty_name: str
    extras: tuple[Modifier, ...] = ()  # Boon Dice above 0, and Bane Dice below

    @property
    def counts(self) -> dict[Die, int]:
        """How many of each kind are rolled."""
        boons = sum(value for _, value in self.extras if value > 0)
        banes = -sum(value for _, value in self.extras if value < 0)
        return {
            "skill": self.skill or 0,
            "difficulty": self.difficulty,
            "boon": min(boons, MOST_OF_A_KIND),
            "bane": min(banes, MOST_OF_A_KIND),
        }

    def plus(self, *extras: Modifier) -> "Pool":
        """With more Boon or Bane Dice."""
        return Pool(self.label, self.skill, self.difficulty, self.difficulty_name, self.extras + extras)

    def roll(self, faces: DiceFaces, dice: Dice) -> "Rolled":
        """Skill dice first, then difficulty, Boon and Bane."""
        shown = []
        for die, count in self.counts.items():
            sides: tuple[str, ...] = getattr(faces, die)
            shown += [(die, sides[face - 1]) for face in dice.roll(count, len(sides))]
        return Rolled(self, "".join(face for _, face in shown), tuple(shown))

    def odds(self, faces: DiceFaces, *, advantages: bool = False) -> Odds[Net]:
        """Over net Successes and either whether there is a Calamity or else net Advantages: never more than is read."""
        odds = Odds.certain(Net(0, 0, 0, 0))
        for die, count in self.counts.items():
            if count:
                odds = odds.combine(_several(getattr(faces, die), count, advantages), _sum)
        return odds


@dataclass(frozen=True, slots=True)
class Rolled:
    """A pool, and what it showed."""

    pool: Pool
    symbols: str
    dice: tuple[tuple[Die, str], ...] = ()  # empty if it was rolled at the table
    name: str = "Check"

    @property
    def net(self) -> Net:
        """What is left after cancelling."""
        return net(self.symbols)


def _sum(first: Net, second: Net) -> Net:
    return Net(first[0] + second[0], first[1] + second[1], 0, first[3] | second[3])


@lru_cache(maxsize=512)
def _several(faces: tuple[str, ...], count: int, advantages: bool) -> Odds[Net]:
    if count > 1:
        return _several(faces, count - 1, advantages).combine(_several(faces, 1, advantages), _sum)
    nets = map(net, faces)
    return Odds.among(
        Net(n.successes, n.advantages, 0, 0) if advantages else Net(n.successes, 0, 0, min(1, n.calamities))
        for n in nets
    )
