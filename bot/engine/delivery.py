"""Who is sent what: one public reply if all would read the same, else a private one and a public notice."""

from bot.engine.cards import Card, Form
from bot.engine.outcome import Outcome
from bot.engine.reading import Reader
from bot.engine.request import Post, Reply
from bot.engine.table import Table
from data.models.base import GM
from data.models.ship import Craft


def reply_with(table: Table, shown: Card | Form) -> Reply:
    """A private reply that is not logged."""
    if isinstance(shown, Form):
        return Reply(shown)
    card = Reader(table).card(shown) or Card("Nothing to show")
    return Reply(card, epoch=table.opening.epoch, turns=_turns(table, [card]))


def deliver(table: Table, outcome: Outcome, everyone: Reader) -> Reply:
    subjects = outcome.subjects
    mine = theirs = everyone.card(outcome.notice or outcome.card, subjects)
    if outcome.notice or not everyone.missed_nothing:
        mine = Reader(table.seen_by(table.reply_to or table.audience)).card(outcome.card, subjects) or theirs
    channel = outcome.channel or table.request.channel
    posts = [
        post._replace(card=card)
        for post in outcome.posts
        if (card := (Reader(table.seen_by(GM)) if post.for_gm else everyone).card(post.card))
    ]
    secretive = (
        outcome.discreet or outcome.ping_user or table.named_a_secret or channel != table.request.channel
    )
    public = theirs is not None and mine == theirs and not secretive
    if theirs and not public:
        posts.insert(0, Post(channel, theirs, ping_user=outcome.ping_user))
    if mine is None or (mine == theirs and not public):
        mine = Card("Done", ["The table has been told."] if theirs else [])
    turns = _turns(table, [mine, *(post.card for post in posts)])
    return Reply(mine, not public, posts, table.opening.epoch, turns, scrub=table.erased, order=outcome.order)


def _turns(table: Table, cards: list[Card]) -> dict[str, int]:
    refs = {button.craft for card in cards for button in card.buttons if button.craft}
    return {ref: craft.turn for ref in refs if isinstance(craft := table.documents.peek(ref), Craft)}
