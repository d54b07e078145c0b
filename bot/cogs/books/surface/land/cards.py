from collections.abc import Iterable
from fractions import Fraction

from bot.cogs.books.surface.cards import airframe_notes, rolled_field, track
from bot.engine.cards import Blank, Card, Field, Form, Tone, section
from bot.engine.markup import italic
from bot.play.fittings import fitted, heading
from data.models.ship import Ship
from rules import units
from rules.odds import Odds
from rules.surface.landing import Grade
from rules.surface.pools import Rolled
from rules.surface.ship import Airframe, Descending, Destroyed, OutOfControl, Scene

_TONES = {Grade.NORMAL: Tone.GOOD, Grade.ROUGH: Tone.POOR, Grade.SEVERE: Tone.BAD}


def wear_lines(ship: Ship) -> list[str]:
    airframe, scene = fitted(ship, Airframe), ship.part(Scene)
    lasting = f"{units.count(scene.banes, 'Bane Die', 'Bane Dice')} on landing, this scene" if scene else ""
    return [*track(ship, airframe.hull, airframe.system), lasting]


def airframe_field(ship: Ship) -> Field:
    airframe = fitted(ship, Airframe)
    return section(
        heading(ship, Airframe, "Airframe"),
        f"Scale {airframe.scale}, Speed {airframe.speed}",
        f"Handling {units.signed(airframe.handling)}, Armor {airframe.armor}",
        f"Atmospheric: {airframe.atmospheric}. Landing: {'yes' if airframe.landing else 'no'}",
        *wear_lines(ship),
        *map(italic, airframe_notes(ship)),
    )


def _toll(ship: Ship, heat: int, hull: int) -> str:
    costs = [f"{amount} {name}" for amount, name in ((heat, "Heat"), (hull, "Hull Damage")) if amount]
    return f"{ship.name} takes {' and '.join(costs)}." if costs else ""


def _with_fate(ship: Ship, title: str) -> str:
    if ship.has(Destroyed):
        return f"{title}: destroyed"
    return f"{title}: Uncontrolled Descent" if ship.has(Descending) else title


def entry_card(ship: Ship, grade: Grade) -> Card:
    line = _toll(ship, grade.heat, grade.hull_damage) or f"{ship.name} is coming down smoothly."
    return Card(_with_fate(ship, f"{grade.capitalize()} entry"), [line], tone=_TONES[grade])


def entry_rows(odds: Odds[tuple[Grade, bool]]) -> list[tuple[str, Fraction]]:
    return [
        ("for a normal entry", odds.of((Grade.NORMAL, False))),
        ("for a rough entry", odds.of((Grade.ROUGH, False))),
        ("for a severe entry, then control", odds.of((Grade.SEVERE, False))),
        ("for Uncontrolled Descent", odds.of((Grade.SEVERE, True))),
    ]


def regain_card(ship: Ship, band: str) -> Card:
    if ship.has(Descending):
        return Card(f"Still falling: {band} altitude", tone=Tone.BAD)
    lines = ["Its systems still need /ship repair before it can do more."] if ship.has(OutOfControl) else []
    return Card(f"Control regained at {band} altitude", lines, tone=Tone.GOOD)


def hazard_card(ship: Ship, weather: str, passed: bool, heat: int, hull: int) -> Card:
    if passed:
        return Card(f"Through the {weather}", tone=Tone.GOOD)
    line = _toll(ship, heat, hull) or "The hull is unharmed."
    return Card(_with_fate(ship, f"Caught by the {weather}"), [line], tone=Tone.POOR)


def damage_card(ship: Ship) -> Card:
    return Card(_with_fate(ship, "Hit"), tone=Tone.BAD)


def touchdown_form(surfaces: Iterable[str], pilot: int | None) -> Form:
    choices = [(name, name) for name in surfaces][:25]
    surface = Blank("surface", "Surface", hint="Choose one", required=True, choices=choices)
    hint = "For unprepared ground, if not the crew's"
    return Form("Touch down", [surface, Blank("pilot", "Pilot dice", str(pilot or ""), hint, longest=2)])


def setting_down(ship: Ship, surface: str, rolled: Rolled | None, title: str, tone: Tone) -> Card:
    fields = [rolled_field("Landing", rolled)] if rolled else []
    return Card(title, [f"{ship.name} sets down: {surface}."], fields, tone)


def touchdown_card(ship: Ship, surface: str, rolled: Rolled | None, problem: str | None, hull: int) -> Card:
    if problem:
        title, tone = f"Down, with a problem: {problem}", Tone.POOR
    else:
        title, tone = ("Landing gear failure", Tone.BAD) if hull else ("Landed", Tone.GOOD)
    card = setting_down(ship, surface, rolled, title, tone)
    if hull:
        card.lines.append(_toll(ship, 0, hull))
    elif rolled and not problem:
        card.lines.append("The GM says what it did to the site.")
    return card
