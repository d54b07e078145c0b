"""The one source of chance: faces entered from the table first, then a random generator."""

import random
import re
import unicodedata
from collections.abc import Iterable

from rules.errors import Refusal

MOST_ENTERED = 200
_ENTROPY = random.SystemRandom()
_WORD = re.compile(r"[^\s,;、،]+")


def read_faces(text: str) -> list[int]:
    """Read faces split by spaces or commas, in a phone's punctuation too."""
    words = _WORD.findall(unicodedata.normalize("NFKC", text).rstrip(". "))
    if bad := [word for word in words if not word.isdecimal() or len(word) > 4]:
        raise Refusal(f"“{bad[0][:20]}” is not a die face. Give each face as a number, like dice:3 3 4.")
    if len(words) > MOST_ENTERED:
        raise Refusal(f"That is {len(words)} dice. One command takes at most {MOST_ENTERED}.")
    return [int(word) for word in words]


class Dice:
    """One command's dice. `source` defaults to the operating system's entropy."""

    def __init__(self, entered: Iterable[int] = (), source: random.Random | None = None) -> None:
        self._entered = tuple(entered)
        self._taken = 0
        self.tape: list[int] = []  # every face so far, entered or not
        self._source = source or _ENTROPY

    @property
    def used(self) -> tuple[int, ...]:
        """The entered faces that have been rolled so far."""
        return self._entered[: self._taken]

    @property
    def unused(self) -> tuple[int, ...]:
        """The entered faces that are still waiting."""
        return self._entered[self._taken :]

    def die(self, sides: int = 6, lowest: int = 1) -> int:
        """One die's face. An entered face that it lacks is refused."""
        if self._taken == len(self._entered):
            face = lowest + self._source.randrange(sides)
        else:
            self._check(self._taken, sides, lowest)
            face = self._entered[self._taken]
            self._taken += 1
        self.tape.append(face)
        return face

    def percentile(self) -> int:
        """1 to 100. Entered as 00, it is 100."""
        if self.unused[:1] == (0,):
            self._entered = (*self.used, 100, *self.unused[1:])
        return self.die(100)

    def roll(self, count: int, sides: int = 6) -> tuple[int, ...]:
        """The faces of several dice of one kind."""
        return tuple([self.die(sides) for _ in range(count)])

    def discard(self) -> None:
        """Forget the entered faces, used or not, and roll the rest."""
        self._entered, self._taken = (), 0

    def require_all(self, sides: int) -> None:
        """Check every entered face now, where a later refusal would betray a hidden number."""
        for index in range(len(self._entered)):
            self._check(index, sides, 1)

    def _check(self, index: int, sides: int, lowest: int) -> None:
        face, highest = self._entered[index], lowest + sides - 1
        if not lowest <= face <= highest:
            raise Refusal(
                f"Entered die {index + 1} is a d{sides}, which shows {lowest} to {highest}, not {face}. "
                "Give each face on its own, like dice:3 3 4."
            )
