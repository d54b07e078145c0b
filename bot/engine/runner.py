"""Runs one command: checks who may, calls its action, applies or holds the outcome, and logs it."""

import sqlite3
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any, cast

from bot.engine import details, holding, live, outgoing, secret_acts, suggest, verdicts
from bot.engine.cards import Button, Card, Form, Live
from bot.engine.context import NOT_ITS_BUTTON, CommandContext, FirstUse
from bot.engine.delivery import deliver, refusal, reply_with
from bot.engine.markup import GM_ONLY, italic
from bot.engine.options import Channel, Member, Options, Role, Upload, fields_of, hint_of
from bot.engine.outcome import Blocked, Outcome, amended
from bot.engine.reading import Reader
from bot.engine.removals import protect_what_is_held
from bot.engine.request import Reply, Request
from bot.engine.routing import channel_to_log
from bot.engine.shared_options import Paged, Previewable, Rolling, Shared
from bot.engine.skills import ask_for_skills
from data.models.base import GM, PUBLIC
from data.models.pending import Pending
from data.models.ship import Craft
from data.store import log
from data.store.budget import TooLong
from data.store.pieces import give_way
from rules.dice import Dice, read_faces
from rules.errors import Refusal
from rules.space.crew import MissingSkill


def admit(ctx: CommandContext, command: type[Options]) -> None:
    """Make the checks that need no options: the button's campaign, GM rights, and whether the book is in play."""
    request = ctx.request
    if request.pressed and not (command.timeless or request.epoch == ctx.opening.epoch):
        raise Refusal(NOT_ITS_BUTTON)
    if command.gm:
        ctx.require_gm(f"use /{command.verb}" if command.slash else "decide that")
    ctx.catalog.admit(ctx, command)


def read(conn: sqlite3.Connection, request: Request, command: Options) -> Reply:
    """A look-up. One that the table would share is private if only its reader knows of what it names."""
    ctx = CommandContext(conn, request, writing=False)
    admit(ctx, type(command))
    if isinstance(command, Shared) and command.is_public(gm=ctx.gm):
        try:
            return replace(
                _read(ctx.narrowed_to_public(), command, public=True), backlog=outgoing.has_backlog(ctx)
            )
        except Refusal as unshared:
            if command.share:
                raise Refusal(f"That cannot be shared. As far as the table knows: {unshared}") from None
    return replace(_read(ctx, command, public=False), backlog=outgoing.has_backlog(ctx))


def _read(ctx: CommandContext, command: Options, *, public: bool) -> Reply:
    request = ctx.request
    ctx.command, look = command, ctx.catalog.handlers[command.verb].look
    assert look is not None
    try:
        card = look(ctx, command)
    except MissingSkill as missing:
        return _unskilled(ctx, command, missing)
    except Blocked as blocked:
        return _refused(ctx, blocked)
    if isinstance(card, Live):
        return live.first(ctx, command.verb, card.subject)
    turned = isinstance(command, Paged) and request.pressed and "page" in command.model_fields_set
    return replace(reply_with(ctx, card), private=not public, replaces=turned)


def perform(conn: sqlite3.Connection, request: Request, command: Options) -> Reply:
    """Run an action. The store may cut it short and run it again, so this leaves the request as it was."""
    rng, turn = request.rng, request.turn
    before = rng and rng.getstate()
    request.rng = rng or Random(request.seed)
    try:
        if reader := request.catalog.handlers[command.verb].reader:
            request.parsed = reader(request, command)
        ctx = CommandContext(conn, request, writing=True)
        give_way(conn)  # having enrolled a newcomer, it must not keep the writer while it works
        return _act(ctx, command)
    except (sqlite3.OperationalError, TooLong):
        if rng and before:  # or an outcome that is slow to work out, such as a misjump, would be rolled away
            rng.setstate(before)
        raise
    finally:
        request.rng, request.turn, request.parsed = rng, turn, None


