from fractions import Fraction

from bot.cogs.books.astrogation.cards import check_fields, side_check, target_field
from bot.engine.cards import Card, Tone, chances, section
from bot.engine.markup import bold
from bot.play.fittings import stock_notes
from data.models.ship import Ship
from rules import units
from rules.astrogation.checks import Check, Task
from rules.astrogation.house import AstrogationRules
from rules.astrogation.microjump import Microjump, Skip
from rules.astrogation.reach import burns_out, extended_pc, extension_percent
from rules.astrogation.ship import Stardrive
from rules.odds import Odds

_WORST_LISTED = Fraction(5)


def microjump_card(
    ship: Ship, rolled: Microjump, distance_au: float, base_hours: float, minutes: float
) -> Card:
    skip, (check, *others) = rolled.skip, rolled.checks
    eta = f"ETA {units.duration(base_hours * skip.time_share)}"
    change = f"{'÷' if skip.margin >= 0 else '×'} {max(1, abs(skip.margin))}"
    timing = section(
        eta,
        f"{units.duration(base_hours)} by torch alone",
        f"{change} for the worse margin, {units.signed(skip.margin)}",
    )
    verdict = "Closer" if skip.time_share < 1 else "No closer" if skip.time_share == 1 else "Farther away"
    return Card(
        f"{verdict}: {eta}",
        [f"{bold(ship.name)} microjumps a trip of {units.au(distance_au)}"],
        [*check_fields(check), section("Engineer", *map(side_check, others)), timing],
        Tone.GOOD if skip.margin >= 0 else Tone.POOR,
        notes=[
            f"Prepared in {units.duration(minutes / 60)}",
            *([] if ship.stock else stock_notes(ship, Stardrive)),
        ],
    )


def preview_card(odds: Odds[Skip], tasks: tuple[Task, ...], base_hours: float, minutes: float) -> Card:
    shares = sorted(odds.map(lambda skip: min(skip.time_share, _WORST_LISTED)))
    rows = [
        (f"ETA {units.duration(base_hours * share)}{' or more' * (share == _WORST_LISTED)}", chance)
        for share, chance in shares
    ]
    fields = [
        section("Odds", chances([*rows, ("a hazard as well", odds.chance(lambda skip: skip.hazard))])),
        target_field(tasks[0], *(f"The engineer's target is {task.target}" for task in tasks[1:])),
    ]
    lines = [f"{units.duration(base_hours)} by torch alone. Preparing takes {units.duration(minutes / 60)}."]
    return Card(
        f"{units.percent(odds.chance(lambda skip: skip.time_share < 1))} to get closer", lines, fields
    )


def extension_card(ship: Ship, drive: Stardrive, check: Check) -> Card:
    if burns_out(check.result):
        return Card("The stardrive burns out", [], check_fields(check), Tone.BAD)
    percent = extension_percent(check.result)
    return Card(
        f"Reach +{units.figure(percent)}%" if percent else "No extra Reach",
        [f"{ship.name} reaches {units.pc(float(extended_pc(drive, percent)))} on its next jump."],
        check_fields(check),
        Tone.GOOD if percent else Tone.POOR,
    )


def extension_preview(task: Task, rules: AstrogationRules) -> Card:
    odds = task.odds(rules).map(lambda result: (extension_percent(result), burns_out(result)))
    rows = [
        ("burnout" if burnt else f"+{units.figure(gain)}% Reach", chance) for (gain, burnt), chance in odds
    ]
    title = f"{units.percent(odds.chance(lambda result: result[0]))} to gain Reach"
    return Card(title, fields=[section("Odds", chances(rows)), target_field(task)])
