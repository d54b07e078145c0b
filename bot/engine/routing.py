"""Where the public part of an outcome goes. What a GM does in the GM channel must still reach the table."""

from collections.abc import Iterator

from bot.engine.outcome import Outcome
from bot.engine.table import Table
from data.models.campaign import Person
from data.models.ship import Craft
from data.store import bindings, log, servers


def table_channel(table: Table, outcome: Outcome) -> int:
    """Where it belongs or was done, unless that is the GM's own channel, or is now another campaign's."""
    request, private = table.request, table.desk.channel if table.opening.desk else None
    if request.personal:
        return request.channel

    def open_to_table(channel: int | None) -> bool:
        if not channel or channel == private:
            return False
        return bindings.bound_to(table.rows.conn, channel) in (None, table.rows.campaign)

    if outcome.channel and open_to_table(outcome.channel):
        return outcome.channel
    by_gm = (table.reply_to or table.audience).gm
    if request.channel and not (by_gm and private in (request.channel, request.parent)):
        return request.channel
    elsewhere = filter(open_to_table, _likely_channels(table, outcome, private))
    return next(elsewhere, None) or outcome.channel or request.channel


def _likely_channels(table: Table, outcome: Outcome, private: int | None) -> Iterator[int | None]:
    """The craft's channel, else where the player last acted, else where anyone did."""
    rows = table.rows
    craft = [
        each for each in (*outcome.about, *outcome.involves) if isinstance(each, Craft) and not each.hidden
    ][:1]
    people = [
        person.id for user in outcome.ping_users[:1] for person in table.documents.keyed(Person, str(user))
    ]
    for each in craft:
        own = servers.channels_of(rows, each.ref)
        latest = log.last_channel(rows, private, craft=each.ref)
        yield from [latest] if latest in own else own
        people += [each.owner] if each.owner else []
    yield from (log.last_channel(rows, private, person=person) for person in people)
    yield log.last_channel(rows, private)
