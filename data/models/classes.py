"""Ship classes."""

from data.models.base import HasParts, Hideable
from rules.space.hold import Quantity


class ShipClass(Hideable, HasParts):
    """A pattern for new ships. Its parts are their fittings."""

    kind = "class"
    quota = 100
    listed_by = "/class list"

    cargo_tons: Quantity | None = None

    @classmethod
    def plural(cls) -> str:
        return "ship classes"