def _act(ctx: CommandContext, command: Options) -> Reply:
    """Run an action, and save what is to be sent in the same transaction, so that a crash loses none of it."""
    conn = ctx.rows.conn
    opening, reply = ctx.opening, _write(ctx, command)
    reply.inspection = ctx.inspection
    outgoing.keep(ctx, reply)
    return live.after_change(conn, opening.campaign, reply) if opening.any_panel else reply


def write_within(conn: sqlite3.Connection, request: Request, command: Options) -> Reply:
    """Run and log one command from inside another, which makes its own reply."""
    return _write(CommandContext(conn, request, writing=True), command)


def _write(ctx: CommandContext, command: Options) -> Reply:
    admit(ctx, type(command))
    if ctx.opening.repeated:
        raise Refusal("That has already been done, and it only acts once. /log shows what came of it.")
    try:
        outcome = resolve(ctx, command)
    except MissingSkill as missing:
        return _unskilled(ctx, command, missing)
    except Blocked as blocked:  # nothing has been flushed, so there is nothing to roll back
        return _refused(ctx, blocked)
    if isinstance(outcome, Reply):  # the action ran other commands, which logged themselves
        return outcome
    if not isinstance(outcome, Outcome):
        return replace(reply_with(ctx, outcome), scrub=ctx.erased)
    ctx = outcome.context or ctx
    if isinstance(outcome.card, Card) and not outcome.notice:
        outcome.card.requires += _secrets_handed(ctx)
    secret_acts.hide_what_it_made(ctx, outcome)
    if outcome.needs_approval and ctx.restricted:
        outcome = holding.hold_edit(ctx, outcome)
    protect_what_is_held(ctx)
    if words := getattr(ctx.command, "say", None):
        outcome = _with_speech(outcome, words)
    return _record(ctx, outcome)


def _with_speech(outcome: Outcome, words: str) -> Outcome:
    """`say:` goes on the card and into the log. The table hears it even if the result is held."""
    line = italic(f"“{words}”")

    def spoken(card: Card) -> Card:
        return replace(card, lines=[*card.lines, line], summary=f"{card.log_line} {line}")

    notice = outcome.notice and amended(outcome.notice, spoken)
    return replace(outcome, card=amended(outcome.card, spoken), notice=notice)


def _refused(ctx: CommandContext, blocked: Blocked) -> Reply:
    return replace(reply_with(ctx, refusal(str(blocked), blocked.buttons)), refused=True)


def _unskilled(ctx: CommandContext, command: Options, missing: MissingSkill) -> Reply:
    try:
        return Reply(ask_for_skills(ctx, command, missing))
    except Blocked as blocked:
        return _refused(ctx, blocked)


def _retractable(ctx: CommandContext, outcome: Outcome) -> bool:
    """Whether a player who did this may take it back."""
    diceless = not (ctx.dice.tape or getattr(ctx.command, "entered", None))
    plain = not (outcome.final or outcome.closes or ctx.answering)
    return diceless and plain and not (outcome.stands or ctx.gm or ctx.strict)


def _secrets_handed(ctx: CommandContext) -> list[str]:
    """The keys of the secrets that the action loaded. One that it removed is known only to whoever acted."""
    actor = GM_ONLY if ctx.gm else f"person:{ctx.me}"
    return [key if ctx.documents.peek(":".join(key.split(":")[:2])) else actor for key in sorted(ctx.secrets)]


def resolve(ctx: CommandContext, command: Options) -> Outcome | Card | Form | Reply:
    """Call the command's action. Nothing is written yet."""
    ctx.command = command
    if ctx.request.personal and any(isinstance(value, Role | Channel) for value in command.given().values()):
        ctx.require_server("You can choose a role or a channel")
    if isinstance(command, Previewable):
        if command.secret:
            ctx.require_gm("roll in secret; a player does so through the GM's /gm request")
            ctx.secret = True
        if command.entered:
            ctx.require_trust("enter dice")
        if isinstance(command, Rolling) and command.dice:
            ctx.dice = Dice(read_faces(command.dice), ctx.request.rng)
    handler = ctx.catalog.handlers[command.verb]
    assert handler.act is not None
    parsed = [ctx.request.parsed] if handler.reader else []
    return cast("Outcome | Card | Form | Reply", handler.act(ctx, command, *parsed))


