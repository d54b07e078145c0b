from bot.cogs.gm import commands as c
from bot.core.cards import Card
from bot.core.commands import action
from bot.core.markup import GM_ONLY, veil
from bot.core.outcome import Outcome
from bot.core.reading import Reader
from bot.core.table import Table
from data.models.base import TABLE
from data.models.ship import Ship
from data.undo import undo_newest


@action
def undo(table: Table, command: c.Undo) -> Outcome:
    craft = table.find(Ship, command.ship).ref if command.ship else None
    undone = undo_newest(table.documents, craft)
    newest = undone[0]
    # Judged now that it is undone, so that what was hidden before is hidden again.
    told = Reader(table, TABLE).text(newest.story, newest.known)
    numbers = " and ".join(str(entry.n) for entry in reversed(undone))
    card = Card("Undone", [newest.story], notes=[f"Log entry {numbers}"], veils=[GM_ONLY])
    touched = [document for ref in newest.craft if (document := table.documents.peek(ref))]
    return Outcome(
        card,
        {"entry": newest.n, "undid": newest.command},
        veil(
            GM_ONLY, f"Undone (entry {numbers}): {newest.story}", told and f"The GM took back: {newest.story}"
        ),
        involves=touched,
        notice=Card("The GM took something back", [told], veils=[] if told else [GM_ONLY]),
        final=True,
    )
