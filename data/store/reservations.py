"""A campaign that is built unseen, a piece a transaction, to take another's place at a stroke.

Until then it is scrap that falls due in an hour. Each campaign has one at most, which no other can adopt.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from data.store import log, servers
from data.store.pieces import give_way
from data.store.rows import Rows
from rules.errors import Refusal

SECONDS = 3600
LOG = "log"


class Piece(NamedTuple):
    kind: str  # of document, or `LOG`
    rows: list[Any]


def stage(replaced: Rows, pieces: Iterable[Piece], now: float) -> int:
    """Returns its epoch, by which it is found."""
    conn = replaced.conn
    servers.drop_reservation(conn, replaced.campaign)
    epoch = servers.new_epoch(conn)
    sql = "INSERT INTO campaign (epoch, left_at, replaces) VALUES (?, ?, ?)"
    conn.execute(sql, (epoch, now + SECONDS, replaced.campaign))
    give_way(conn)
    for kind, rows in pieces:
        staged = find(replaced, epoch, now)
        if kind == LOG:
            log.restore(staged, rows)
        else:
            staged.put(kind, rows)
        give_way(conn)
    return epoch


def find(replaced: Rows, epoch: int, now: float) -> Rows:
    sql = "SELECT id FROM campaign WHERE epoch = ? AND replaces = ? AND left_at > ?"
    if not (row := replaced.conn.execute(sql, (epoch, replaced.campaign, now)).fetchone()):
        raise Refusal(
            "That file is no longer held, so nothing was changed. One is kept for an hour, or until the next "
            "import or /campaign forget. Type /campaign import again."
        )
    return Rows(replaced.conn, row[0])


def adopt(replaced: Rows, epoch: int, now: float) -> None:
    """It takes the other's name and channels."""
    conn = replaced.conn
    # This write takes the lock, so that no sweep can begin on it after it is found.
    conn.execute("UPDATE campaign SET epoch = epoch WHERE id = ?", (replaced.campaign,))
    staged = find(replaced, epoch, now).campaign
    sql = "SELECT server, number, name, owner FROM campaign WHERE id = ?"
    place = conn.execute(sql, (replaced.campaign,)).fetchone()
    conn.execute("UPDATE campaign SET replaces = NULL WHERE id = ?", (staged,))
    conn.execute("UPDATE binding SET campaign = ? WHERE campaign = ?", (staged, replaced.campaign))
    servers.erase(conn, replaced.campaign)
    sql = "UPDATE campaign SET server = ?, number = ?, name = ?, owner = ?, left_at = NULL WHERE id = ?"
    conn.execute(sql, (*place, staged))
