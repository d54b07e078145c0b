"""The drive as a weapon."""

import math
from dataclasses import dataclass

from rules.burns.checks import DIFFICULTIES, Throw, Thrown
from rules.dice import Dice
from rules.exact import exact
from rules.odds import Odds

ATTACKER_TARGET, DEFENDER_TARGET = DIFFICULTIES["very difficult"], DIFFICULTIES["average"]


@dataclass(frozen=True, slots=True)
class Blast:
    """The rolls of one attack. A miss has no damage dice."""

    attack: Thrown
    defence: Thrown | None
    damage: tuple[int, ...]

    @property
    def hit(self) -> bool:
        """Whether the plasma struck."""
        return bool(self.damage)

    @property
    def docking_allowed(self) -> bool:
        """Evading rules it out, whoever wins."""
        return self.defence is None


@dataclass(frozen=True, slots=True)
class Duel:
    """An attack before its dice. `defence` is None if the target holds its course."""

    attack: Throw
    defence: Throw | None
    damage_dice: int
    must_pass: bool = True  # False lets the better of two failures hit

    def hits(self, attack_effect: int, defence_effect: int | None) -> bool:
        """A tie misses."""
        if defence_effect is None:
            return attack_effect >= 0
        return attack_effect > defence_effect and (attack_effect >= 0 or not self.must_pass)

    def roll(self, dice: Dice) -> Blast:
        """Attacker, defender, damage."""
        attack, defence = self.attack.roll(dice), self.defence.roll(dice) if self.defence else None
        hit = self.hits(attack.effect, defence.effect if defence else None)
        return Blast(attack, defence, dice.roll(self.damage_dice) if hit else ())

    def odds(self) -> Odds[bool]:
        """Of a hit."""
        if self.defence is None:
            return self.attack.odds().map(lambda effect: self.hits(effect, None))
        return self.attack.odds().combine(self.defence.odds(), self.hits)


def damage_dice(thrust: float, attacker_tons: float, defender_tons: float) -> int:
    """1D a point of Thrust, and 1D more or less for each whole 100 tons of difference."""
    return max(1, math.floor(thrust) + math.trunc((exact(attacker_tons) - exact(defender_tons)) / 100))
