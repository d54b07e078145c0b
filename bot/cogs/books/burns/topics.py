"""This book's rulings and tables, for `/rules`."""

from bot.cogs.books.burns.trip_cards import ADVICE
from bot.play.books import Topic, fixed
from rules.burns.checks import DIFFICULTIES

TOPICS: dict[str, Topic] = {
    "2d6-checks": fixed(
        "2d6 + DM must reach the target. Effect is the total less the target.",
        ", ".join(f"{name} {target}" for name, target in DIFFICULTIES.items()),
        "A boon or bane keeps the best or worst two of three dice. In an opposed check the higher Effect wins.",
    ),
    "burns": fixed(
        "A burn lasts 6 minutes, and gives 3.6 km/s for each point of Thrust.",
        "The tank holds Thrust × hours × 10 points, and a burn costs the Thrust that it uses.",
        "A trip must keep the fuel to stop. A single burn need not. Moving with no fuel or no drive is adrift.",
        ADVICE,
    ),
    "jumping-at-speed": fixed(
        "The plot is Easy, at DM−1 a parsec, and takes 30 minutes. The jump takes 148 + 6D hours.",
        "Velocity is kept. The pilot of a moving ship rolls too, and each point of failure costs a burn.",
    ),
    "high-g": fixed(
        "An END check at the G that is felt. A suit takes off 1 G (2 if liquid-filled), drugs 1 G. A seat is DM+1.",
        "2 G: 4+ each 6 min; Pilot 0 passes. Failure is DM−1.",
        "3 G: 6+ each 6 min; Pilot 1 passes. DM−1, or DM−2 on a failure; out cold at Effect −6.",
        "4 G: 8+ each 6 min, adding Pilot. DM−1, or out cold and then DM−2.",
        "5 to 6 G: 10+ each minute. 7 to 10 G: 12+. DM−2, and out cold on a failure.",
        "11 to 15 G: 12+, trained pilots only. DM−3, or out cold, DM−4 and END −1 for good.",
        "16 G or more: the GM decides.",
    ),
    "drive-attacks": fixed(
        "At Adjacent range the attacker rolls against 12, and an evading defender against 8. A tie misses.",
        "Damage is 1D a point of Thrust, ±1D for each whole 100 tons of difference, and at least 1D.",
        "If the defender evades, nobody docks, grapples or boards that turn.",
    ),
    "refits": fixed(
        "Fuel is 2.5% of the hull for each Thrust and hour, less 20% an Advantage.",
        "Up to three Advantages, from TL 10 and up to Thrust 3. The drive costs a tenth of a maneuver drive.",
    ),
}
