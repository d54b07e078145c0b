"""`/ship stardrive` and `/ship torch`, and the torch's fuel."""

from bot.cogs.books.astrogation.options import Astrogating
from bot.engine.cards import Field, section
from bot.engine.commands import action
from bot.engine.options import option
from bot.engine.outcome import Outcome
from bot.engine.shared_options import OnShip
from bot.engine.table import Table
from bot.play.books import review_drift
from bot.play.fittings import fitted, heading, refit, refitted
from bot.play.ships import editable_ship
from data.models.chart import FARTHEST_PC
from data.models.ship import Ship
from rules import units
from rules.astrogation.ship import Extension, Stardrive, Torch, TorchFuel
from rules.astrogation.travel import fuel_cf


class FitStardrive(Astrogating, OnShip):
    """Fit or change a ship's stardrive"""

    verb = "ship stardrive"

    reach: float | None = option("Reach in parsecs (stock 1,000)", 0.001, FARTHEST_PC)
    size_mod: int | None = option("Size modifier (stock +8)", -10, 40)
    volume: float | None = option("Volume, for towing (stock 100)", 0.001, 1e12)
    microjump_only: bool | None = option("It cannot leave the system")
    make: str | None = option("Who built it, such as Ozrahdi", longest=80)
    fingerprint: str | None = option("How its wave looks on sensors")


class FitTorch(Astrogating, OnShip):
    """Fit or change a ship's torch drive"""

    verb = "ship torch"

    accel: float | None = option("Acceleration in G (stock 1)", 0.0001, 10_000)
    drive_spaces: float | None = option("Spaces of drive (stock 1)", 0.001, 1e6)
    fuel_spaces: float | None = option("Spaces of fuel (stock 4); fills the tanks", 0, 1e7)
    capital: bool | None = option("A capital-size ship")


@action
def fit_stardrive(table: Table, command: FitStardrive) -> Outcome:
    ship = editable_ship(table, command.ship)
    refit(ship, Stardrive, command.given(*Stardrive.model_fields))
    return refitted(table, ship, stardrive_field(ship))


@action
def fit_torch(table: Table, command: FitTorch) -> Outcome:
    ship = editable_ship(table, command.ship)
    refit(ship, Torch, command.given(*Torch.model_fields))
    if command.fuel_spaces is not None:
        ship.drop(TorchFuel)
        review_drift(ship)
    return refitted(table, ship, torch_field(ship))


def fuel_left_cf(ship: Ship) -> float:
    return max(0, fitted(ship, Torch).tank_cf - (ship.part(TorchFuel) or TorchFuel()).spent_cf)


def set_fuel(ship: Ship, left_cf: float) -> None:
    ship.put(TorchFuel(spent_cf=max(0, fitted(ship, Torch).tank_cf - left_cf)))


def refuel(ship: Ship, share: float) -> str | None:
    wanted = fitted(ship, Torch).tank_cf * share
    if fuel_left_cf(ship) == wanted:
        return None
    set_fuel(ship, wanted)
    return f"Torch: {fuel_gauge(ship)}"


def fuel_gauge(ship: Ship) -> str:
    left, tank = fuel_left_cf(ship), fitted(ship, Torch).tank_cf
    return f"{units.gauge(left, tank)} {units.figure(left)} of {units.figure(tank)} cf"


def stardrive_field(ship: Ship) -> Field:
    drive, extension = fitted(ship, Stardrive), ship.part(Extension)
    return section(
        heading(ship, Stardrive, "Stardrive"),
        "Microjumps only" if drive.microjump_only else f"Reach {units.pc(drive.reach)}",
        f"Extended {units.figure(extension.percent)}% for the next jump"
        if extension and extension.percent
        else "",
        f"Size modifier {units.signed(drive.size_mod)}, volume {units.figure(drive.volume)}",
        drive.make and f"Make: {drive.make}",
        drive.fingerprint and f"Fingerprint: {drive.fingerprint}",
    )


def torch_field(ship: Ship) -> Field:
    torch = fitted(ship, Torch)
    endurance = units.duration(fuel_left_cf(ship) / fuel_cf(1, torch, torch.accel))
    return section(
        heading(ship, Torch, "Torch"),
        f"{units.figure(torch.accel)} G, {units.count(torch.drive_spaces, 'drive space')}{', capital ship' * torch.capital}",
        f"Fuel {fuel_gauge(ship)}",
        f"Enough for {endurance} at full thrust",
    )
