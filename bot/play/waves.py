"""Storing and reading the waves of arrivals. A wave is secret if the players did not see its ship arrive."""

from bot.engine.context import CommandContext
from bot.play.ships import IN_SERVICE
from bot.play.situations import situation_of
from data.filters import Filter, equals
from data.models.astrogation import Wave
from data.models.ship import Ship
from rules.astrogation.landfall import Jumped
from rules.astrogation.waves import sightings, wave_of

MOST_KEPT = 20  # in each system, and as many again that only the GM sees
MOST_SHOWN = 3


def record_waves(ctx: CommandContext, lead: Ship, jump: Jumped) -> None:
    """Store a wave for each ship in a jump, hidden ones too. A hidden ship never changes the public waves."""
    for ship in () if lead.stock else (lead, *map(ctx.documents.peek, jump.voyage.others_wait_hours)):
        if not (isinstance(ship, Ship) and _has_company(ctx, ship, IN_SERVICE)):
            continue
        if wave := wave_of(jump, lead.state, ship.state):
            watched = _has_company(ctx, ship, IN_SERVICE & ~equals("hidden", True))
            secret = ship.hidden or ship.lost or not watched
            earlier = [old for old in ctx.documents.keyed(Wave, wave.system) if old.secret == secret]
            for old in sorted(earlier, key=lambda old: old.clock, reverse=True)[MOST_KEPT - 1 :]:
                ctx.remove(old)
            ctx.add(Wave(**dict(wave), ship=ship.id, secret=secret))


def _has_company(ctx: CommandContext, ship: Ship, condition: Filter) -> bool:
    return ctx.opening.several_ships and any(
        id != ship.id for id, _ in ctx.rows.filtered(Ship.kind, condition)
    )


def wave_lines(ctx: CommandContext, ship: Ship, since: float | None = None) -> list[str]:
    """The date and fingerprint of the latest waves to have reached a ship, of those that this reader knows."""
    state = ship.state
    waves = ctx.documents.keyed(Wave, state.system) if state.system and ctx.opening.several_ships else []
    own = [wave for wave in waves if wave.ship == ship.id and ctx.sees(wave)]
    others = [ctx.copy_of(wave) for wave in waves if wave.ship != ship.id and wave.clock <= state.clock]
    seen = sightings(situation_of(ctx, ship), own, filter(None, others))[-MOST_SHOWN:] if others else []
    return [f"{ctx.date(clock)}: {mark}" for clock, mark in seen if since is None or clock > since]
