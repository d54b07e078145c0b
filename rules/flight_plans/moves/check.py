"""A bare percentile test."""

from dataclasses import dataclass

from rules.dice import Dice
from rules.flight_plans.house import FlightRules
from rules.flight_plans.percentile import Trial, Verdict, hindrances, roll_d100
from rules.odds import Odds
from rules.space.checks import Attempt, Checked
from rules.space.moves import Facts, Move
from rules.space.situation import Situation


@dataclass(frozen=True, kw_only=True)
class PercentileChecked(Checked):
    """The test and its roll."""

    trial: Trial
    roll: int

    @property
    def facts(self) -> Facts:
        """As a maneuver's."""
        return self.trial.facts(self.roll)


@dataclass(frozen=True)
class PercentileCheck(Move[Trial, PercentileChecked]):
    """Roll d100 at or under a skill, less a Threshold."""

    activity = None
    attempt: Attempt
    threshold: int = 0

    def prepare(self, situation: Situation) -> Trial:
        """It needs a skill."""
        hand = self.attempt.skill
        modifiers = (*self.attempt.modifiers, *hindrances(hand), *self.attempt.hidden)
        cap = situation.rules(FlightRules).modifier_cap
        return Trial(hand.label, hand.level, self.threshold, modifiers, cap)

    def carry_out(self, plan: Trial, situation: Situation, dice: Dice) -> PercentileChecked:
        """It changes nothing."""
        roll = roll_d100(dice)
        return PercentileChecked(
            reason=self.attempt.reason,
            success=plan.score(roll).success,
            dice=f"{roll:02}",
            gm_only=self.attempt.concealed,
            trial=plan,
            roll=roll,
        )

    def chances(self, plan: Trial) -> Odds[Verdict]:
        """Of each verdict."""
        return plan.odds().map(lambda score: score.verdict)
