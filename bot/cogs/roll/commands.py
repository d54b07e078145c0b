from bot.engine.options import option, required
from bot.engine.shared_options import Rolling


class Roll(Rolling):
    """Roll any dice: 3d6+2, 2d-1, d100, 4d6x10. Up to 100 dice of 1,000 sides"""

    verb = "roll"

    text: str = required("What to roll")
    reason: str | None = option("What the roll is for")
