"""A course's life: whose blackbox holds it, and how it is tested, improved, copied and certified."""

from typing import ClassVar, Literal, Self

from pydantic import Field

from rules.errors import Refusal
from rules.names import fold
from rules.space.worlds import MOST_WORMHOLES, Course, Id, Wormhole

Feeling = Literal["good", "bad"]


class KeptCourse(Course):
    """A course that is public, or else in one person's blackbox. Its methods change it in place."""

    NPC: ClassVar[str] = "npc"  # the owner of what is in an NPC's blackbox

    improved: bool = False  # since it was last flown
    feeling: Feeling | None = None
    owner: Id | None = None  # the person whose blackbox holds it
    character: Id | None = None  # and which of their characters, if any
    resale: bool = True
    copy_of: Id | None = None  # the certified course that it improves on
    barred: list[str] = Field(default_factory=list)  # refs of astrogators who can improve it no further

    def is_held_by(self, character: str, player: str | None) -> bool:
        """Whether it is in this character's blackbox. All of a player's characters hold what is the player's."""
        if self.character:
            return self.character == character
        return self.owner is not None and self.owner == player

    def require_owner(self, person: str | None, act: str, *, gm: bool) -> None:
        """A player may sell or remove only what is in their own blackbox. `act` is the verb for the refusal."""
        if not gm and (self.owner is None or self.owner != person):
            raise Refusal(f"Only a GM can {act} a course that is not in their own blackbox.")

    def require_resale(self, *, gm: bool) -> None:
        """A player may neither sell nor share a copy that came to them as not for resale."""
        if not (gm or self.resale):
            raise Refusal(f"Only a GM can pass on {self.name}, which is not for resale.")

    def require_other_holder(self, owner: str, character: str | None) -> None:
        """Refuse to copy it into the blackbox that it is in."""
        if owner == self.owner and character in (None, self.character):
            raise Refusal(f"{self.name} is already in that blackbox.")

    def mark_flown(self) -> None:
        """A flight shows its numbers, and lets it be improved again."""
        self.untested, self.improved, self.feeling = False, False, None

    def improve(self, difficulty: int, malf: int) -> None:
        """Its new numbers are unknown until it is next flown."""
        self.difficulty, self.malf = difficulty, malf
        self.untested, self.improved, self.feeling = True, True, None

    def give_feeling(self, feeling: Feeling | None = None) -> None:
        """A hunch about an untested course. The truthful one is good at difficulty 0 and Malf 14, or better."""
        if not self.untested:
            raise Refusal(f"{self.name} has been flown, so its numbers are known.")
        self.feeling = feeling or ("good" if self.difficulty >= 0 and self.malf >= 14 else "bad")

    def certify(self, improvement: Self | None = None) -> None:
        """Make it public and tested, with the numbers of any improved copy that the guild adopts."""
        if improvement:
            self.difficulty, self.malf = improvement.difficulty, improvement.malf
        self.mark_flown()
        self.certified = self.resale = True
        self.owner = self.character = self.copy_of = None

    def add_wormhole(self, wormhole: Wormhole) -> None:
        """Run it through one more wormhole, or change the one of that name."""
        chain = {fold(hole.name): hole for hole in (*self.wormholes, wormhole)}
        if len(chain) > MOST_WORMHOLES:
            raise Refusal(f"A course may pass through {MOST_WORMHOLES} wormholes.")
        self.wormholes = list(chain.values())

    def remove_wormhole(self, name: str) -> None:
        """Take a wormhole off it."""
        rest = [hole for hole in self.wormholes if fold(hole.name) != fold(name)]
        if rest == self.wormholes:
            raise Refusal(f"{self.name} does not pass through {name}. /course show lists its wormholes.")
        self.wormholes = rest
