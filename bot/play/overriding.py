"""Effects that come of a GM's word and of no move. They reach events too."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.engine.outcome import Outcome
from bot.engine.request import Post
from bot.engine.table import Table
from bot.play import events, halts
from bot.play.events import Fired
from bot.play.results import Played, store
from data.models.pending import Held
from data.models.ship import Ship
from rules.space.effects import Effect, Elapse
from rules.space.service import Waited


@dataclass
class Overriding:
    """Call `apply` for each ship, then pass the outcome through `announced`."""

    table: Table
    fired: list[Fired] = field(default_factory=list)
    posts: list[Post] = field(default_factory=list)

    def apply(self, ship: Ship, effect: Effect) -> None:
        fired, halves = events.reach(self.table, [(ship, [effect])])
        before, after = halves.get(ship.ref, ([effect], ()))
        self.table.apply(ship, before)
        self.fired += fired
        if halves:
            ship.turn = self.table.documents.n
            self.posts += halts.halt(self.table, [ship], fired, self._as_a_wait(ship, after))

    def announced(self, outcome: Outcome) -> Outcome:
        outcome.posts += self.posts
        return events.announced(self.table, outcome, self.fired)

    def _as_a_wait(self, ship: Ship, rest: Sequence[Effect]) -> Held | None:
        hours = sum(effect.hours for effect in rest if isinstance(effect, Elapse))
        assert self.table.command is not None
        waited = Played(ship, Waited(effects=tuple(rest), hours=hours), self.table.command, [])
        return store(self.table, waited) if hours else None
