"""How a pool explains itself, and the damage track."""

from fractions import Fraction

from bot.engine.cards import Card, Field, chances, section
from bot.play.fittings import fitted
from data.models.ship import Craft, Ship
from rules import units
from rules.surface.pools import Net, Pool, Rolled
from rules.surface.ship import Airframe, Jolt, Wear

KEY = "S Success, F Failure, A Advantage, T Threat, R Triumph, C Calamity"
BLANK = "–"


def net_words(result: Net) -> str:
    parts = [units.count(result.successes, "Success", "Successes") if result.passed else "no net Success"]
    if result.advantages:
        parts.append(units.count(abs(result.advantages), "Advantage" if result.advantages > 0 else "Threat"))
    if result.triumphs:
        parts.append(units.count(result.triumphs, "Triumph"))
    if result.calamities:
        parts.append(units.count(result.calamities, "Calamity", "Calamities"))
    return ", ".join(parts)


def pool_lines(pool: Pool) -> list[str]:
    skill = f"{pool.skill} {pool.label} against" if pool.skill is not None else "Against"
    extras = [f"{abs(value)} {'Boon' if value > 0 else 'Bane'}: {name}" for name, value in pool.extras]
    return [f"{skill} {pool.difficulty_name} ({pool.difficulty})", *extras]


def dice_lines(rolled: Rolled) -> list[str]:
    if not rolled.dice:
        return [f"Entered: {rolled.symbols.upper() or 'no symbols'}"]
    shown: dict[str, list[str]] = {}
    for die, face in rolled.dice:
        shown.setdefault(die, []).append(f"⟨{face.upper() or BLANK}⟩")
    return [f"{die.capitalize()}: {' '.join(faces)}" for die, faces in shown.items()]


def rolled_field(name: str, rolled: Rolled) -> Field:
    title = f"{name} {'passes' if rolled.net.passed else 'fails'}"
    return section(title, *pool_lines(rolled.pool), *dice_lines(rolled), f"In all: {net_words(rolled.net)}")


def preview_card(rows: list[tuple[str, Fraction]], pools: dict[str, Pool], notes: list[str]) -> Card:
    fields = [
        section("Odds", chances(rows)),
        *(section(name, *pool_lines(pool)) for name, pool in pools.items()),
    ]
    return Card(f"{units.percent(rows[0][1])} {rows[0][0]}", fields=fields, notes=notes)


def track(craft: Craft, hull: int, system: int) -> list[str]:
    wear = craft.part(Wear) or Wear()
    return [
        f"Hull Damage {wear.hull} of {hull}",
        f"System Damage {wear.system} of {system}",
        *([f"Heat {wear.heat}"] if wear.heat else []),
        *(f"{name.capitalize()}: {damage} System Damage" for name, damage in wear.named.items()),
    ]


def airframe_notes(ship: Ship) -> list[str]:
    figures = ", ".join(stat.capitalize() for stat in fitted(ship, Airframe).stand_ins)
    lead = (
        "Airframe still has the stock stand-ins" if ship.has(Airframe) else "Stock airframe, with stand-ins"
    )
    return [f"{lead} for {figures}"] if figures else []


def climb_card(band: str, cost: int, maneuvers: int) -> Card:
    takes = f"It costs {units.count(cost, 'band')} of movement: {units.count(maneuvers, 'maneuver')}."
    return Card(f"At {band} altitude", [takes])


def harm(jolt: Jolt) -> str:
    parts = [units.count(jolt.wounds, "Wound")] if jolt.wounds else []
    if jolt.strain:
        parts.append(f"{jolt.strain} Strain")
    return " and ".join(parts) or "nothing"


def jolt_line(jolt: Jolt) -> str:
    return f"Everyone aboard rolls Reflexes ({jolt.difficulty_name}). Failing costs {harm(jolt)}."
