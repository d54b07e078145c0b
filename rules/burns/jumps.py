"""A jump with velocity kept, and the heading check after it."""

from dataclasses import dataclass
from fractions import Fraction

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


def usual_passage(plot: Throw, heading: Throw | None) -> Passage | None:
    """On the least of 8, 10 and 12 that passes both checks, or else on 12. None if even that plot fails."""
    for face in (4, 5, 6):
        steered = Thrown(heading, (face, face)) if heading else None
        passage = Passage(Thrown(plot, (face, face)), steered, (face,) * DURATION_DICE)
        if passage.jumped and not passage.correction_burns:
            break
    return passage if passage.jumped else None


def passage_odds(plot: Throw, heading: Throw | None) -> Odds[int | None]:
    """Of each number of correction burns. None is no jump."""
    burns: Odds[int | None] = heading.odds().map(corrections) if heading else Odds({0: 1})
    return (
        plot.odds().map(lambda effect: effect >= 0).then(lambda jumped: burns if jumped else Odds({None: 1}))
    )


def on_course(odds: Odds[int | None]) -> Fraction:
    """The chance of needing no correction once the ship jumps, since a plot that fails is only tried again."""
    jumps = 1 - odds.of(None)
    return odds.of(0) / jumps if jumps else Fraction(0)


def mean_jump_hours(chance: float) -> float:
    """In jump, and plotting until it works, for a plot that has this chance."""
    return BASE_HOURS + DURATION_DICE * 3.5 + PLOT_HOURS / chance
