"""What a user is told after a reply: their own results whose replies were lost and, for a GM, the letters that wait."""

import sqlite3
from collections.abc import Collection

from bot.engine.cards import Card, Tone
from bot.engine.context import CommandContext
from bot.engine.markup import bold, stamp
from bot.engine.reading import Reader
from bot.engine.request import Reply, Request
from data.store import owed, servers
from data.store.owed import Owed

MOST_TOLD = 5


def owe(ctx: CommandContext, reply: Reply) -> None:
    """Note the entries that this reply tells of, until it has left."""
    if (user := ctx.request.user) is None:
        return
    if reply.entry:
        reply.owed = Owed(ctx.rows.campaign, user.id, range(ctx.opening.newest + 1, reply.entry + 1))
        owed.put(ctx.rows.conn, reply.owed, ctx.request.run)
    elif ctx.retold:
        reply.owed = Owed(ctx.rows.campaign, user.id, [ctx.retold])


def flagged(ctx: CommandContext, reply: Reply) -> Reply:
    reply.backlog = ctx.opening.behind or (ctx.opening.untold and ctx.gm)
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
    ctx = CommandContext(conn, request, writing=False)
    lost = [entry for entry in owed.lost(ctx.rows, request.user.id, request.run) if entry.n not in besides]
    if not lost:
        return None
    reader, lines = Reader(ctx), []
    for entry in lost[-MOST_TOLD:]:
        story = "It has since been undone." if entry.undone_by else reader.story(entry)
        lines.append(f"{bold(f'/{entry.command}')} {stamp(entry.at)}: {story or 'It was saved.'}")
    if lost[MOST_TOLD:]:
        lines.append(f"/log has {len(lost) - MOST_TOLD:,} more.")
    card = Card("Saved earlier, but you may have had no reply", lines, tone=Tone.POOR)
    return Reply(card, owed=Owed(ctx.rows.campaign, request.user.id, [entry.n for entry in lost]))
