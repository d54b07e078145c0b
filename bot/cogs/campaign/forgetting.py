"""Erasing a player, in pieces. Nothing goes until all that is found through it has, so a second try finishes the job."""

from bot.cogs.campaign.unnaming import unname
from bot.cogs.crew.actions import dismiss
from bot.engine.table import Table
from bot.play.calls import excuse
from bot.play.options import craft_kinds
from data.models.base import Named
from data.models.campaign import Person
from data.models.chart import Course
from data.models.crew import Character
from data.sieves import equals
from data.store import pieces, pruning, servers
from data.store.documents import Documents
from data.store.patience import give_way

_LAST = {Course.kind: 1, Character.kind: 2}  # since other documents refer to these


def belongings(table: Table) -> list[list[str]]:
    """The names of the saved rolls, characters, courses and craft that forgetting would take from a player."""
    assert table.person is not None
    kinds: list[type[Named]] = [Character, Course, *craft_kinds(table)]
    mine = equals("owner", table.person.id)
    owned = [[each.name for each in table.documents.sifted(kind, mine)] for kind in kinds]
    return [sorted(table.person.rolls), *owned]


def forget_player(table: Table) -> None:
    me, documents = table.me, table.documents
    assert me is not None and table.request.user is not None
    characters = documents.everything(Character)
    names = pruning.former_names(table.rows, me) | {each.name for each in characters if each.owner == me}
    unname(table, names - {each.name for each in characters if each.owner != me})
    _save_in_pieces(documents)
    pruning.forget(table.rows, me, _disown(table, me))  # before they go, so that no undo can bring them back
    _save_in_pieces(documents)
    servers.forget_user(table.rows, table.request.user.id)
    servers.put(table.rows, Person(id=me))


def _disown(table: Table, me: str) -> list[str]:
    """Returns the refs of the documents that are to be removed. Nothing is written yet."""
    documents, mine = table.documents, equals("owner", me)
    for item in table.pending():
        if (item.sort == "approval" and item.person == me) or (item.question and item.question.person == me):
            table.remove(item)
    excuse(table, me)
    for character in list(documents.sifted(Character, mine)):
        dismiss(table, character)
    for course in documents.sifted(Course, mine):
        table.remove(course)
    for kind in craft_kinds(table):
        for craft in documents.sifted(kind, mine):
            craft.owner, craft.locked = None, False
            table.save(craft)
    gone = {ref for ref, document in documents.writes.items() if document is None}
    for item in table.pending():  # a waiting roll can no longer change what is erased
        if item.held and any(change.ref in gone for change in item.held.changes):
            item.held.changes = [change for change in item.held.changes if change.ref not in gone]
            table.save(item)
    return list(gone)


def _save_in_pieces(documents: Documents) -> None:
    writes = sorted(documents.writes.items(), key=lambda write: _LAST.get(write[0].partition(":")[0], 0))
    documents.writes.clear()
    for start in range(0, len(writes), pieces.MOST_ROWS):
        documents.writes.update(writes[start : start + pieces.MOST_ROWS])
        documents.flush()
        give_way(documents.rows.conn)
