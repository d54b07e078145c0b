"""Runs one command: checks who may, calls its action, applies or holds the outcome, and logs it."""

import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from bot.engine import holding, suggest, verdicts
from bot.engine.cards import Blank, Card, Form
from bot.engine.commands import ACTIONS, LOOK_UPS, READERS
from bot.engine.delivery import deliver, reply_with
from bot.engine.markup import GM_ONLY, aspect, veil, veil_keys
from bot.engine.options import Member, Options, Upload, fields_of, hint_of
from bot.engine.outcome import Outcome
from bot.engine.reading import Reader
from bot.engine.request import NO_SERVER, Reply, Request
from bot.engine.shared_options import Paged, Previewable, Rolling, Shared
from bot.engine.table import Table
from bot.play import books
from bot.play.crew import MissingSkill
from data.models.base import TABLE, Document
from data.models.pending import Pending
from data.models.ship import Craft, Ship
from data.store import log
from rules.dice import Dice, read_faces
from rules.errors import Refusal


def admit(table: Table, command: type[Options]) -> None:
    """The checks that need no options."""
    request = table.request
    if request.server == NO_SERVER and not command.anywhere:
        raise Refusal(f"/{command.verb} needs a server: ships and courses belong to one.")
    if request.pressed and request.server != NO_SERVER and request.epoch != table.opening.epoch:
        raise Refusal("That button is from before this campaign was restored or erased. Type the command.")
    if command.gm:
        table.require_gm(f"use /{command.verb}" if command.slash else "decide that")
    books.require_in_use(table, command)


def read(conn: sqlite3.Connection, request: Request, command: Options) -> Reply:
    table = Table(conn, request, writing=False)
    admit(table, type(command))
    public = isinstance(command, Shared) and (
        command.shared_by_default and not table.gm if command.share is None else command.share
    )
    if public:
        table.narrow_to_table()
    table.command = command
    try:
        card = LOOK_UPS[command.verb](table, command)
    except MissingSkill as missing:
        return _ask_for_skills(table, command, missing)
    turned = isinstance(command, Paged) and request.pressed and "page" in command.model_fields_set
    return replace(reply_with(table, card), private=not public, replaces=turned)


def write(conn: sqlite3.Connection, request: Request, command: Options) -> Reply:
    if request.server == NO_SERVER:  # a DM's roll is shown and forgotten
        conn.execute("SAVEPOINT dm")
        reply = _write(Table(conn, request, writing=True), command)
        conn.execute("ROLLBACK TO dm")
        return reply
    return _write(Table(conn, request, writing=True), command)


def _write(table: Table, command: Options) -> Reply:
    admit(table, type(command))
    if table.opening.repeated:
        raise Refusal("That has already been done, and it only acts once. /log shows what came of it.")
    try:
        result = resolve(table, command)
    except MissingSkill as missing:
        return _ask_for_skills(table, command, missing)
    if not isinstance(result, Outcome):
        return replace(reply_with(table, result), scrub=table.erased)
    return _record(table, holding.hold_if_needed(table, finish(table, result)))


def resolve(table: Table, command: Options) -> Outcome | Card | Form:
    """Call the command's action. Nothing is written yet."""
    table.command = command
    if isinstance(command, Previewable):
        if command.secret:
            table.require_gm("roll in secret; a player does so through the GM's /gm request")
            table.secret = True
        if command.entered:
            table.require_trust("enter dice")
        if isinstance(command, Rolling) and command.dice:
            table.dice = Dice(read_faces(command.dice), table.request.rng)
    parsed = [table.request.parsed] if command.verb in READERS else []
    return ACTIONS[command.verb](table, command, *parsed)


