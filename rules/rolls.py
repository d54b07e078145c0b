"""A plain roll of everyday dice text, as a move."""

from dataclasses import dataclass

from rules.dice import Dice
from rules.expressions.counting import odds_of
from rules.expressions.reading import Reading, read_text
from rules.expressions.terms import Expression, Throw
from rules.odds import Odds
from rules.space.moves import Facts, Move, Result
from rules.space.situation import Situation


@dataclass(frozen=True, kw_only=True)
class Thrown(Result):
    """The text as it was read, and every face in the order that it was rolled."""

    placeless = True
    text: str
    faces: tuple[int, ...]
    reason: str | None = None

    @property
    def expression(self) -> Expression:
        """What was rolled."""
        return read_text(self.text).expression

    @property
    def throws(self) -> list[Throw]:
        """One for each repeat."""
        return self.expression.roll(Dice(self.faces))

    @property
    def total(self) -> int:
        """Of every repeat."""
        return sum(throw.total for throw in self.throws)

    @property
    def facts(self) -> Facts:
        """The total and the text. Repeats add their own totals, and a target adds itself."""
        facts: Facts = {"total": self.total, "text": self.text}
        if self.expression.repeats > 1:
            facts["totals"] = " ".join(str(throw.total) for throw in self.throws)
        if against := self.expression.against:
            facts["target"] = against.number
        return facts


@dataclass(frozen=True)
class RollText(Move[Reading, Thrown]):
    """Roll text such as `3d6+2` or `4d6kh3 for Strength`. It needs no ship."""

    activity = None
    text: str
    reason: str | None = None

    def prepare(self, situation: Situation) -> Reading:
        """The text's dice and words."""
        return read_text(self.text)

    def carry_out(self, plan: Reading, situation: Situation, dice: Dice) -> Thrown:
        """From left to right. Words after the dice join the reason."""
        start = len(dice.tape)
        plan.expression.roll(dice)
        reason = ", ".join(filter(None, [self.reason, plan.words]))
        return Thrown(text=str(plan.expression), faces=tuple(dice.tape[start:]), reason=reason or None)

    def chances(self, plan: Reading) -> Odds[int]:
        """Of each total of one repeat."""
        return odds_of(plan.expression)
