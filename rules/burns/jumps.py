"""A jump with velocity kept, and the heading check after it."""

from dataclasses import dataclass

from rules.burns.checks import Throw, Thrown
from rules.dice import Dice
from rules.odds import Odds

PLOT_HOURS, BASE_HOURS, DURATION_DICE = 0.5, 148, 6


@dataclass(frozen=True, slots=True)
class Passage:
    """The rolls of one try at a jump."""

    plot: Thrown
    heading: Thrown | None = None
    duration: tuple[int, ...] = ()

    @property
    def jumped(self) -> bool:
        """Whether the plot succeeded."""
        return self.plot.effect >= 0

    @property
    def correction_burns(self) -> int:
        """What the heading costs."""
        return corrections(self.heading.effect) if self.heading else 0

    @property
    def hours(self) -> int:
        """In jump, without the plotting."""
        return BASE_HOURS + sum(self.duration) if self.jumped else 0


def corrections(effect: int) -> int:
    """A burn for each point of failure."""
    return max(0, -effect)


def roll_passage(plot: Throw, heading: Throw | None, dice: Dice) -> Passage:
    """Astrogator, pilot, duration."""
    plotted = plot.roll(dice)
    if plotted.effect < 0:
        return Passage(plotted)
    return Passage(plotted, heading.roll(dice) if heading else None, dice.roll(DURATION_DICE))


def passage_odds(plot: Throw, heading: Throw | None) -> Odds[int | None]:
    """Of each number of correction burns. None is no jump."""
    burns: Odds[int | None] = heading.odds().map(corrections) if heading else Odds({0: 1})
    return (
        plot.odds().map(lambda effect: effect >= 0).then(lambda jumped: burns if jumped else Odds({None: 1}))
    )


def mean_jump_hours(chance: float) -> float:
    """In jump, and plotting until it works, for a plot that has this chance."""
    return BASE_HOURS + DURATION_DICE * 3.5 + PLOT_HOURS / chance
