"""A plan is the voyage flown on a throw-away table, with dice on which no roll goes wrong."""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple

from bot.cogs.voyage.drives import drives
from bot.engine.context import CommandContext
from bot.engine.options import Options
from bot.engine.skills import skill_options
from bot.play import books
from bot.play.judging import Play
from bot.play.legs import Helm, Leg, Legs, Propulsion, Route
from bot.play.offers import REFUEL
from bot.play.playing import AnyMove
from bot.play.showing import registered
from bot.play.situations import situation_of
from bot.play.voyages import aim_of, has_arrived, same_port
from data.models.base import PUBLIC, Audience
from data.models.ship import Ship, Voyage
from data.store.view import Unseen, tag
from rules.dice import Dice
from rules.errors import Refusal
from rules.space.crew import MissingSkill, Skill
from rules.space.effects import Burn, Override, apply
from rules.space.moves import Move, Result
from rules.space.service import Refuel
from rules.space.situation import Situation
from rules.space.state import InAir, Landed, Orbiting, Port

MOST_PLANNED = 150


class Steady(random.Random):
    """Every die shows one face, or else its highest. A d100 shows 00."""

    def __init__(self, face: int = 3) -> None:
        super().__init__(0)
        self.face = face

    def randrange(self, sides: int, *_: Any) -> int:
        return 0 if sides == 100 else min(self.face, sides) - 1


class Stage(NamedTuple):
    leg: Leg
    hours: float
    system: str | None  # where it ends
    chance: Fraction  # of no mishap


@dataclass
class Plan:
    stages: list[Stage] = field(default_factory=list)
    fuel: dict[str, float] = field(default_factory=dict)  # by the drive's key
    missing: dict[str, Skill] = field(default_factory=dict)  # nobody has these, so the best level is supposed
    asked: set[str] = field(default_factory=set)  # the keys of all the skills that it rolls
    obstacle: Refusal | None = None  # what stops it short of the goal
    keys: set[str] = field(default_factory=set)  # of all that it drew on

    @property
    def hours(self) -> float:
        return sum(stage.hours for stage in self.stages)


def navigating(ctx: CommandContext, ship: Ship, voyage: Voyage) -> Audience:
    """Whose knowledge steers. A GM's would give secrets away, unless the voyage is itself a secret."""
    everyone = ctx.seen_by(PUBLIC)
    if ctx.audience.gm and everyone.sees(ship) and aim_of(everyone, voyage):
        return PUBLIC
    return ctx.audience


def command_for(ctx: CommandContext, ship: Ship, leg: Leg, skills: dict[str, int]) -> Options:
    model = ctx.catalog.commands[leg.verb]
    levels = {name: skills.get(skill.key) for name, skill in skill_options(model).items()}
    return model.read({"ship": tag(ship), **levels, **leg.options})


