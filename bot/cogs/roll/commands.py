from bot.cogs.roll.saved import rolls_of
from bot.engine.options import flag, option, required
from bot.engine.shared_options import Rolling, new_name
from bot.engine.suggest import among
from rules.expressions.reading import LONGEST


class Roll(Rolling):
    """Roll any dice: 3d6+2, 2d-1, d100, 4d6kh3, 3d6!, 6d10>=7. Up to 100 dice of 1,000 sides"""

    verb = "roll"

    text: str = required(
        "What to roll, or the name of a roll you saved",
        longest=LONGEST,
        suggest=among(lambda ctx, _: sorted(rolls_of(ctx))),
    )
    reason: str | None = option("What the roll is for")
    save: str | None = new_name("Keep these dice under this name", None)
    remove: bool = flag("Remove the saved roll of that name, and roll nothing")
