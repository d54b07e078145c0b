"""Commands for a reader to try. Each is filled in from what they know, and kept only if it would go ahead."""

import re
from dataclasses import dataclass
from functools import cached_property

from bot.engine import runner
from bot.engine.context import CommandContext
from bot.engine.options import Options, fields_of
from bot.engine.skills import skill_options
from bot.play.crew import played_by
from bot.play.judging import Play
from bot.play.situations import situation_of
from bot.play.worlds import courses_from, places_of, whereabouts
from data.models.chart import Course, System
from data.models.ship import Ship
from data.starter import is_starter
from rules.errors import Refusal
from rules.space.moves import Move


@dataclass
class Examples:
    ctx: CommandContext
    ship: Ship
    named: bool  # whether a command must say which ship

    @cached_property
    def words(self) -> dict[str, str]:
        """What the placeholders stand for. One with nothing to name is left out."""
        ctx = self.ctx
        words = {"character": own[0].name} if (own := played_by(ctx, ctx.me)) else {}
        here = whereabouts(ctx, self.ship)
        if here is None:
            return words
        if courses := sorted(courses_from(ctx, here.id), key=_starters_first):
            nearest = min(courses, key=lambda course: course.distance_pc)
            words |= {"course": courses[0].name, "system": ctx.name(System, nearest.other_end(here.id))}
        world = situation_of(ctx, self.ship).world
        if world and world.is_body:
            words["body"] = world.name
        orbit_au = (world and world.orbit_au) or 0
        others = [each for each in places_of(ctx, here.id) if not (world and each.id == world.id)]
        if others:
            nearby = min(others, key=lambda each: (bool(each.planet), abs((each.orbit_au or 0) - orbit_au)))
            words["place"] = nearby.name
        return words

    def first(self, *templates: str) -> str | None:
        """The first of these that would run, as it is to be typed."""
        return next(filter(None, map(self._filled, templates)), None)

    def _filled(self, template: str) -> str | None:
        verb, *pairs = re.split(r" (\w+):", template.removeprefix("/"))
        model = self.ctx.catalog.commands[verb]
        try:
            options = {
                name: value.format_map(self.words)
                for name, value in zip(pairs[::2], pairs[1::2], strict=True)
            }
        except KeyError:
            return None
        if self.named and "ship" in fields_of(model):
            options["ship"] = self.ship.name
        crewed = {name: value for name, value in options.items() if name not in skill_options(model)}
        for given in [crewed, options] if self.ship.crew else [options]:
            if self._runs(model, given):
                typed = "".join(f" {name}:{value}" for name, value in given.items())
                return f"/{verb}{typed}".replace("`", "'")
        return None

    def _runs(self, model: type[Options], options: dict[str, str]) -> bool:
        """Whether the command would go ahead. Its changes are thrown away, and a move rolls nothing."""
        trial = self.ctx.seen_by(self.ctx.audience)
        trial.documents, trial.applied = self.ctx.documents.afresh(), {}
        handler = trial.catalog.handlers[model.verb]
        try:
            runner.admit(trial, model)
            trial.command = command = model.read(options)
            if isinstance(handler, Play):
                craft = handler.pick(trial, command)
                move = handler.build(trial, command, craft)
                return not (isinstance(move, Move) and move.why_not(situation_of(trial, craft, command)))
            run = handler.act or handler.look
            return run is not None and run(trial, command) is not None
        except Refusal:
            return False


def _starters_first(course: Course) -> tuple[int, str]:
    """A sort key: the starter courses in their own order, which their short ids give, and then the rest by name."""
    return len(course.id), course.id if is_starter(course.id) else course.key
