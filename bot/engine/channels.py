"""Giving a channel to a campaign. Only a GM of the campaign that plays there can give it away."""

from bot.engine.options import Room
from bot.engine.request import Inspection
from bot.engine.table import Table
from data.store import bindings, log
from data.store.bindings import Listed, Where
from data.store.rows import Rows
from rules.errors import Refusal


def is_gm_of(table: Table, campaign: Listed) -> bool:
    return table.request.manager or campaign.gm_role in table.request.roles


def claim_gm_channel(table: Table, room: Room) -> None:
    """Bind it to this campaign, unless another plays there."""
    conn, server, mine = table.rows.conn, table.request.server, table.rows.campaign
    if bindings.played(conn, Where(server, room.id, room.parent)) != mine:
        first = bindings.of_server(conn, server)[0]
        bound = any(bindings.bound_to(conn, id) for id in (room.id, room.parent) if id)
        in_use = first.gm_channel == room.id or bindings.has_played_in(Rows(conn, first.id), room.id)
        if bound or in_use or not is_gm_of(table, first):
            raise Refusal(
                "Another campaign plays in that channel. Choose one of this campaign's, "
                "or have a GM of both type /campaign use there first."
            )
    bindings.bind(conn, room.id, mine)


def check_permissions(table: Table) -> None:
    """Have the reply say where the bot cannot post for this campaign, and whether it can ping the GMs."""
    desk = table.desk
    table.inspection = Inspection(desk.channel, log.last_channel(table.rows, desk.channel), desk.role)
