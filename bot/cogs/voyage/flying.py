"""Flying a voyage. Each leg runs as its own command, with its own log entry."""

from dataclasses import replace

from bot.cogs.voyage import cards
from bot.cogs.voyage import commands as c
from bot.cogs.voyage.actions import answered_levels, blocked, under_way, voyage_buttons
from bot.cogs.voyage.planning import Rehearsal, command_for, navigating
from bot.engine import details, runner
from bot.engine.cards import Card, Form, FormField, Tone
from bot.engine.commands import action
from bot.engine.context import CommandContext
from bot.engine.delivery import deliver
from bot.engine.markup import GM_ONLY
from bot.engine.options import Options
from bot.engine.outcome import Outcome
from bot.engine.reading import Reader
from bot.engine.request import Post, Reply
from bot.play.legs import Route
from bot.play.rights import waits_for
from bot.play.ships import serviced_ship
from bot.play.voyages import NEXT_LEG, aim_of, voyage_of
from data.models.base import PUBLIC, Audience
from data.models.ship import Ship
from data.store import log
from data.store.connections import savepoint
from rules import units
from rules.errors import Refusal

MOST_AT_ONCE = 25
_MOST_BLANKS = 5
_SEE_NEXT_LEG = f"{NEXT_LEG.label} says what is in the way."


class Passage:
    """The commands that one press runs."""

    def __init__(self, ctx: CommandContext, command: c.Flying, *onlookers: Audience) -> None:
        """The onlookers may have to be told, as they would find it, what stops the ship."""
        self.ctx, self._request = ctx, ctx.request
        self.ship = serviced_ship(ctx, command)
        self.voyage, _ = under_way(ctx, self.ship)
        self.replies: list[Reply] = []
        self.legs: list[cards.Flown] = []
        self.had_mishap = False  # on the last leg
        self._routes: dict[Audience, Route] = {}
        levels = answered_levels(ctx, command) if command.model_extra else {}
        for audience in (ctx.audience, *onlookers):
            self._find_route(ctx.seen_by(audience), levels)
        if levels:
            self._run(c.Remember.read(command.payload()))

    def _find_route(self, reader: CommandContext, levels: dict[str, int]) -> None:
        """From its first write a press holds the writer, so the chart is searched before that, and never after."""
        audience, known = navigating(reader, self.ship, self.voyage), reader.get(Ship, self.ship.id)
        if audience not in self._routes and known and voyage_of(reader, known):
            rehearsal = Rehearsal(reader, known, self.voyage)
            rehearsal.skills |= levels
            rehearsal.find_route()
            self._routes[audience] = rehearsal.route

    def route(self, reader: CommandContext) -> Route:
        route = self._routes.setdefault(navigating(reader, self.ship, self.voyage), Route())
        route.closed = _SEE_NEXT_LEG if self.legs else ""
        return route

    def form(self) -> Form | None:
        """For every skill that the rest of the voyage lacks."""
        missing = list(self._rehearsal().run().missing.values())[:_MOST_BLANKS]
        blanks = [
            FormField(skill.key, skill.label, hint=f"{skill.low} to {skill.high}", required=True, longest=4)
            for skill in missing
        ]
        return Form("Skills for this voyage", blanks) if blanks and self.ctx.can_ask else None

    def fly_one(self) -> None:
        """It raises a refusal, and changes nothing, if the next leg cannot be flown."""
        plan, since = self._rehearsal().run(1), self.ship.state.clock
        if not plan.stages:
            assert plan.obstacle is not None
            # Only a plain refusal takes back what this press has already written.
            raise plan.obstacle if self.replies else blocked(self.ctx, self.ship, plan.obstacle)
        if plan.missing:
            lacking = units.listing(skill.label for skill in plan.missing.values())
            raise Refusal(f"The next leg needs {lacking}. {NEXT_LEG.label} asks for it.")
        leg = plan.stages[0].leg
        self._run(command_for(self.ctx, self.ship, leg, self.voyage.skills))
        entry, settled = log.newest(self.ctx.rows), not waits_for(self.ctx, self.ship)
        self.had_mishap = settled and leg.mishap(entry.facts)
        label = leg.label if settled and not self.had_mishap and leg.passed(entry.facts) else ""
        self.legs.append(cards.Flown(entry, self.ship.state.clock - since, label, plan.keys))

    @property
    def goes_on(self) -> bool:
        reader = self.ctx.seen_by(self.ctx.audience)
        return bool(voyage_of(reader, reader.need(Ship, self.ship.id))) and not waits_for(self.ctx, self.ship)

    def _rehearsal(self) -> Rehearsal:
        reader = self.ctx.seen_by(self.ctx.audience)
        return Rehearsal(reader, self.ship, self.voyage, self.route(reader))

    def _run(self, command: Options) -> None:
        """The first command spends the button's token, so that the button acts once."""
        conn, request = self.ctx.rows.conn, replace(self._request, submitted=True)
        with savepoint(conn):
            reply = runner.write_within(conn, request, command)
            if reply.refused and isinstance(reply.card, Card):
                raise Refusal(" ".join(reply.card.lines))
        self._request = replace(request, token=None)
        self.ctx = CommandContext(
            conn, replace(self._request, submitted=self.ctx.request.submitted), writing=True
        )
        self.ship = self.ctx.need(Ship, self.ship.id)
        self.voyage = self.ship.voyage or self.voyage
        self.replies.append(reply)


