"""`/ship stardrive` and `/ship torch`, and how each drive is shown."""

from bot.cogs.books.astrogation.options import Astrogating
from bot.engine.cards import Field, section
from bot.engine.context import CommandContext
from bot.engine.options import option
from bot.play.fittings import fuel_gauge, heading
from bot.play.options import OnShip
from bot.play.playing import play
from bot.play.ships import owned_ship
from data.models.ship import Ship
from rules import units
from rules.astrogation.ship import Extension, Stardrive, Torch
from rules.astrogation.travel import LEAST_ACCEL_G, fuel_cf
from rules.space.service import Refit
from rules.space.worlds import FARTHEST_PC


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
    accel: float | None = option("Acceleration in G (stock 1)", LEAST_ACCEL_G, 10_000)
    drive_spaces: float | None = option("Spaces of drive (stock 1)", 0.001, 1e6)
    fuel_spaces: float | None = option("Spaces of fuel (stock 4); a port fills them", 0, 1e7)
    capital: bool | None = option("A capital-size ship")


@play(owned_ship)
def fit_stardrive(ctx: CommandContext, command: FitStardrive, ship: Ship) -> Refit:
    return Refit(Stardrive, command.given(*Stardrive.model_fields))


@play(owned_ship)
def fit_torch(ctx: CommandContext, command: FitTorch, ship: Ship) -> Refit:
    return Refit(Torch, command.given(*Torch.model_fields), fill=command.fuel_spaces is not None)


def stardrive_field(ship: Ship) -> Field:
    drive, extension = ship.state.fitted(Stardrive), ship.state.part(Extension)
    percent = extension.percent if extension else 0
    return section(
        heading(ship, Stardrive, "Stardrive"),
        "Microjumps only" if drive.microjump_only else f"Reach {units.pc(drive.reach)}",
        f"Extended {units.figure(percent)}% for the next jump" if percent else None,
        f"Size modifier {units.signed(drive.size_mod)}, volume {units.figure(drive.volume)}",
        drive.make and f"Make: {drive.make}",
        drive.fingerprint and f"Fingerprint: {drive.fingerprint}",
    )


def torch_field(ship: Ship) -> Field:
    torch = ship.state.fitted(Torch)
    figures = f"{units.figure(torch.accel)} G, {units.count(torch.drive_spaces, 'drive space')}"
    endurance = units.duration(ship.state.fuel(Torch) / fuel_cf(1, torch, torch.accel))
    return section(
        heading(ship, Torch, "Torch"),
        f"{figures}, capital ship" if torch.capital else figures,
        f"Fuel {fuel_gauge(ship, Torch)}",
        f"Enough for {endurance} at full thrust",
    )
