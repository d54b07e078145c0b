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
    attack: Thrown
    defence: Thrown | None
    damage: tuple[int, ...]

    @property
    def hit(self) -> bool:
        return hits(self.attack.effect, self.defence.effect if self.defence else None)

    @property
    def docking_allowed(self) -> bool:
        return self.defence is None


def hits(attack_effect: int, defence_effect: int | None) -> bool:
    return attack_effect >= 0 if defence_effect is None else attack_effect > defence_effect


def damage_dice(thrust: float, attacker_tons: float, defender_tons: float) -> int:
    return max(1, math.floor(thrust) + math.trunc((exact(attacker_tons) - exact(defender_tons)) / 100))


def roll_blast(attack: Throw, defence: Throw | None, dice_of_damage: int, dice: Dice) -> Blast:
    blast = Blast(attack.roll(dice), defence.roll(dice) if defence else None, ())
    return Blast(blast.attack, blast.defence, dice.roll(dice_of_damage)) if blast.hit else blast


def hit_odds(attack: Throw, defence: Throw | None) -> Odds[bool]:
    against: Odds[int | None] = defence.odds().map(lambda effect: effect) if defence else Odds({None: 1})
    return attack.odds().then(lambda effect: against.map(lambda other: hits(effect, other)))
