"""Binds a GM channel to a campaign. Only a GM of the campaign that plays there can give it away."""

from bot.engine.context import CommandContext
from bot.engine.options import Channel
from bot.engine.request import Inspection
from data.store import bindings, log
from data.store.bindings import Listed, Where
from data.store.rows import Rows
from rules.errors import Refusal


def is_gm_of(ctx: CommandContext, campaign: Listed) -> bool:
    return ctx.request.manager or campaign.gm_role in ctx.request.roles


def claim_gm_channel(ctx: CommandContext, channel: Channel) -> None:
    """Bind the channel to this campaign, unless another campaign plays there."""
    conn, server, mine = ctx.rows.conn, ctx.request.server, ctx.rows.campaign
    if bindings.played(conn, Where(server, channel.id, channel.parent)) != mine:
        first = bindings.of_server(conn, server)[0]
        bound = any(bindings.bound_to(conn, id) for id in (channel.id, channel.parent) if id)
        in_use = first.gm_channel == channel.id or bindings.has_played_in(Rows(conn, first.id), channel.id)
        if bound or in_use or not is_gm_of(ctx, first):
            raise Refusal(
                "Another campaign plays in that channel. Choose one of this campaign's, "
                "or have a GM of both type /campaign use there first."
            )
    bindings.bind(conn, channel.id, mine)


def check_permissions(ctx: CommandContext) -> None:
    """Have the reply say where the bot cannot post for this campaign, and whether it can ping the GMs."""
    settings = ctx.gm_settings
    ctx.inspection = Inspection(settings.channel, log.last_channel(ctx.rows, settings.channel), settings.role)
