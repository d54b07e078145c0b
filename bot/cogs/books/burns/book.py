from bot.cogs.books.burns import cards, drive
from bot.cogs.books.burns import commands as c
from bot.cogs.books.burns.check import CHECK
from bot.cogs.books.burns.topics import TOPICS
from bot.engine.cards import Button, button
from bot.engine.table import Table
from bot.play.books import Book, register
from bot.play.fittings import fitted
from bot.play.rights import obstacle
from data.models.base import TABLE
from data.models.crew import Character
from data.models.ship import Ship
from data.store.view import tag
from rules import units
from rules.burns.high_g import Strain
from rules.burns.ship import Disabled, Rocket, RocketFuel
from rules.burns.trips import points_to_stop
from rules.space.parts import Activity


def _steps(table: Table, ship: Ship) -> list[Button]:
    in_use = ship.has(Rocket) or ship.has(RocketFuel)
    if not in_use or ship.has(Disabled) or obstacle(ship, Activity.THRUST):
        return []
    if points_to_stop(ship.velocity_kms) > drive.points_left(ship):
        return [Button("Refuel", "ship refuel", {"ship": tag(ship)}, ship.ref)]
    buttons = []
    inbound = ship.position.remaining_au and table.sees(ship, "position", TABLE)
    if inbound and not obstacle(ship, Activity.TRAVEL):
        buttons.append(button("Coast in", c.Trip(ship=tag(ship)), ship))
    if ship.velocity_kms:
        to_rest = c.Thrust(ship=tag(ship), direction="brake", burns=c.MOST_BURNS)
        buttons.append(button("Brake to rest", to_rest, ship))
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
    clock = drive.clock_of(table, character)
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
        check=CHECK,
        section=lambda table, ship: [cards.rocket_field(ship)],
        steps=_steps,
        sheet=_sheet,
        refuel=_refuel,
        strands=drive.stranded,
        topics=TOPICS,
    )
)
