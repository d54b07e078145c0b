"""Flying a voyage. Each leg runs as its own command, with its own log entry."""

from dataclasses import replace
from itertools import islice

from bot.cogs.voyage import cards
from bot.cogs.voyage import commands as c
from bot.cogs.voyage.actions import blocked, under_way, voyage_buttons
from bot.cogs.voyage.planning import Rehearsal, command_for
from bot.engine import runner
from bot.engine.cards import Blank, Card, Form, Tone
from bot.engine.commands import action
from bot.engine.delivery import deliver
from bot.engine.markup import GM_ONLY
from bot.engine.options import Options
from bot.engine.outcome import Outcome
from bot.engine.reading import Reader
from bot.engine.request import Post, Reply
from bot.engine.table import Table
from bot.play.legs import Leg
from bot.play.rights import waits_for
from bot.play.ships import serviced_ship
from bot.play.voyages import NEXT_LEG, aim_of, voyage_of
from data.models.base import TABLE
from data.models.ship import Ship
from data.store import log
from rules import units
from rules.errors import Refusal

MOST_AT_ONCE = 25
_MOST_BLANKS = 5


class Passage:
    """The commands that one press runs."""

    def __init__(self, table: Table, command: c.Flying) -> None:
        self.table, self._request = table, table.request
        self.ship = serviced_ship(table, command)
        self.voyage, _ = under_way(table, self.ship)
        self.replies: list[Reply] = []
        self._route: dict[str, str] = {}
        if command.model_extra:
            self._run(c.Remember.read(command.payload()))

    def form(self) -> Form | None:
        """For every skill that the rest of the voyage lacks."""
        missing = list(self._rehearsal().run().missing.values())[:_MOST_BLANKS]
        blanks = [
            Blank(skill.key, skill.label, hint=f"{skill.low} to {skill.high}", required=True, longest=4)
            for skill in missing
        ]
        return Form("Skills for this voyage", blanks) if blanks and self.table.can_ask else None

    def fly_one(self) -> Leg:
        """It raises a refusal, and changes nothing, if the next leg cannot be flown."""
        plan = self._rehearsal().run(1)
        if not plan.stages:
            assert plan.obstacle is not None
            # Only a plain refusal takes back what this press has already written.
            raise plan.obstacle if self.replies else blocked(self.table, self.ship, plan.obstacle)
        if plan.missing:
            lacking = units.listing(skill.label for skill in plan.missing.values())
            raise Refusal(f"The next leg needs {lacking}. {NEXT_LEG.label} asks for it.")
        leg = plan.stages[0].leg
        self._run(command_for(self.table, self.ship, leg, self.voyage.skills))
        return leg

    @property
    def goes_on(self) -> bool:
        reader = self.table.seen_by(self.table.audience)
        return bool(voyage_of(reader, reader.need(Ship, self.ship.id))) and not waits_for(
            self.table, self.ship
        )

    def _rehearsal(self) -> Rehearsal:
        return Rehearsal(self.table.seen_by(self.table.audience), self.ship, self.voyage, self._route)

    def _run(self, command: Options) -> None:
        """The first command spends the button's token, so that the button acts once."""
        conn, request = self.table.rows.conn, replace(self._request, submitted=True)
        conn.execute("SAVEPOINT leg")
        try:
            reply = runner.write(conn, request, command)
            if reply.refused and isinstance(reply.card, Card):
                raise Refusal(" ".join(reply.card.lines))
        except Refusal:
            conn.execute("ROLLBACK TO leg")
            conn.execute("RELEASE leg")
            raise
        conn.execute("RELEASE leg")
        self._request = replace(request, token=None)
        self.table = Table(conn, replace(self._request, submitted=self.table.request.submitted), writing=True)
        self.ship = self.table.need(Ship, self.ship.id)
        self.voyage = self.ship.voyage or self.voyage
        self.replies.append(reply)


