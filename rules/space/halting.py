"""Stopping a ship part way through a move's effects."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from rules.exact import tidy
from rules.space.effects import ARRIVED_AU, Burn, Coast, Drop, Effect, Elapse, Steer, Transfer, apply
from rules.space.situation import Situation
from rules.space.state import Port, ShipState
from rules.space.ways import distance_au
from rules.space.worlds import Chart

INSTANT_HOURS = 1e-6  # clocks closer than this read the same


class Halves(NamedTuple):
    """Applied in turn, they leave a ship as the whole would have."""

    before: tuple[Effect, ...]
    after: tuple[Effect, ...]


def split(situation: Situation, effects: Sequence[Effect], clock: float) -> Halves:
    """The effects up to the moment when the ship's clock reads `clock`, and the rest.

    An `Elapse` pays for whatever follows it, up to the next one. What is paid for by that moment comes before.
    In the stretch that the moment falls in, time, fuel, thrust and distance divide in proportion, and a transfer
    leaves the ship that share of the way across. What cannot divide, such as a jump, a landing or damage, comes
    wholly after, and so does any movement that follows it.
    """
    ship = situation.ship
    for index, effect in enumerate(effects):
        hours = clock - ship.clock
        if isinstance(effect, Elapse) and effect.hours > max(0, hours) + INSTANT_HOURS:
            if hours < INSTANT_HOURS:
                return Halves(tuple(effects[:index]), tuple(effects[index:]))
            paid, owed = _divide(replace(situation, ship=ship), effects[index + 1 :], hours / effect.hours)
            return Halves((*effects[:index], Elapse(hours), *paid), (Elapse(effect.hours - hours), *owed))
        ship = apply(ship, [effect])
    return Halves(tuple(effects), ())


def _divide(situation: Situation, effects: Sequence[Effect], share: float) -> Halves:
    """One burn and one coast divide. A second of either depends on where the first ends, so it waits."""
    before: list[Effect] = []
    after: list[Effect] = []
    burned = coasted = False
    for index, effect in enumerate(effects):
        match effect:
            case Drop():
                after.append(effect)
            case Steer() if not coasted:
                before.append(effect)
            case Burn(drive, fuel, change_kms) if not burned and (not fuel or tidy(fuel * (1 - share))):
                burned, first = True, Burn(drive, tidy(fuel * share), tidy(change_kms * share))
                before.append(first)
                after.append(Burn(drive, fuel - first.fuel, change_kms - first.change_kms))
            case Coast(whole_au) if not coasted and _stops_short(situation, before, whole_au * share):
                coasted = True
                before.append(Coast(whole_au * share))
                after.append(Coast(whole_au - whole_au * share))
            case Transfer(port) if not coasted and (gap_au := distance_au(situation, port)):
                across = (Steer(port, gap_au), Coast(gap_au * share))
                return Halves((*before, *across), (*after, *effects[index:]))
            case _:
                return Halves(tuple(before), (*after, *effects[index:]))
    return Halves(tuple(before), tuple(after))


def _stops_short(situation: Situation, steered: Sequence[Effect], flown_au: float) -> bool:
    """A coast that came within a hair of its goal would count as the arrival."""
    ship = apply(situation.ship, steered)
    return ship.goal is None or ship.to_go_au - flown_au >= ARRIVED_AU


def in_step(halves: Mapping[str, Halves]) -> dict[str, Halves]:
    """For ships that act together. Unless all are done, only time passes, so that none gets what none gave."""
    if len(halves) < 2 or not any(half.after for half in halves.values()):
        return dict(halves)
    return {
        ref: Halves(
            tuple(effect for effect in before if isinstance(effect, Elapse)),
            (*(effect for effect in before if not isinstance(effect, Elapse)), *after),
        )
        for ref, (before, after) in halves.items()
    }


def trail(ship: ShipState, effects: Sequence[Effect]) -> list[ShipState]:
    """The ship as it sets out, and after each effect."""
    return list(accumulate(effects, lambda state, effect: apply(state, [effect]), initial=ship))


def arrival(states: Sequence[ShipState], chart: Chart, system: str, world: str | None = None) -> float | None:
    """The clock at which a trail first comes to this system, or to this world of it. Staying there is no arrival."""

    def there(ship: ShipState) -> bool:
        if ship.system != system or world is None:
            return ship.system == system
        found = chart.world_at(system, ship.at) if isinstance(ship.at, Port) else None
        return found is not None and found.id == world

    return next((now.clock for was, now in pairwise(states) if there(now) and not there(was)), None)