class Rehearsal:
    """One reader's copy of a ship, which can be flown and is then forgotten."""

    def __init__(
        self, reader: CommandContext, ship: Ship, voyage: Voyage, route: Route | None = None
    ) -> None:
        self.ctx = ctx = reader.seen_by(navigating(reader, ship, voyage))
        ctx.documents, ctx.applied, ctx.granted = reader.documents.afresh(), {}, set(ctx.granted)
        ctx.writing, ctx.offering = True, False  # as when a command is rolled; nothing is ever flushed
        known, aim = ctx.copy_of(ship), aim_of(ctx, voyage)
        if known is None or aim is None:
            raise Unseen("That voyage's goal is no longer known.")
        self.ship, self.voyage, self.aim = known.model_copy(), voyage, aim
        self.skills, self.route = dict(voyage.skills), route or Route()
        self.plan = Plan(keys=ctx.disclosed)
        self._built: tuple[Leg, AnyMove, Situation] | None = None
        ctx.documents.suppose(self.ship)

    def run(self, most: int = MOST_PLANNED, *, odds: bool = False) -> Plan:
        """To the goal, to an obstacle, or for this many legs."""
        try:
            while not self._arrived and len(self.plan.stages) < most:
                self._fly(self._choose(refuelling=True), odds=odds)
            if not self._arrived and most == MOST_PLANNED:
                raise Refusal(f"That is more than {MOST_PLANNED} legs. Go to somewhere on the way first.")
        except Refusal as refusal:
            self.plan.obstacle = refusal
        return self.plan

    def find_route(self) -> None:
        """Fly only until the way between the systems has been searched for."""
        with suppress(Refusal):
            for _ in range(MOST_PLANNED):
                if self.route.ways or self.ship.state.system == self.aim.system.id:
                    return
                leg = self._choose(refuelling=False)
                if not self.route.ways:
                    self._fly(leg)

    @property
    def _arrived(self) -> bool:
        return has_arrived(self.ctx, self.ship, self.voyage, self.aim)

    def _choose(self, *, refuelling: bool) -> Leg:
        while True:
            self._built = None
            helm = Helm(self.ctx, self.ship, self.aim, self.skills, self.route)
            try:
                return self._with_fuel(helm) if refuelling else self._first_legal(self._onward(helm))
            except MissingSkill as missing:
                lacking = [wanted.skill for wanted in missing.wanted]
                if all(skill.key in self.skills for skill in lacking):
                    raise
                self.plan.missing |= {skill.key: skill for skill in lacking}
                self.skills |= {skill.key: skill.high for skill in lacking}

    def _with_fuel(self, helm: Helm) -> Leg:
        """Fill up in orbit if the tank will not last to the next port, and put in at the port ahead if it is low."""
        state = self.ship.state
        in_orbit = state.place.port if isinstance(state.place, Orbiting) else None
        if state.tanks and in_orbit and _can_refuel(helm, in_orbit) and self._runs_short():
            return Leg(f"refuel at {_port_name(helm)}", REFUEL.verb)
        leg = self._first_legal(self._onward(helm))
        if (
            leg.short_of_fuel
            and state.tanks
            and isinstance(ahead := state.goal or state.at, Port)
            and not state.in_port
            and _can_refuel(helm, ahead)
        ):
            return self._first_legal(self._drive.to_port(helm, ahead))
        return leg

    def _runs_short(self) -> bool:
        ahead = Rehearsal(self.ctx, self.ship, self.voyage, self.route)
        ahead.skills |= self.skills
        try:
            while not ahead._arrived and len(ahead.plan.stages) < MOST_PLANNED:
                if (leg := ahead._choose(refuelling=False)).short_of_fuel:
                    return True
                ahead._fly(leg)
                if ahead.ship.state.in_port and ahead.ship.state.place != self.ship.state.place:
                    break
        except Refusal as refusal:
            return REFUEL.verb in refusal.mended_by
        return False

    @property
    def _drive(self) -> Propulsion:
        if drive := drives(self.ctx).get(self.voyage.drive):
            return drive
        raise Refusal(f"The book of the {self.voyage.drive} is switched off. Choose another with /go drive:.")

    def _onward(self, helm: Helm) -> Iterator[Leg]:
        state, aim = self.ship.state, self.aim
        pilotages = [book.pilotage for book in books.in_use(self.ctx)]
        if troubles := [leg for pilotage in pilotages for leg in pilotage.out_of_trouble(helm)]:
            yield from troubles
            return
        in_system = helm.situation.known_system().id == aim.system.id
        there = in_system and not state.velocity_kms and same_port(self.ctx, state.system, state.at, aim.port)
        if there and self.voyage.land and not aim.beyond_au:
            yield from (leg for pilotage in pilotages if pilotage.down for leg in pilotage.down(helm))
        elif isinstance(state.place, Landed | InAir):
            yield from (leg for pilotage in pilotages for leg in pilotage.up(helm))
        elif there:
            yield from self._drive.outward(helm, aim.beyond_au)
        elif in_system:
            yield from self._drive.to_port(helm, aim.port)
        else:
            yield from self._crossing(helm)

    def _crossing(self, helm: Helm) -> Legs:
        """A drive that cannot leave its system borrows another book's jump."""
        for drive in (self._drive, *drives(self.ctx, self.ship).values()):
            if drive.cross:
                return drive.cross(helm)
        raise Refusal(
            f"No book in play has a jump, so {self.ship.name} can go only within its own system. "
            "A GM can switch one on with /gm book, or use /gm move."
        )

    def _first_legal(self, legs: Legs) -> Leg:
        refusals = []
        for leg in legs:
            try:
                move, situation = self._move(leg)
                move.plan(situation)
            except MissingSkill:
                raise
            except Refusal as refusal:
                why = f"It would have to {leg.label}, with /{leg.verb}. {refusal}"
                refusals.append(
                    Refusal(why, mended_by=[leg.verb, *refusal.mended_by], obstacle=refusal.obstacle)
                )
            else:
                return leg
        if refusals:
            raise refusals[0]
        raise Refusal(
            f"No book in play can take {self.ship.name} on to {self.aim.name} by {self.voyage.drive}. "
            "Choose another drive:, or a GM can switch a book on with /gm book."
        )

    def _move(self, leg: Leg) -> tuple[AnyMove, Situation]:
        if self._built and self._built[0] is leg:  # it has just been tried, and is now flown
            return self._built[1:]
        ctx, handler = self.ctx, self.ctx.catalog.handlers[leg.verb]
        assert isinstance(handler, Play)
        ctx.granted.update(leg.lent)
        ctx.command = command = command_for(ctx, self.ship, leg, self.skills)
        move = handler.build(ctx, command, self.ship)
        assert isinstance(move, Move)
        situation = replace(situation_of(ctx, self.ship, command), true_system=self.ship.state.system)
        self._built = leg, move, situation
        return move, situation

    def _fly(self, leg: Leg, *, odds: bool = False) -> None:
        ctx, ship, plan, chance = self.ctx, self.ship, self.plan, Fraction(1)
        move, situation = self._move(leg)
        move.plan(situation)
        plan.asked |= situation.skills_asked
        if odds and leg.safety and not plan.missing:
            chance = leg.safety(move.odds(situation))
        if leg.supposing:
            move, situation = self._move(replace(leg, options={**leg.options, **leg.supposing}))
        result, since = self._smoothly(leg, move, situation), ship.state.clock
        if leg.charts and (keep := registered(books.catalog_of(ctx).result_cards, result).keep):
            result = keep(ctx, ship, result) or result
        ship.take(result.effects)
        for ref, effects in result.others.items():
            if other := ctx.documents.peek(ref):
                other.take(effects)
        for effect in result.effects:
            if isinstance(effect, Burn):
                plan.fuel[effect.drive.key] = plan.fuel.get(effect.drive.key, 0) + effect.fuel
        plan.stages.append(Stage(leg, ship.state.clock - since, ship.state.system, chance))

    def _smoothly(self, leg: Leg, move: AnyMove, situation: Situation) -> Result:
        for face in leg.faces:
            result: Result = move.resolve(situation, Dice(source=Steady(face)))
            bearable = face == leg.faces[-1] and not result.mishap  # as correction burns are
            if leg.passed(result.facts) and (bearable or not leg.mishap(result.facts)):
                return result
        raise Refusal(f"No roll is good enough for {self.ship.name} to {leg.label}. It needs a better crew.")


def _can_refuel(helm: Helm, port: Port) -> bool:
    """Whether the ship could fill up in orbit there. A plan never counts on a GM's rescue."""
    state = helm.ship.state
    there = apply(state, [Override(Orbiting(system=state.system, port=port))])
    return Refuel().why_not(replace(helm.situation, ship=there, gm=False)) is None


def _port_name(helm: Helm) -> str:
    world = helm.situation.world
    return world.name if world else helm.situation.known_system().name
