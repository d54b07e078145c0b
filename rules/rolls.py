"""A plain roll of everyday dice text, as a move."""

from dataclasses import dataclass

from rules.dice import Dice
from rules.errors import Refusal
from rules.expressions import Term, expression_odds, read_expression, roll_expression, written
from rules.odds import Odds
from rules.space.moves import Facts, Move, Result
from rules.space.situation import Situation


@dataclass(frozen=True, kw_only=True)
class Thrown(Result):
    """Each term, with its faces."""

    placeless = True
    terms: tuple[Term, ...]
    faces: tuple[tuple[int, ...], ...]
    reason: str | None = None

    @property
    def total(self) -> int:
        """Of every term."""
        return sum(term.value(faces) for term, faces in zip(self.terms, self.faces, strict=True))

    @property
    def facts(self) -> Facts:
        """The total, and the text as it was read."""
        return {"total": self.total, "text": written(self.terms)}


@dataclass(frozen=True)
class RollText(Move[tuple[Term, ...], Thrown]):
    """Roll text such as `3d6+2`. It needs no ship."""

    activity = None
    text: str
    reason: str | None = None

    def prepare(self, situation: Situation) -> tuple[Term, ...]:
        """The text's terms."""
        return read_expression(self.text)

    def carry_out(self, plan: tuple[Term, ...], situation: Situation, dice: Dice) -> Thrown:
        """Each term's dice, in order."""
        return Thrown(terms=plan, faces=tuple(roll_expression(plan, dice)), reason=self.reason)

    def chances(self, plan: tuple[Term, ...]) -> Odds[int]:
        """Of each total."""
        if (odds := expression_odds(plan)) is None:
            raise Refusal("There are too many results to list.")
        return odds
