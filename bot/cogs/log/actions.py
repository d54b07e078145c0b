from itertools import islice

from bot.cogs.log import cards
from bot.cogs.log.commands import Log
from bot.engine import details, verdicts
from bot.engine.cards import Button, Card
from bot.engine.commands import look_up
from bot.engine.context import CommandContext
from bot.engine.history import History, Told
from bot.play.ships import find_craft
from data.files import export
from rules.errors import Refusal

PAGE_SIZE = 8


@look_up
def read_log(ctx: CommandContext, command: Log) -> Card:
    ship = find_craft(ctx, command.ship) if command.ship else None
    title = (f"{ship.name}'s log" if ship else "The log") + (
        f": {command.player.name}" if command.player else ""
    )
    person = ctx.person_for(command.player) if command.player else None
    history = History(ctx, ship.ref if ship else None, person.id if person else None)
    newest = 0 if command.player and not person else ctx.opening.newest  # a stranger has no entries
    if command.download:
        whole = cards.markdown(ctx, title, history.oldest_first(0, newest))
        return Card(title, ["The whole log, oldest first."], files=export.attachments("log.md", whole))
    page, buttons = _page(history, command, newest)
    card = cards.page(ctx, title, page)
    card.buttons = buttons
    return card


def _page(history: History, command: Log, newest: int) -> tuple[list[Told], list[Button]]:
    """One page, oldest first, and a button for each side on which the reader has more to read."""
    if command.after is None:
        skip, through = (command.page - 1) * PAGE_SIZE, newest if command.through is None else command.through
        page = list(islice(history.newest_first(0, through), skip, skip + PAGE_SIZE))[::-1]
    else:
        page = list(islice(history.oldest_first(command.after, newest), PAGE_SIZE))
    after = page[-1].entry.n if page else command.after or 0
    through = page[0].entry.n - 1 if page else after
    same = command.model_dump(mode="json", exclude_unset=True, exclude={"after", "through"}) | {"page": 1}
    buttons = []
    if any(history.oldest_first(after, newest)):
        buttons.append(Button("Newer", command.verb, same | {"after": after}))
    if any(history.newest_first(0, through)):
        buttons.append(Button("Older", command.verb, same | {"through": through}))
    return page, buttons


@look_up
def show_details(ctx: CommandContext, command: verdicts.Details) -> Card:
    if card := ctx.audience.pick(details.load(ctx, command.entry)):
        return card
    raise Refusal("The details of that are no longer kept. /log has its story.")
