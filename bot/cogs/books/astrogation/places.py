"""Places within a system."""

from collections.abc import Mapping
from typing import Any

from bot.engine.table import Table
from bot.play.positions import whereabouts
from bot.play.ships import pick_ship
from data.matching import choose
from data.models.chart import Place, System
from rules.errors import Refusal
from rules.names import fold


def find_place(system: System, text: str) -> Place:
    if not system.places:
        raise Refusal(f"{system.name} has no places on the chart. A GM can add them with /chart place.")
    return choose(f"place in {system.name}", text, {place.name: place for place in system.places})


def aim_within(table: Table, system: System, text: str | None) -> str | None:
    """What a jump aims at. A system with no charted places takes any name."""
    if not text or not fold(text) or fold(text) == system.key:
        return system.places[0].name if system.places else None
    if system.places:
        return find_place(system, text).name
    if others := table.named(System, text):
        raise Refusal(
            f"This jump ends at {system.name}, not {others[0].name}. to: names a place in {system.name}."
        )
    return text


def places_here(table: Table, filled: Mapping[str, Any]) -> list[str]:
    system = whereabouts(table, pick_ship(table, filled.get("ship")))
    return [place.name for place in system.places] if system else []