def finish(table: Table, outcome: Outcome) -> Outcome:
    """What every outcome needs, whether it is then applied or held."""
    card = outcome.card
    for craft in outcome.craft:
        if not craft.stock:
            craft.turn = table.documents.n
            table.save(craft)
    subjects = [document.ref for document in (*outcome.craft[:1], *outcome.about) if document.id]
    card.veils += subjects
    if outcome.notice:  # then the story is worded for those who do not see the card, too
        outcome.notice.veils += subjects
    outcome.story = holding.behind(subjects if outcome.notice else card.veils, outcome.story or card.title)
    # A mishap's faces would tell a lost ship where it is.
    key = GM_ONLY if table.sealed else aspect(outcome.craft[0], "position") if outcome.craft else ""
    for label, faces in (("Entered dice", table.dice.used), ("Entered but not used", table.dice.unused)):
        if faces:
            card.notes.append(
                veil(key, f"{label}: {' '.join(map(str, faces))}", "" if table.sealed else label)
            )
    if outcome.waiting and table.dice.used:
        outcome.waiting.notes.append("Dice were entered")
    return outcome


def _record(table: Table, outcome: Outcome) -> Reply:
    documents, command = table.documents, table.command
    assert command is not None
    if documents.n - table.opening.oldest >= log.MOST_ENTRIES and not outcome.final:
        raise Refusal(
            f"This server's log is full, at {log.MOST_ENTRIES:,} entries. "
            "A GM can keep a copy with /campaign export, then make room with /campaign trim."
        )
    before = documents.flush()
    everyone = Reader(table, TABLE)
    reply = deliver(table, outcome, everyone)
    involved = (*outcome.craft, *outcome.about, *outcome.involves)
    entry = log.Entry(
        n=documents.n,
        at=round(table.now, 3),
        command=command.verb,
        facts=outcome.facts,
        story=outcome.story,
        person=table.me,
        options=_as_typed(table, command),
        clock=_clock(table, (*outcome.craft, *outcome.about)),
        open=not reply.private,
        craft=list(dict.fromkeys(d.ref for d in involved if isinstance(d, Craft) and d.id)),
        known=[key for key in veil_keys(outcome.story) if everyone.sees(key)],
    )
    trace = log.Trace(reads=sorted(documents.reads), before=before, closes=outcome.closes)
    log.append(table.rows, entry, None if outcome.final else trace, table.request.token)
    return reply


def _clock(table: Table, subjects: Sequence[Document]) -> float | None:
    """The first ship's date as it is stored, which a held outcome has not yet changed."""
    ship = table.documents.peek(subjects[0].ref) if subjects and subjects[0].id else None
    return ship.clock if isinstance(ship, Ship) else None


def _as_typed(table: Table, command: Options) -> dict[str, Any]:
    """The options for the log, with no user's id and no file."""
    typed = {}
    for name, value in command.given().items():
        if isinstance(value, str | int | float):
            pass
        elif isinstance(value, Member):
            value = f"person:{person.id}" if (person := table.person_for(value)) else "someone"
        elif isinstance(value, Upload):
            value = value.filename
        else:
            value = str(getattr(value, "id", value))
        typed[name.removesuffix("_")] = value
    return typed


def _ask_for_skills(table: Table, command: Options, missing: MissingSkill) -> Reply:
    """A button cannot take options, so it opens a form. Anything else is refused."""
    if not table.request.pressed or table.request.submitted:
        raise missing
    given = command.payload()
    blanks = [
        Blank(
            name,
            skill.label,
            hint="Leave blank to use the crew's",
            required=name == missing.option,
            longest=4,
        )
        for name, field in fields_of(type(command)).items()
        if (skill := hint_of(field).skill) and name not in given
    ]
    if not any(blank.required for blank in blanks):
        raise missing
    return Reply(Form("Whose skill?", [b._replace(hint="") if b.required else b for b in blanks[:5]]))


def suggestions(
    conn: sqlite3.Connection, request: Request, command: type[Options], option: str, filled: Mapping[str, Any]
) -> list[tuple[str, str]]:
    table = Table(conn, request, writing=False)
    suggester = hint_of(fields_of(command)[option]).suggest
    try:
        admit(table, command)
        found = suggester(table, filled.get(option, ""), filled) if suggester else []
        return list(
            islice(((label[:100], value) for label, value in found if len(value) <= 100), suggest.MOST)
        )
    except Refusal:
        return []


def let_stand(conn: sqlite3.Connection, request: Request, pending: str) -> Reply | None:
    """Accept a mishap that has waited long enough, unless a GM got there first."""
    item = Table(conn, request, writing=True).documents.load(Pending, pending)
    return write(conn, request, verdicts.Accept(entry=item.entries[-1])) if item else None
