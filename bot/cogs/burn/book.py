from bot.cogs.burn import cards, drive
from bot.cogs.burn import commands as c
from bot.core import units
from bot.core.bare_checks import Attempt, checked, hidden
from bot.core.books import BareCheck, Book, fixed, register
from bot.core.cards import Button, Card, button, chances, section
from bot.core.outcome import Outcome
from bot.core.ships import fitted, obstacle
from bot.core.table import Table
from data.models.base import TABLE
from data.models.crew import Character
from data.models.pending import Facts
from data.models.ship import Ship
from data.view import tag
from rules.burns.checks import DIFFICULTIES, Throw
from rules.burns.high_g import Strain
from rules.burns.ship import Disabled, Rocket, RocketFuel
from rules.ships import Activity


def _clock_of(table: Table, character: Character) -> float:
    aboard = [
        ship.clock for ship in table.all(Ship) if character.id in ship.stations.values() and not ship.hidden
    ]
    return aboard[0] if aboard else float("inf")


def _throw(table: Table, attempt: Attempt, command: c.CheckOptions) -> Throw:
    hand = attempt.skill
    strain = drive.strain_on(hand, _clock_of(table, hand.character), typed=False) if hand.character else ()
    target = drive.difficulty_target(command.difficulty or "average")
    return Throw(hand.label, hand.level, target, attempt.modifiers + strain + hidden(table), command.edge)


def _check(table: Table, attempt: Attempt, command: c.CheckOptions) -> Outcome:
    thrown = _throw(table, attempt, command).roll(table.dice)
    success = thrown.effect >= 0
    verdict = f"{'success' if success else 'failure'}, Effect {units.signed(thrown.effect)}"
    facts: Facts = {
        "target": thrown.throw.target,
        "roll": thrown.roll,
        "effect": thrown.effect,
        "success": success,
    }
    return checked(
        table,
        attempt,
        success,
        verdict,
        [cards.thrown_field("Total", thrown)],
        facts,
        f"Rolled {thrown.roll}.",
    )


def _check_odds(table: Table, attempt: Attempt, command: c.CheckOptions) -> Card:
    throw = _throw(table, attempt, command)
    odds = throw.odds()
    rows = [(f"Effect {units.signed(effect)}", chance) for effect, chance in sorted(odds, reverse=True)]
    title = attempt.titled(f"{units.percent(odds.chance(lambda effect: effect >= 0))} to succeed")
    return Card(title, fields=[section("Odds", chances(rows)), cards.throw_field("Check", throw)])


def _steps(table: Table, ship: Ship) -> list[Button]:
    if (
        not (ship.has(Rocket) or ship.has(RocketFuel))
        or ship.has(Disabled)
        or obstacle(ship, Activity.THRUST)
    ):
        return []
    buttons = []
    if (
        ship.position.remaining_au
        and table.sees(ship, "position", TABLE)
        and not obstacle(ship, Activity.TRAVEL)
    ):
        buttons.append(button("Coast in", c.Trip(ship=tag(ship)), ship))
    if ship.velocity_kms:
        buttons.append(button("Brake to rest", c.Thrust(ship=tag(ship), direction="brake", burns=1000), ship))
    return buttons


def _refuel(ship: Ship, share: float) -> str | None:
    wanted = fitted(ship, Rocket).tank * share
    if drive.points_left(ship) == wanted:
        return None
    drive.set_points(ship, wanted)
    return f"Reaction drive: {cards.gauge(ship)}"


def _sheet(table: Table, character: Character) -> list[str]:
    if (strain := character.part(Strain)) is None:
        return []
    clock = _clock_of(table, character)
    return [
        "Unconscious from high G" * strain.unconscious_at(clock),
        f"DM{units.signed(strain.penalty)} from high G" * bool(strain.penalty_at(clock)),
        f"END −{strain.end_lost} for good" * bool(strain.end_lost),
    ]


register(
    Book(
        key=c.BOOK,
        title="Burn and coast",
        order=3,
        main_verb="burn trip",
        guide=[
            ("/burn trip body:Earth stop:false", "out to the jump limit"),
            ("/burn jump parsecs:1 skill:1 pilot:1", "through a jump at speed"),
        ],
        skills=[c.ASTROGATION, c.PILOT, c.ENDURANCE],
        check=BareCheck(
            ("2d6", "traveller", "burns"), c.CheckOptions, _check, _check_odds, lambda table: DIFFICULTIES
        ),
        section=lambda table, ship: [cards.rocket_field(ship)],
        steps=_steps,
        sheet=_sheet,
        refuel=_refuel,
        strands=drive.stranded,
        topics={
            "2d6-checks": fixed(
                "2d6 + DM must reach the target. Effect is the total less the target.",
                ", ".join(f"{name} {target}" for name, target in DIFFICULTIES.items()),
                "A boon or bane keeps the best or worst two of three dice. In an opposed check the higher Effect wins.",
            ),
            "burns": fixed(
                "A burn lasts 6 minutes, and gives 3.6 km/s for each point of Thrust.",
                "The tank holds Thrust × hours × 10 points, and a burn costs the Thrust that it uses.",
                "A trip must keep the fuel to stop. A single burn need not. Moving with no fuel or no drive is adrift.",
                cards.ADVICE,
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
        },
    )
)
