from bot.engine.cards import Card, Tone
from data.models.surface import Vehicle
from rules import units
from rules.surface import driving
from rules.surface.design import HOT, Mount
from rules.surface.driving import Going, Gravity
from rules.surface.pools import Net
from rules.surface.ship import Destroyed, NamedSystem
from rules.surface.tables import Cover

_CAUSES = {"power": "power fails", "ecm": "anti-hover ECM", "emitters": "emitters disabled"}


def gravity_lines(vehicle: Vehicle, going: Going, g: float) -> list[str]:
    pull = "" if going.gravity is Gravity.NORMAL else f", in {going.gravity} gravity"
    lines = [f"{vehicle.name} at Speed {going.speed(vehicle.design.speed)}{pull}"]
    if driving.off_the_scale(g):
        lines.append(f"{units.figure(g)} g is outside 0.2 to 4.0, so the nearest band is used.")
    if going.gravity is Gravity.HIGH:
        lines.append("Power Load +1 for the field." if going.kind.hovers else "Cargo capacity is halved.")
    return lines


def drive_card(going: Going, result: Net, lines: list[str]) -> Card:
    if going.rolls_over(result):
        return Card("Rolled over", lines, tone=Tone.BAD)
    if going.loses_lift(result):
        return Card("The field fails", lines, tone=Tone.BAD)
    if result.passed:
        return Card("In control", lines, tone=Tone.GOOD)
    return Card("The check fails", lines, tone=Tone.POOR)


def cover_line(name: str, cover: Cover, height_m: float) -> str:
    if height_m > cover.height_m:
        return f"The target is above the {name} cover, and in plain view."
    return f"{name.capitalize()} cover: {driving.cover_banes(cover, height_m)} Bane on the attack."


def shot_card(mount: Mount, number: int) -> Card:
    lines = [f"Roll the attack with /check. Its damage is {mount.damage}."]
    if mount.heat >= HOT:
        lines.append("It must rest next round.")
    return Card(f"{mount.name} fires in round {number}", lines)


def push_card(target: Vehicle, *, pushed: bool, pinning: bool) -> Card:
    if not pushed:
        return Card(f"{target.name} holds its ground", ["Neither is damaged."], tone=Tone.POOR)
    fate = "is pinned" if pinning else "is shoved back a band"
    return Card(f"{target.name} {fate}", ["Neither is damaged. It loses its next move."], tone=Tone.GOOD)


def hit_card(vehicle: Vehicle, sums: str, hull: int, system: int, named: NamedSystem | None) -> Card:
    lines = [sums]
    if system or named:
        lines.append(f"{system} System Damage{f' to its {named}' if named else ''}")
    title = "Destroyed" if vehicle.has(Destroyed) else f"{hull} Hull Damage"
    return Card(title, lines, tone=Tone.BAD if hull or system else Tone.PLAIN)


def lift_loss_card(cause: str, lines: list[str], *, caught: bool) -> Card:
    return Card(f"Lift lost: {_CAUSES[cause]}", lines, tone=Tone.POOR if caught else Tone.BAD)


def righting_card(righted: bool, minutes: int, means: str) -> Card:
    lines = [f"It takes {minutes} minutes, with a {means}."]
    if righted:
        return Card("Righted", lines, tone=Tone.GOOD)
    return Card("Still on its side", lines, tone=Tone.POOR)
