"""The panel's text. Each section has several wordings, and gets the fullest that there is room for."""

import re
import textwrap
from collections.abc import Sequence

from bot.cogs.bridge.controls import controls
from bot.cogs.voyage.cards import panel_lines
from bot.engine.cards import Card, Tone
from bot.engine.context import CommandContext
from bot.engine.markup import to_plain
from bot.engine.shortening import COLUMNS, height
from bot.play.books import catalog_of
from bot.play.calls import roll_buttons
from bot.play.crew import crew_of, seated, station_names
from bot.play.fittings import fuel_gauge
from bot.play.holds import purse_lines
from bot.play.offers import stranded_lines
from bot.play.positions import position_text
from bot.play.rights import waits_for
from data.models.ship import Ship
from rules import units
from rules.space.hull import Airframe, Wear
from rules.space.parts import Condition, Drive
from rules.space.state import InAir, Landed

MOST_LINES = 14
Wordings = Sequence[Sequence[str]]  # the fullest first


def panel_card(ctx: CommandContext, ship: Ship) -> Card:
    waiting = waits_for(ctx, ship)
    head = [
        *_fit([[position_text(ctx, ship)]], 2),
        *_fit([[_motion(ctx, ship)]], 1),
        *(_clip(line, COLUMNS) for line in panel_lines(ctx, ship)),
        *_fit([[f"Waiting for {waiting}"] if waiting else []], 1),
    ]
    damage, crew = _fit(_damage(ship), 1), _crew(ctx, ship)
    room = MOST_LINES - 1 - height(*head, *damage)
    trouble = _fit(_conditions(ctx, ship), room - 1 - height(*_fit(crew[-1:], 3)))
    stations = _fit(crew, room - 1 - height(*trouble))
    fuel = _fit(_fuel(ctx, ship), room - height(*trouble, *stations))
    stuck = waiting or any(condition.blocked for condition in ship.state.conditions)
    buttons, menus = controls(ctx, ship)
    buttons = roll_buttons(ctx, ship) or buttons
    lines = [*head, *fuel, *damage, *trouble, *stations]
    for extra in (*stranded_lines(buttons), *purse_lines(ship)):
        if height(*lines, extra) < MOST_LINES:
            lines.insert(len(lines) - len(stations), extra)
    return Card(_clip(ship.name, COLUMNS), lines, [], Tone.POOR if stuck else Tone.PLAIN, buttons, menus)


def _clip(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1].rstrip()}…"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _motion(ctx: CommandContext, ship: Ship) -> str:
    place, parts = ship.state.place, [ctx.date(ship.state.clock)]
    if isinstance(place, Landed):
        parts.append("landed")
    if isinstance(place, InAir):
        parts.append(f"in the air, {units.count(place.band, 'band')} up")
    if ship.state.velocity_kms:
        parts.append(f"{units.figure(ship.state.velocity_kms)} km/s")
    return " · ".join(parts)


def _fuel(ctx: CommandContext, ship: Ship) -> Wordings:
    """A stock drive that has burnt nothing needs no gauge."""
    state = ship.state
    kinds = [kind for kind in catalog_of(ctx).fittings if issubclass(kind, Drive)]
    drives = [kind for kind in kinds if state.has(kind) or kind.key in state.tanks]
    if not drives:
        return [["Fuel: full"]]
    shares = [f"{kind.key} {state.fuel(kind) / (state.fitted(kind).tank or 1):.0%}" for kind in drives]
    return [
        [f"{kind.key.capitalize()} {fuel_gauge(ship, kind)}" for kind in drives],
        [f"Fuel: {', '.join(shares)}"],
    ]


def _damage(ship: Ship) -> Wordings:
    wear, frame = ship.state.part_or_stock(Wear), ship.state.fitted(Airframe)
    tracks = [("hull", wear.hull, frame.hull), ("system", wear.system, frame.system)]
    marks = [f"{name} {damage}/{points}" for name, damage, points in tracks if damage]
    marks += [f"{name} {level}" for name, level in (("heat", wear.heat), *wear.named.items()) if level]
    return [[f"Damage: {', '.join(marks)}"] if marks else []]


def _conditions(ctx: CommandContext, ship: Ship) -> Wordings:
    conditions = sorted(ship.state.conditions, key=lambda condition: -len(condition.blocked))
    ways = [(_capital(each.label), _way_out(ctx, each)) for each in conditions]
    terse = [_clip(label, COLUMNS - len(way)) + way for label, way in ways]
    fewer = (
        [*terse[:kept], f"And {len(terse) - kept} more: /ship show"] for kept in range(len(terse) - 2, 0, -1)
    )
    return [
        [f"{_capital(each.describe())}. {each.remedy}" for each in conditions],
        terse,
        *fewer,
    ]


def _way_out(ctx: CommandContext, condition: Condition) -> str:
    """The first command that its remedy names."""
    named = re.search(r"/(\w+)(?: \w+)?", condition.remedy)
    if named is None:
        return ""
    return f": {named[0]}" if named[1] in ctx.catalog.groups else f": /{named[1]}"


def _crew(ctx: CommandContext, ship: Ship) -> Wordings:
    holders = {post: character for post in station_names(ctx) if (character := seated(ctx, ship, post))}
    held = [(_capital(post), character.name) for post, character in holders.items()]
    held += [("Aboard", each.name) for each in crew_of(ctx, ship) if each not in holders.values()]
    if not held:
        return [["No crew yet: /crew add"]]
    short = [f"{_clip(post, 10)} {_clip(name, 10)}" for post, name in held]
    return [
        [_clip(f"{post}: {name}", COLUMNS) for post, name in held],
        [" · ".join(short[start : start + 2]) for start in range(0, len(short), 2)],
    ]


def _fit(wordings: Wordings, room: int) -> list[str]:
    """The first wording that fits in this many rows, or else the last, cut."""
    for wording in wordings:
        if height(*wording) <= room:
            return list(wording)
    rows = [row for line in wordings[-1] for row in textwrap.wrap(to_plain(line), COLUMNS)]
    return [*rows[: room - 1], _clip(f"{rows[room - 1]}…", COLUMNS)]
