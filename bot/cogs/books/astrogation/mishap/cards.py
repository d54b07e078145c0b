from bot.cogs.books.astrogation.cards import check_brief, check_fields, odds_card, target_field
from bot.engine.cards import Card, Tone, chances, section
from bot.engine.context import CommandContext
from bot.play.showing import previews, shows
from data.models.ship import Ship
from rules import units
from rules.astrogation.clouds import Weather, weather
from rules.astrogation.moves.perils import Evade, Evaded, WeatherCloud, Weathered
from rules.space.situation import Situation

_WEATHER = {
    Weather.THROUGH: "Through the cloud",
    Weather.EASES: "A break in the cloud",
    Weather.SAME: "No change in the cloud",
    Weather.WORSENS: "The cloud thickens",
}
_WAYS_OUT = (Weather.THROUGH, Weather.EASES)


@shows("cloud")
def cloud_card(ctx: CommandContext, ship: Ship, result: Weathered) -> Card:
    change, piloting = weather(result.face), result.piloting
    does = "pushes on" if piloting else "waits"
    lines = [f"{ship.name} {does} for {result.hours} h, and rolls {result.face} on 1d6."]
    if change is not Weather.THROUGH:
        lines.append(f"Visibility is {result.visibility_km:,} km.")
    if result.debris:
        lines.append(f"Debris puts Piloting at a further {units.signed(-result.debris)}.")
    fields = check_fields(piloting) if piloting else []
    brief = [*lines, *(check_brief(piloting) if piloting else [])]
    if piloting and not piloting.result.success:
        return Card(f"Collision. {_WEATHER[change]}", lines, fields, Tone.BAD, brief=brief)
    return Card(_WEATHER[change], lines, fields, Tone.GOOD if change in _WAYS_OUT else Tone.POOR, brief=brief)


@previews
def cloud_odds(ctx: CommandContext, ship: Ship, move: WeatherCloud, situation: Situation) -> Card:
    plan = move.plan(situation)
    odds, targets = move.chances(plan), []
    rows = [(label.lower(), odds.of(change)) for change, label in _WEATHER.items()]
    if plan.piloting:
        rows.append(("a collision on the way", plan.piloting.odds().chance(lambda score: not score.success)))
        targets.append(target_field(plan.piloting))
    title = f"{units.percent(odds.chance(lambda change: change in _WAYS_OUT))} for a way out"
    return Card(title, fields=[section("Odds", chances(rows)), *targets])


@shows("evasion")
def evasion_card(ctx: CommandContext, ship: Ship, result: Evaded) -> Card:
    lines = [f"{ship.name} was {result.hazard}."] if result.hazard else []
    card = Card("Clear of the hazard", lines, check_fields(result.check), Tone.GOOD)
    if not result.check.result.success:
        card.title, card.tone = "Collision", Tone.BAD
        card.lines.append("It gets clear, but the GM says how badly it is hit.")
    card.brief = [*card.lines, *check_brief(result.check)]
    return card


@previews
def evasion_odds(ctx: CommandContext, ship: Ship, move: Evade, situation: Situation) -> Card:
    return odds_card(ctx, move.plan(situation), "to get clear unharmed")
