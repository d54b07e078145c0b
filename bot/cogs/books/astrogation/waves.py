"""The wave that an arrival sends through a system. Other ships see its fingerprint, and no name."""

from bot.engine.cards import Field, section
from bot.engine.context import CommandContext
from bot.play.ships import IN_SERVICE
from bot.play.situations import situation_of
from data.filters import Filter, equals
from data.models.astrogation import Wave
from data.models.ship import Ship
from rules.astrogation.ship import Stardrive
from rules.astrogation.travel import LIGHT_HOURS_PER_AU
from rules.calendar import EARLIEST
from rules.space.state import Port
from rules.space.ways import distance_au

MOST_KEPT = 20  # in each system, and as many again that only the GM sees
MOST_SHOWN = 3


def record_wave(
    ctx: CommandContext, ship: Ship, system_id: str, clock: float, short_au: float, port: Port | None = None
) -> None:
    """Hidden ships change nothing of which waves the table has."""
    if ship.stock or not _has_company(ctx, ship, IN_SERVICE):
        return
    secret = ship.hidden or ship.lost or not _has_company(ctx, ship, IN_SERVICE & ~equals("hidden", True))
    earlier = [wave for wave in ctx.documents.keyed(Wave, system_id) if wave.secret == secret]
    for old in sorted(earlier, key=lambda wave: wave.clock, reverse=True)[MOST_KEPT - 1 :]:
        ctx.remove(old)
    wave = Wave(
        system=system_id,
        ship=ship.id,
        clock=clock,
        short_au=short_au,
        port=port,
        fingerprint=ship.state.fitted(Stardrive).signature,
        secret=secret,
    )
    ctx.add(wave)


def _has_company(ctx: CommandContext, ship: Ship, condition: Filter) -> bool:
    return ctx.opening.several_ships and any(
        id != ship.id for id, _ in ctx.rows.filtered(Ship.kind, condition)
    )


def wave_news(ctx: CommandContext, ship: Ship, since: float) -> list[str]:
    return [f"Wave of an arrival, {_line(ctx, *seen)}" for seen in _seen(ctx, ship) if seen[0] > since]


def wave_field(ctx: CommandContext, ship: Ship) -> Field:
    return section("Waves of arrivals", *(_line(ctx, *seen) for seen in _seen(ctx, ship)))


def _line(ctx: CommandContext, reached: float, wave: Wave) -> str:
    return f"{ctx.date(reached)}: {wave.fingerprint}"


def _seen(ctx: CommandContext, ship: Ship) -> list[tuple[float, Wave]]:
    """The latest waves to have reached the ship since it came to its system, each with the time that it did."""
    state = ship.state
    if not (state.system and ctx.opening.several_ships):
        return []
    waves = ctx.documents.keyed(Wave, state.system)
    came = max((wave.clock for wave in waves if wave.ship == ship.id and ctx.sees(wave)), default=EARLIEST)
    theirs = [wave for wave in waves if wave.ship != ship.id and wave.clock <= state.clock]
    if not theirs:
        return []
    situation, seen = situation_of(ctx, ship), []
    for wave in filter(None, map(ctx.copy_of, theirs)):
        away_au = wave.short_au + (distance_au(situation, wave.port or Port()) or 0)
        if came <= (reached := wave.clock + away_au * LIGHT_HOURS_PER_AU) <= state.clock:
            seen.append((reached, wave))
    return sorted(seen, key=lambda pair: (pair[0], pair[1].fingerprint))[-MOST_SHOWN:]
