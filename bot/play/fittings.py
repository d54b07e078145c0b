"""A ship's drives and hull: its own, or else the stock ones."""

from typing import Any, TypeVar

from bot.engine.cards import Card, Field, Tone
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from data.models.ship import Ship
from rules.errors import Refusal
from rules.space.parts import Fitting

F = TypeVar("F", bound=Fitting)


def fitted(ship: Ship, kind: type[F]) -> F:
    return ship.part(kind) or kind.stock()


def use_fitting(table: Table, ship: Ship, kind: type[F]) -> F:
    """The fitting that a command relies on."""
    if not ship.stock and not ship.has(kind) and table.restricted:
        raise Refusal(
            f"{ship.name} has no {kind.key}, and this table plays with strict trust. Fit one with /ship {kind.key}."
        )
    return fitted(ship, kind)


def refit(ship: Ship, kind: type[F], changes: dict[str, Any]) -> F:
    """Change only what is given."""
    fitting = kind.model_validate(fitted(ship, kind).model_dump() | changes)
    ship.put(fitting)
    return fitting


def refitted(table: Table, ship: Ship, summary: Field) -> Outcome:
    card = Card(f"{ship.name} is refitted", fields=[summary], tone=Tone.GOOD)
    story = f"{ship.name} is refitted: {summary.name.lower()}."
    return Outcome(card, story=story, about=[table.save(ship)], needs_approval=True)


def heading(ship: Ship, kind: type[Fitting], title: str) -> str:
    return title if ship.has(kind) else f"{title} (stock)"


def stock_notes(ship: Ship, *kinds: type[Fitting]) -> list[str]:
    if ship.stock:
        return ["Stock ship: nothing moved. /ship add keeps track of one."]
    missing = [kind.key for kind in kinds if not ship.has(kind)]
    return [f"Stock {' and '.join(missing)}"] if missing else []
