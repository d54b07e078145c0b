from bot.cogs.campaign import commands as c
from bot.cogs.campaign.confirming import ask_first, whole_campaign
from bot.cogs.campaign.forgetting import belongings, forget_player
from bot.engine.cards import Card
from bot.engine.commands import action
from bot.engine.context import CommandContext
from bot.engine.markup import GM_ONLY
from bot.engine.outcome import Outcome
from bot.engine.routing import last_played_in
from bot.engine.shared_options import Confirmed
from data.store import bindings, pruning, servers
from rules.errors import Refusal


@action
def erase(ctx: CommandContext, command: c.Erase) -> Card:
    return _erase(ctx, command)


def _erase(ctx: CommandContext, command: Confirmed) -> Card:
    conn, mine = ctx.rows.conn, ctx.rows.campaign
    campaigns = bindings.of_server(conn, ctx.request.server)
    others = [each for each in campaigns if each.id != mine]
    which = next((each.name for each in campaigns if others and each.id == mine), "this campaign")
    warning = "Ships, crews, charts, settings and the log all go. /campaign export keeps a copy."
    if question := ask_first(command, f"Erase {which}?", warning, at_stake=whole_campaign(ctx)):
        return question
    servers.erase(conn, mine)
    ctx.erased = True
    if not others:
        return Card("Everything is erased", ["The next command here starts a new campaign."])
    servers.create_first(conn, ctx.request.where, ctx.now)  # if it was the first, whose place is never empty
    now = "start afresh" if campaigns[0].id == mine else f"play {campaigns[0].name} again"
    return Card(
        "The campaign is erased", [f"Its channels {now}. The server's other campaigns are as they were."]
    )


@action
def trim(ctx: CommandContext, command: c.Trim) -> Outcome | Card:
    dropped = ctx.opening.newest - command.keep - ctx.opening.oldest + 1
    if dropped <= 0:
        raise Refusal(f"The log has no more than {command.keep:,} entries, so there is nothing to trim.")
    title, last = f"Drop the oldest {dropped:,} log entries?", ctx.opening.newest - command.keep
    if question := ask_first(command, title, "/campaign export keeps a copy.", at_stake=last):
        return question
    played_in = last_played_in(ctx)
    pruning.trim(ctx.rows, last)
    return Outcome(
        Card(f"The oldest {dropped:,} log entries are dropped", veils=[GM_ONLY]),
        {"dropped": dropped},
        final=True,
        channel=played_in,
    )


@action
def forget(ctx: CommandContext, command: c.Forget) -> Card:
    if ctx.request.personal:
        return _erase(ctx, command)
    lines = [
        "Your Discord id and name, your saved rolls, your characters and your private courses are erased.",
        "Your ships stay, with no owner. Your log entries stay, without your name or your characters’.",
    ]
    if len(bindings.of_server(ctx.rows.conn, ctx.request.server)) > 1:
        lines.append("This server has other campaigns. Do the same in each that you played.")
    if question := ask_first(command, "Erase your data in this campaign?", *lines, at_stake=belongings(ctx)):
        return question
    forget_player(ctx)
    ctx.erased = True
    return Card("Your data is erased", ["If you use the bot here again, you start afresh."])
