"""The refit calculator's answer."""

from bot.engine.cards import Card, section
from rules import units
from rules.burns import refit
from rules.burns.ship import Rocket


def refit_card(rocket: Rocket, old_cost: float | None, old_tons: float, new_tons: float) -> Card:
    tons, thrust = units.figure(rocket.tons), units.figure(rocket.thrust)
    saving = f"{units.count(rocket.advantages, 'Advantage')}: {20 * rocket.advantages}% less fuel"
    cost = "a tenth of the maneuver drive's"
    if old_cost is not None:
        cost = units.figure(refit.drive_cost(old_cost), 6)
    lines = [
        f"{tons} tons, Thrust {thrust} for {units.duration(rocket.hours)}, TL {rocket.tl}",
        saving * bool(rocket.advantages),
        f"Drive cost: {cost}",
        "Build it on a non-gravity hull." * refit.non_gravity_hull(rocket),
        "It needs acceleration seats or benches." * refit.needs_seats(rocket),
    ]
    fuel, cargo = (
        units.figure(refit.fuel_tons(rocket), 6),
        refit.cargo_change_tons(rocket, old_tons, new_tons),
    )
    change = section(
        f"Cargo: {units.figure(abs(cargo), 6)} tons {'lost' if cargo < 0 else 'gained'}",
        f"+{units.figure(old_tons)} from the maneuver drive" * bool(old_tons),
        f"−{units.figure(new_tons)} for the reaction drive" * bool(new_tons),
        f"−{fuel} for fuel",
    )
    return Card(f"{fuel} tons of fuel", lines, [change])
