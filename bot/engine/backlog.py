"""What a user is told after a reply: their own results whose replies were lost and, for a GM, the letters that wait."""

import sqlite3
from collections.abc import Collection

from bot.engine.cards import Card, Tone
from bot.engine.markup import bold, stamp
from bot.engine.reading import Reader
from bot.engine.request import Reply, Request
from bot.engine.table import Table
from data.store import owed, servers
from data.store.owed import Owed

MOST_TOLD = 5


def owe(table: Table, reply: Reply) -> None:
    """Note the entries that this reply tells of, until it has left."""
    if (user := table.request.user) is None:
        return
    if reply.entry:
        reply.owed = Owed(table.rows.campaign, user.id, range(table.opening.newest + 1, reply.entry + 1))
        owed.put(table.rows.conn, reply.owed, table.request.run)
    elif table.retold:
        reply.owed = Owed(table.rows.campaign, user.id, [table.retold])


def flagged(table: Table, reply: Reply) -> Reply:
    reply.backlog = table.opening.behind or (table.opening.untold and table.gm)
    return reply


def interrupted(conn: sqlite3.Connection, request: Request) -> Reply:
    """For a command whose writer died. If it was saved, its own reply stays owed, so typing it again asks first."""
    opening = servers.opening(conn, request.where, None, request.token, request.run)
    if opening and opening.repeated:
        line = "Your command was saved, so do not give it again. /log shows what came of it."
    else:
        line = "Your command may not have been saved. /log shows whether anything changed."
    return Reply(Card("The bot was interrupted", [line], tone=Tone.POOR))


def lost_replies(conn: sqlite3.Connection, request: Request, besides: Collection[int]) -> Reply | None:
    """A private card, in the words that /log would now give this user."""
    assert request.user is not None
    table = Table(conn, request, writing=False)
    lost = [entry for entry in owed.lost(table.rows, request.user.id, request.run) if entry.n not in besides]
    if not lost:
        return None
    reader, lines = Reader(table), []
    for entry in lost[-MOST_TOLD:]:
        story = "It has since been undone." if entry.undone_by else reader.story(entry)
        lines.append(f"{bold(f'/{entry.command}')} {stamp(entry.at)}: {story or 'It was saved.'}")
    if lost[MOST_TOLD:]:
        lines.append(f"/log has {len(lost) - MOST_TOLD:,} more.")
    card = Card("Saved earlier, but you may have had no reply", lines, tone=Tone.POOR)
    return Reply(card, owed=Owed(table.rows.campaign, request.user.id, [entry.n for entry in lost]))