def _carrying_on(passage: Passage) -> Reply:
    """The leg's own reply. A card with no foot, or of a secret voyage, lacks the voyage's buttons."""
    reply, ship = passage.replies[-1], passage.ship
    if isinstance(card := reply.card, Card) and passage.goes_on:
        seen = reply.private or voyage_of(passage.table.seen_by(TABLE), ship)
        if seen and all(button.verb != NEXT_LEG.verb for button in card.buttons):
            reply.card = replace(card, buttons=[*voyage_buttons(ship), *card.buttons])
            reply.turns[ship.ref] = ship.turn
    return reply


@action
def next_leg(table: Table, command: c.NextLeg) -> Reply | Form:
    passage = Passage(table, command)
    if table.can_ask and (form := passage.form()):
        return form
    passage.fly_one()
    return _carrying_on(passage)


@action
def fly_all(table: Table, command: c.FlyAll) -> Reply | Form:
    passage = Passage(table, command)
    if table.can_ask and (form := passage.form()):
        return form
    since, earlier, obstacle = passage.ship.state.clock, len(passage.replies), ""
    leg, flown = passage.fly_one(), 1
    while passage.goes_on and flown < MOST_AT_ONCE and not leg.mishap(_newest(passage, 1)[0].facts):
        try:
            leg, flown = passage.fly_one(), flown + 1
        except Refusal as refused:
            obstacle = str(refused)
            break
    if flown == 1 and not obstacle:
        return _carrying_on(passage)
    del passage.replies[:earlier]
    return _summary(passage, leg, since, obstacle)


def _newest(passage: Passage, count: int) -> list[log.Entry]:
    return list(islice(log.entries(passage.table.rows), count))[::-1]


def _summary(passage: Passage, last: Leg, since: float, obstacle: str) -> Reply:
    """One card for all the legs. Its Details are kept with the last leg's entry."""
    table, ship, entries = passage.table, passage.ship, _newest(passage, len(passage.replies))
    legs, going = units.count(len(entries), "leg"), passage.goes_on
    if waits_for(table, ship):
        title, tone = f"{ship.name} waits after {legs}", Tone.POOR
    elif last.mishap(entries[-1].facts):
        title, tone = f"{ship.name}: a mishap on leg {len(entries)}", Tone.BAD
    elif going:
        title, tone = f"{ship.name} stops after {legs}", Tone.POOR
    else:
        title, tone = f"{ship.name} arrives after {legs}", Tone.GOOD
    everyone = Reader(table.seen_by(TABLE))
    heard_of = aim_of(table.seen_by(TABLE), passage.voyage) is not None

    def draw(reader: Table) -> Card:
        known = reader.need(Ship, ship.id)
        told = title if heard_of or reader.learns(GM_ONLY) else f"{ship.name} flies on"
        card = cards.flown_card(reader, known, told, entries, since)
        card.tone = tone if told == title else Tone.PLAIN
        if going and (remark := _why_stopped(reader, known, obstacle, len(entries))):
            card.lines.append(remark)
            card.ending.insert(0, remark)
        return card

    table.documents.n = entries[-1].n
    reply, details = deliver(table, Outcome(draw, about=[ship]), everyone, [])
    if details:
        log.replace_details(table.rows, entries[-1].n, details)
    here, posts = table.request.channel, (post for each in passage.replies for post in each.posts)
    reply.posts += [post for post in posts if post != Post(here, post.card)]  # all but the table's copies
    turns = {ref: turn for each in (*passage.replies, reply) for ref, turn in each.turns.items()}
    passage.replies.append(
        replace(passage.replies[-1], card=reply.card, private=reply.private, posts=reply.posts, turns=turns)
    )
    return _carrying_on(passage)


def _why_stopped(reader: Table, ship: Ship, obstacle: str, flown: int) -> str:
    """An obstacle is told as each reader would find it."""
    if not (known := voyage_of(reader, ship)):
        return ""
    if not obstacle:
        return f"One press flies {MOST_AT_ONCE} legs at most." if flown == MOST_AT_ONCE else ""
    plan = Rehearsal(reader, ship, known[0]).run(1)
    reader.disclosed |= plan.keys
    if plan.missing:
        return f"It needs {units.listing(skill.label for skill in plan.missing.values())}."
    return str(plan.obstacle or f"{NEXT_LEG.label} says what is in the way.")
