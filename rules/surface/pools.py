"""Symbol dice: skill against difficulty, with Boon and Bane dice."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from rules.dice import Dice
from rules.errors import Refusal
from rules.modifiers import Modifier
from rules.odds import Odds
from rules.surface.tables import DiceFaces

Die = Literal["skill", "difficulty", "boon", "bane"]
MOST_OF_A_KIND = 20
MOST_ON_A_FACE = 4  # symbols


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
        return replace(self, extras=self.extras + extras)

    def roll(self, faces: DiceFaces, dice: Dice) -> "Rolled":
        """Skill dice first, then difficulty, Boon and Bane."""
        shown = []
        for die, count in self.counts.items():
            sides: tuple[str, ...] = getattr(faces, die)
            shown += [(die, sides[face - 1]) for face in dice.roll(count, len(sides))]
        return Rolled(self, "".join(face for _, face in shown), tuple(shown))

    def odds(self, faces: DiceFaces) -> Odds[Net]:
        """Over net Successes, and whether there is a Calamity."""
        dice = tuple(sides for sides, count in self._dice(faces) for _ in range(count))
        return _successes_and_calamity(dice).map(lambda total: Net(total[0], 0, 0, total[1]))

    def advantage_odds(self, faces: DiceFaces) -> Odds[Net]:
        """Over whether it passes, which is given as one Success, and its net Advantages, from 0 to `MOST_OF_A_KIND`.

        Each number of Advantages has one long integer, whose digits are the ways to roll each number of Successes.
        A die is then added by shifting whole rows, which is many times quicker than a result at a time.
        """
        dice = self._dice(faces)
        bits = math.prod(len(sides) ** count for sides, count in dice).bit_length() + 1  # of a digit
        rows, lowest = {0: 1}, 0  # the Successes of the first digit
        swing = MOST_ON_A_FACE * sum(count for _, count in dice)  # the most that the dice to come can change
        for sides, count in dice:
            shown = Counter(net(face)[:2] for face in sides)
            least = min(successes for successes, _ in shown)
            lowest += least * count
            for _ in range(count):
                after: defaultdict[int, int] = defaultdict(int)
                swing -= MOST_ON_A_FACE
                for had, row in rows.items():
                    times = {ways: row * ways for ways in set(shown.values())}
                    for (successes, advantages), ways in shown.items():
                        now = min(max(had + advantages, -swing), MOST_OF_A_KIND + swing)
                        after[now] += times[ways] << ((successes - least) * bits)
                rows = after
        weights, nines = {}, (1 << bits) - 1  # the remainder by this is the sum of the digits
        for advantages, row in rows.items():
            passes = (row >> (max(0, 1 - lowest) * bits)) % nines
            weights[Net(1, advantages, 0, 0)] = passes
            weights[Net(0, advantages, 0, 0)] = row % nines - passes
        return Odds({result: ways for result, ways in weights.items() if ways})

    def _dice(self, faces: DiceFaces) -> list[tuple[tuple[str, ...], int]]:
        """Each kind's faces and number. Boon Dice come last, since an entry tries every number of them."""
        kinds = sorted(self.counts.items(), key=lambda kind: kind[0] == "boon")
        return [(getattr(faces, die), count) for die, count in kinds if count]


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


@lru_cache(maxsize=256)
def _successes_and_calamity(dice: tuple[tuple[str, ...], ...]) -> Odds[tuple[int, bool]]:
    """The odds of several dice together. Pools that begin with the same dice share the work."""
    if not dice:
        return Odds.certain((0, False))
    last = Odds.among((net(face).successes, "c" in face) for face in dice[-1])
    return _successes_and_calamity(dice[:-1]).combine(last, lambda a, b: (a[0] + b[0], a[1] or b[1]))


@lru_cache(maxsize=64)
def chance_by_level(difficulty_dice: int, faces: DiceFaces) -> Callable[[int], Fraction]:
    """That a level passes a plain check of this difficulty. The same dice give the same function."""

    @cache
    def chance(level: int) -> Fraction:
        return Pool("", level, difficulty_dice, "").odds(faces).chance(lambda net: net.passed)

    return chance