def _with_buttons(passage: Passage, reply: Reply) -> Reply:
    """A card with no foot, or of a secret voyage, lacks the voyage's buttons."""
    ship = passage.ship
    if isinstance(card := reply.card, Card) and passage.goes_on:
        seen = reply.private or voyage_of(passage.ctx.seen_by(PUBLIC), ship)
        if seen and all(button.verb != NEXT_LEG.verb for button in card.buttons):
            reply.card = replace(card, buttons=[*voyage_buttons(ship), *card.buttons])
            reply.turns[ship.ref] = ship.turn
    return reply


@action
def next_leg(ctx: CommandContext, command: c.NextLeg) -> Reply | Form:
    passage = Passage(ctx, command)
    if ctx.can_ask and (form := passage.form()):
        return form
    passage.fly_one()
    return _with_buttons(passage, passage.replies[-1])


def _why_stopped(reader: CommandContext, ship: Ship, passage: Passage, obstructed: bool) -> str:
    """An obstacle is told as each reader would find it."""
    if not (known := voyage_of(reader, ship)):
        return ""
    if not obstructed:
        return f"One press flies {MOST_AT_ONCE} legs at most." if len(passage.legs) == MOST_AT_ONCE else ""
    plan = Rehearsal(reader, ship, known[0], passage.route(reader)).run(1)
    reader.disclosed |= plan.keys
    if plan.missing:
        return f"It needs {units.listing(skill.label for skill in plan.missing.values())}."
    return str(plan.obstacle or _SEE_NEXT_LEG)


@action
def fly_all(ctx: CommandContext, command: c.FlyAll) -> Reply | Form:
    passage = Passage(ctx, command, PUBLIC)
    if ctx.can_ask and (form := passage.form()):
        return form
    passage.fly_one()
    obstructed = False
    try:
        while passage.goes_on and not passage.had_mishap and len(passage.legs) < MOST_AT_ONCE:
            passage.fly_one()
    except Refusal:
        obstructed = True
    one_card_says_it_all = len(passage.legs) == 1 and not obstructed
    return _with_buttons(
        passage, passage.replies[-1] if one_card_says_it_all else _summary(passage, obstructed)
    )


def _heading(passage: Passage) -> tuple[str, Tone]:
    name, legs = passage.ship.name, units.count(len(passage.legs), "leg")
    if waits_for(passage.ctx, passage.ship):
        return f"{name} waits after {legs}", Tone.POOR
    if passage.had_mishap:
        return f"{name}: a mishap on leg {len(passage.legs)}", Tone.BAD
    if passage.goes_on:
        return f"{name} stops after {legs}", Tone.POOR
    return f"{name} arrives after {legs}", Tone.GOOD


def _summary(passage: Passage, obstructed: bool) -> Reply:
    """One card for all the legs. Its Details are kept with the last leg's entry."""
    ctx, ship, legs, heading = passage.ctx, passage.ship, passage.legs, _heading(passage)
    known_to_all = aim_of(ctx.seen_by(PUBLIC), passage.voyage) is not None

    def draw(reader: CommandContext) -> Card:
        known = reader.need(Ship, ship.id)
        title, tone = (
            heading if known_to_all or reader.learns(GM_ONLY) else (f"{ship.name} flies on", Tone.PLAIN)
        )
        remark = _why_stopped(reader, known, passage, obstructed)
        return replace(cards.flown_card(reader, known, title, legs, remark), tone=tone)

    ctx.documents.n = legs[-1].entry.n
    everyone = Reader(ctx.seen_by(PUBLIC))
    reply, kept = deliver(ctx, Outcome(draw, about=[ship]), everyone, [])
    if dumped := details.dump(kept):
        log.replace_details(ctx.rows, legs[-1].entry.n, dumped)
    here, posts = ctx.request.channel, (post for each in passage.replies for post in each.posts)
    reply.posts += [post for post in posts if post != Post(here, post.card)]  # all but the table's copies
    turns = {ref: turn for each in (*passage.replies, reply) for ref, turn in each.turns.items()}
    keys = {key for each in (*passage.replies, reply) for key in each.keys if everyone.sees(key)}
    return replace(
        passage.replies[-1], card=reply.card, private=reply.private, posts=reply.posts, turns=turns, keys=keys
    )
