"""Several campaigns on one server."""

from bot.cogs.campaign import commands as c
from bot.engine.cards import Card, Tone, section
from bot.engine.channels import is_gm_of
from bot.engine.commands import action, look_up
from bot.engine.context import CommandContext
from bot.engine.markup import channel_link, code, role_link
from bot.engine.request import Reply
from data.models.campaign import ONLY, GmSettings
from data.store import bindings, servers
from data.store.bindings import FIRST, MOST_CAMPAIGNS, Listed
from rules.errors import Refusal
from rules.names import fold

_CHANNELS_SHOWN = 8


def _campaigns(ctx: CommandContext) -> list[Listed]:
    ctx.require_server("There are several campaigns")
    return bindings.of_server(ctx.rows.conn, ctx.request.server)


def _give_channel(ctx: CommandContext, campaign: int, name: str, *lines: str) -> Reply:
    """It is no deed in either campaign, so it is in neither's log. The channel is told."""
    request = ctx.request
    if request.channel == ctx.gm_settings.channel:
        raise Refusal(
            "This is a campaign's GM channel, and holds its secrets. Change that in /gm setup first."
        )
    bindings.bind(ctx.rows.conn, request.channel, campaign)
    ctx.reopen()
    place = (
        "This channel and its threads now play"
        if request.channel == request.parent
        else "This thread now plays"
    )
    card = Card(f"{place} {name}", list(lines), tone=Tone.GOOD)
    return Reply(card, private=False, epoch=ctx.opening.epoch)


@action
def new(ctx: CommandContext, command: c.New) -> Reply:
    campaigns = _campaigns(ctx)
    if any(fold(each.name) == fold(command.name) for each in campaigns):
        raise Refusal(
            f"This server already has a campaign called {command.name}. /campaign use plays it here."
        )
    if len(campaigns) >= MOST_CAMPAIGNS:
        raise Refusal(
            f"A server can keep {MOST_CAMPAIGNS} campaigns. /campaign erase in one of them makes room."
        )
    rows = servers.create_another(ctx.rows.conn, ctx.request.server, command.name, ctx.now)
    gms = "anyone with Manage Server"
    if not ctx.request.manager and (role := ctx.gm_settings.role):  # else its maker would be locked out
        servers.put(rows, GmSettings(id=ONLY, role=role))
        gms += f", or {role_link(role)}"
    lines = f"GMs: {gms}.", f"{code('/gm setup')} names its own GM role and channel."
    return _give_channel(ctx, rows.campaign, command.name, *lines)


@action
def use(ctx: CommandContext, command: c.Use) -> Reply:
    chosen = next((each for each in _campaigns(ctx) if fold(each.name) == fold(command.name)), None)
    if chosen is None:
        raise Refusal(f"This server has no campaign called {command.name}. /campaign list shows them.")
    if not is_gm_of(ctx, chosen):
        raise Refusal(f"Only a GM of {chosen.name} can bring it to another channel.")
    if chosen.id == ctx.rows.campaign:
        return Reply(Card(f"{chosen.name} is already played here"))
    return _give_channel(ctx, chosen.id, chosen.name)


@look_up
def list_campaigns(ctx: CommandContext, command: c.List) -> Card:
    campaigns = _campaigns(ctx)
    fields = [
        section(f"{each.name} (here)" if each.id == ctx.rows.campaign else each.name, _played_in(ctx, each))
        for each in campaigns
    ]
    return Card("Campaigns on this server", fields=fields, notes=[f"{len(campaigns)} of {MOST_CAMPAIGNS}"])


def _played_in(ctx: CommandContext, campaign: Listed) -> str:
    if campaign.number == FIRST:
        return "Every channel that has no other"
    if not is_gm_of(ctx, campaign):
        return "Channels of its own"
    channels = bindings.channels(ctx.rows.conn, campaign.id)
    shown = ", ".join(map(channel_link, channels[:_CHANNELS_SHOWN])) or "No channel"
    return f"{shown} and more" if channels[_CHANNELS_SHOWN:] else shown
