from bot.cogs.gm import commands as c
from bot.engine.cards import Card
from bot.engine.commands import action
from bot.engine.markup import GM_ONLY, behind, veil
from bot.engine.outcome import Outcome
from bot.engine.reading import Reader
from bot.engine.table import Table
from bot.play.ships import find_craft
from data.models.base import TABLE
from data.store.undo import undo_newest


@action
def undo(table: Table, command: c.Undo) -> Outcome:
    craft = find_craft(table, command.ship).ref if command.ship else None
    undone = undo_newest(table.documents, craft)
    newest = undone[0]
    # Judged now that it is undone, so that what was hidden before is hidden again.
    everyone = Reader(table.seen_by(TABLE))
    told, heard = everyone.story(newest), "The GM took something back"
    retold = f"The GM took back: {newest.story}"
    if everyone.text(newest.story).strip() != told:  # it tells of something that is gone now
        retold = heard
    retold = behind([key for key in newest.known if everyone.sees(key)], retold)
    numbers = " and ".join(str(entry.n) for entry in reversed(undone))
    card = Card("Undone", [newest.story], notes=[f"Log entry {numbers}"], veils=[GM_ONLY])
    touched = [document for ref in newest.craft if (document := table.documents.peek(ref))]
    return Outcome(
        card,
        {"entry": newest.n, "undid": newest.command},
        veil(GM_ONLY, f"Undone (entry {numbers}): {newest.story}", told and retold),
        involves=touched,
        notice=Card(heard, [told], veils=[] if told else [GM_ONLY]),
        final=True,
    )
