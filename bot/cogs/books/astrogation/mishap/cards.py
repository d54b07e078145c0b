from bot.cogs.books.astrogation.cards import check_fields, target_field
from bot.engine.cards import Card, Tone, chances, section
from data.models.ship import Ship
from rules import units
from rules.astrogation.checks import Check, Task
from rules.astrogation.clouds import Weather, weather
from rules.astrogation.ship import InCloud
from rules.odds import totals

_WEATHER = {
    Weather.THROUGH: "Through the cloud",
    Weather.EASES: "A break in the cloud",
    Weather.SAME: "No change in the cloud",
    Weather.WORSENS: "The cloud thickens",
}
_WAYS_OUT = (Weather.THROUGH, Weather.EASES)


def cloud_card(ship: Ship, face: int, hours: int, piloting: Check | None) -> Card:
    change, cloud = weather(face), ship.part(InCloud)
    lines = [f"{ship.name} {'pushes on' if piloting else 'waits'} for {hours} h, and rolls {face} on 1d6."]
    if cloud:
        lines.append(f"Visibility is {cloud.visibility_km:,} km.")
    fields = check_fields(piloting) if piloting else []
    if piloting and not piloting.result.success:
        return Card(f"Collision. {_WEATHER[change]}", lines, fields, Tone.BAD)
    return Card(_WEATHER[change], lines, fields, Tone.GOOD if change in _WAYS_OUT else Tone.POOR)


def cloud_preview(piloting: Task | None) -> Card:
    odds = totals(1).map(weather)
    rows = [(label.lower(), odds.of(change)) for change, label in _WEATHER.items()]
    if piloting:
        rows.append(("a collision on the way", piloting.odds().chance(lambda result: not result.success)))
    title = f"{units.percent(odds.chance(lambda change: change in _WAYS_OUT))} for a way out"
    return Card(
        title, fields=[section("Odds", chances(rows)), *([target_field(piloting)] if piloting else [])]
    )


def evasion_card(ship: Ship, hazard: str, check: Check) -> Card:
    lines = [] if ship.stock else [f"{ship.name} was {hazard}."]
    if check.result.success:
        return Card("Clear of the hazard", lines, check_fields(check), Tone.GOOD)
    lines.append("It gets clear, but the GM says how badly it is hit.")
    return Card("Collision", lines, check_fields(check), Tone.BAD)
