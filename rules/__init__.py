"""The games themselves: pure, typed, with no storage and no Discord."""

from rules.dice import Dice
from rules.errors import Refusal
from rules.modifiers import Modifier
from rules.odds import Odds

__all__ = ["Dice", "Modifier", "Odds", "Refusal"]
