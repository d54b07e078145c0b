"""`/log`, and the Details button."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import cache
from itertools import groupby, islice

from bot.engine import details, verdicts
from bot.engine.cards import Button, Card, section
from bot.engine.commands import look_up
from bot.engine.context import CommandContext
from bot.engine.history import History, Told
from bot.engine.markup import SEPARATOR, italic, stamp, to_file_markdown
from bot.engine.options import Member, flag, option
from bot.engine.shared_options import Paged, Shared
from bot.play.options import craft_name
from bot.play.ships import find_craft
from data.files import export
from rules.errors import Refusal


class Log(Paged, Shared):
    """The story so far, newest page first"""

    verb = "log"
    shared_by_default = False

    ship: str | None = craft_name("Only this ship's or vehicle's log")
    player: Member | None = option("Only what this player did")
    download: bool = flag("Get all of it as a Markdown file")
    through: int | None = None  # from Older: the entry to read back from
    after: int | None = None  # from Newer: the entry to read on from


PAGE_SIZE = 8


@look_up
def read_log(ctx: CommandContext, command: Log) -> Card:
    ship = find_craft(ctx, command.ship) if command.ship else None
    title = (f"{ship.name}'s log" if ship else "The log") + (
        f": {command.player.name}" if command.player else ""
    )
    person = ctx.person_for(command.player) if command.player else None
    history = History(ctx, ship.ref if ship else None, person.id if person else None)
    newest = 0 if command.player and not person else history.newest  # a stranger has no entries
    if command.download:
        whole = _markdown(ctx, title, history.oldest_first(0, newest))
        return Card(title, ["The whole log, oldest first."], files=export.attachments("log.md", whole))
    page, buttons = _page(history, command, newest)
    card = _card(ctx, title, page)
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
    raise Refusal("The details of that are no longer kept. /log has its summary.")


_DAY_SECONDS = 86_400
_AT_ONCE = 100  # entries to escape in one pass


class _Captions:
    """The heading and the typed command that stand beside each line of the log."""

    def __init__(self, ctx: CommandContext) -> None:
        self._gm, self._name_of, self._date = ctx.audience.gm, cache(ctx.name_of), ctx.date

    def heading(self, told: Told) -> str:
        """Players get no entry numbers, whose gaps would count the GM's secrets."""
        entry = told.entry
        number = f"#{entry.n} · " if self._gm else ""
        date = "" if entry.clock is None else f"{self._date(entry.clock)} · "
        return f"{number}{date}{self._name_of(entry.person)}{' · undone' if entry.undone_by else ''}"

    def typed(self, told: Told) -> str:
        """For players, only the numbers of a command that the table saw: a name may have been hidden since."""
        entry = told.entry
        if not (self._gm or entry.open):
            return ""
        words = [f"/{entry.command}"]
        for name, value in entry.options.items():
            if not isinstance(value, str):
                if self._gm or name != "entry":
                    words.append(f"{name}:{str(value).lower().removesuffix('.0')}")
            elif self._gm or name in ("dice", "result"):
                named = value.startswith("person:")
                words.append(f"{name}:{self._name_of(value.removeprefix('person:')) if named else value}")
        return " ".join(words)


def _card(ctx: CommandContext, title: str, entries: list[Told]) -> Card:
    captions = _Captions(ctx)
    fields = [
        section(
            captions.heading(told),
            told.text,
            " · ".join(filter(None, [captions.typed(told), stamp(told.entry.at)])),
        )
        for told in entries
    ]
    return Card(title, [] if fields else ["Nothing here yet."], fields)


def _markdown(ctx: CommandContext, title: str, entries: Iterable[Told]) -> Iterator[bytes]:
    yield f"# {to_file_markdown(title)}\n".encode()
    captions = _Captions(ctx)
    for day, played in groupby(entries, lambda told: told.entry.at // _DAY_SECONDS):
        yield f"\n## Played on {datetime.fromtimestamp(day * _DAY_SECONDS, UTC).date()}\n\n".encode()
        items = (_item(captions, told) for told in played)
        while some := SEPARATOR.join(islice(items, _AT_ONCE)):
            yield ("- " + to_file_markdown(some).replace(SEPARATOR, "\n- ") + "\n").encode()


def _item(captions: _Captions, told: Told) -> str:
    typed = captions.typed(told)
    return f"{italic(captions.heading(told))}: {told.text}" + (f" ({typed})" if typed else "")