def _record(ctx: CommandContext, outcome: Outcome) -> Reply:
    documents, command = ctx.documents, ctx.command
    assert command is not None
    if documents.n - ctx.opening.oldest >= log.MOST_ENTRIES and not outcome.final:
        raise Refusal(
            f"This campaign's log is full, at {log.MOST_ENTRIES:,} entries. "
            "A GM can keep a copy with /campaign export, then make room with /campaign trim."
        )
    before = documents.flush()
    everyone = Reader(ctx.seen_by(PUBLIC))
    retractable = _retractable(ctx, outcome)
    extras = [Button("Undo", verdicts.TakeBack.verb, {"entry": documents.n})] if retractable else []
    if untold := secret_acts.withhold(ctx, outcome):
        extras.append(Button("Tell the table", verdicts.Tell.verb, {"entry": documents.n}))
    reply, versions = deliver(ctx, outcome, everyone, extras)
    lines = {key: card.log_line for key, card in versions.items()}
    craft = {
        each.ref: each for each in (*outcome.about, *outcome.involves) if isinstance(each, Craft) and each.id
    }
    first = documents.peek(outcome.about[0].ref) if outcome.about and outcome.about[0].id else None
    entry = log.Entry(
        n=documents.n,
        at=round(ctx.now, 3),
        command=command.verb,
        facts=outcome.facts,
        text=GM.pick(lines) or "",
        told={key: line for key, line in lines.items() if key != GM.key},
        person=ctx.me,
        options=_as_typed(ctx, command),
        clock=first.game_time if first else None,
        open=not reply.private,
        retractable=retractable or None,
        craft=list(craft),
        unseen=[ref for ref, each in craft.items() if not ctx.sees(each, audience=PUBLIC)],
    )
    trace = log.Trace(
        reads=[] if outcome.independent else sorted(documents.reads), before=before, closes=outcome.closes
    )
    log.append(
        ctx.rows,
        entry,
        None if outcome.final else trace,
        ctx.request.token,
        details.dump(versions, untold),
        channel_to_log(ctx, outcome),
        outcome.digest,
    )
    reply.entry = entry.n
    return reply


def _as_typed(ctx: CommandContext, command: Options) -> dict[str, Any]:
    """The options as the log keeps them, with no Discord user id and no file."""
    typed = {}
    for name, value in command.given().items():
        if isinstance(value, str | int | float):
            pass
        elif isinstance(value, Member):
            value = f"person:{person.id}" if (person := ctx.person_for(value)) else "someone"
        elif isinstance(value, Upload):
            value = value.filename
        else:
            value = str(getattr(value, "id", value))
        typed[name.removesuffix("_")] = value
    return typed


def suggestions(
    conn: sqlite3.Connection, request: Request, command: type[Options], option: str, filled: Mapping[str, Any]
) -> list[tuple[str, str]]:
    ctx = CommandContext(conn, request, writing=False)
    suggester = hint_of(fields_of(command)[option]).suggest
    try:
        admit(ctx, command)
        found = suggester(ctx, filled.get(option, ""), filled) if suggester else []
        return list(
            islice(((label[:100], value) for label, value in found if len(value) <= 100), suggest.MOST)
        )
    except Refusal:
        return []


def let_stand(conn: sqlite3.Connection, request: Request, pending: str) -> Reply | None:
    """Accept a mishap whose time is up, unless a GM has settled it. For a request, ping its player again."""
    try:
        ctx = CommandContext(conn, request, writing=True)
    except FirstUse:  # it has just been erased
        return None
    item = ctx.documents.load(Pending, pending)
    if item and item.question:
        reminder = holding.remind(ctx, item, item.question)
        outgoing.keep(ctx, reminder)
        return reminder
    return perform(conn, request, verdicts.Accept(entry=item.entries[-1])) if item else None
