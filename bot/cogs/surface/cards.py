"""How a pool explains itself, and the damage track."""

from fractions import Fraction

from bot.core import units
from bot.core.cards import Card, Field, chances, section
from data.models.ship import Craft
from rules.surface.pools import Net, Pool, Rolled
from rules.surface.ship import Jolt, Wear

KEY = "S Success, F Failure, A Advantage, T Threat, R Triumph, C Calamity"
BLANK = "–"


def net_words(result: Net) -> str:
    parts = [
        units.count(result.successes, "Success", "Successes") if result.passed else "no net Success",
        units.count(abs(result.advantages), "Advantage" if result.advantages > 0 else "Threat")
        * bool(result.advantages),
        units.count(result.triumphs, "Triumph") * bool(result.triumphs),
        units.count(result.calamities, "Calamity", "Calamities") * bool(result.calamities),
    ]
    return ", ".join(filter(None, parts))


def pool_lines(pool: Pool) -> list[str]:
    skill = f"{pool.skill} {pool.label} against" if pool.skill is not None else "Against"
    extras = [f"{abs(value)} {'Boon' if value > 0 else 'Bane'}: {name}" for name, value in pool.extras]
    return [f"{skill} {pool.difficulty_name} ({pool.difficulty})", *extras]


def dice_lines(rolled: Rolled) -> list[str]:
    if not rolled.dice:
        return [f"Entered: {rolled.symbols.upper() or 'no symbols'}"]
    kinds = dict.fromkeys(die for die, _ in rolled.dice)
    return [
        f"{kind.capitalize()}: {' '.join(f'⟨{face.upper() or BLANK}⟩' for die, face in rolled.dice if die == kind)}"
        for kind in kinds
    ]


def rolled_field(name: str, rolled: Rolled) -> Field:
    title = f"{name} {'passes' if rolled.net.passed else 'fails'}: {net_words(rolled.net)}"
    return section(title, *pool_lines(rolled.pool), *dice_lines(rolled))


def preview_card(rows: list[tuple[str, Fraction]], pools: dict[str, Pool], notes: list[str]) -> Card:
    fields = [
        section("Odds", chances(rows)),
        *(section(name, *pool_lines(pool)) for name, pool in pools.items()),
    ]
    return Card(f"{units.percent(rows[0][1])} {rows[0][0]}", fields=fields, notes=notes)


def track(craft: Craft, hull: int, system: int) -> list[str]:
    wear = craft.part(Wear) or Wear()
    return [
        f"Hull Damage {wear.hull} of {hull}, System Damage {wear.system} of {system}",
        *([f"Heat {wear.heat}"] if wear.heat else []),
        *(f"{name.capitalize()}: {damage} System Damage" for name, damage in wear.named.items()),
    ]


def harm(jolt: Jolt) -> str:
    return (
        " and ".join(
            filter(
                None,
                [
                    units.count(jolt.wounds, "Wound") * bool(jolt.wounds),
                    f"{jolt.strain} Strain" * bool(jolt.strain),
                ],
            )
        )
        or "nothing"
    )


def jolt_line(jolt: Jolt) -> str:
    return f"Each occupant makes a Reflexes check ({jolt.difficulty_name}), or takes {harm(jolt)}."
