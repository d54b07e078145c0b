from functools import partial
from typing import cast

from bot.cogs.campaign import commands as c
from bot.cogs.campaign.unnaming import unname
from bot.cogs.crew.actions import dismiss
from bot.engine.cards import Button, Card, Tone
from bot.engine.commands import action, importer, look_up
from bot.engine.holding import CARD
from bot.engine.markup import GM_ONLY
from bot.engine.outcome import Outcome
from bot.engine.request import Request
from bot.engine.shared_options import Confirmed
from bot.engine.table import Table
from bot.play.books import GameCatalog
from bot.play.calls import excuse
from bot.play.held import read_result
from bot.play.options import craft_kinds
from data.files import export, restore
from data.models.base import Document
from data.models.campaign import Person, Setting
from data.models.chart import Course
from data.models.crew import Character
from data.models.pending import Pending
from data.store import bindings, log, servers
from rules import units
from rules.errors import Refusal


@look_up
def export_campaign(table: Table, command: c.Export) -> Card:
    files = export.attachments("campaign.json", export.campaign_json(table.rows, table.catalog.schema))
    lines = ["It holds every secret, so keep it from the players. /campaign import restores it."]
    if len(files) > 1:
        lines.append(f"It comes in {len(files)} parts. Keep them all.")
    return Card("Your campaign", lines, files=files)


def _confirm(command: Confirmed, title: str, *lines: str) -> Card:
    confirm = Button(
        f"Confirm {command.verb.split()[-1]}",
        command.verb,
        command.payload() | {"confirm": True},
        style="danger",
    )
    return Card(
        title,
        [*lines, "This cannot be undone. To keep things as they are, ignore this message."],
        tone=Tone.BAD,
        buttons=[confirm],
    )


def _read_export(request: Request, command: c.Import) -> restore.Campaign:
    catalog = cast("GameCatalog", request.catalog)
    return restore.read(command.content, catalog.schema, partial(_check_document, catalog))


def _check_document(catalog: GameCatalog, document: Document) -> None:
    """What only this layer can check. Raises ValueError."""
    if isinstance(document, Setting):
        for model, _ in catalog.house_rules.values():
            model.model_validate(document.house_rules)
    if isinstance(document, Pending) and document.held:
        if document.held.roll:
            read_result(catalog, document.held.roll)
        else:
            CARD.validate_python(document.held.card)


@importer(_read_export)
def import_campaign(table: Table, command: c.Import, campaign: restore.Campaign) -> Outcome | Card:
    sizes = [
        units.count(len(campaign.documents[kind]), kind) for kind in ("ship", "character", "system", "course")
    ]
    holds = f"{', '.join(sizes)} and {units.count(len(campaign.log), 'log entry', 'log entries')}"
    if not command.confirm:
        return _confirm(
            command,
            "Replace this campaign?",
            f"The file has {holds}.",
            "Everything here now will be erased. /campaign export keeps a copy.",
        )
    desk = table.desk.model_copy()
    pinged = table.documents.load(Person, desk.person)
    restore.replace(table.rows.conn, table.rows.campaign, campaign, table.now)
    table.reopen()
    same = table.documents.keyed(Person, pinged.key) if pinged and pinged.user else []
    desk.person, saved = same[0].id if same else None, table.desk
    if len(bindings.of_server(table.rows.conn, table.request.server)) == 1:  # else they may be another's
        if saved.role in table.request.on_server:
            desk.role = saved.role
        if saved.channel and saved.channel in table.request.on_server:
            desk.channel, desk.person = saved.channel, saved.person
            bindings.bind(table.rows.conn, saved.channel, table.rows.campaign)
    if desk != saved:
        servers.put(table.rows, desk)
    table.erased = True
    card = Card("The campaign is restored", [f"It has {holds}."], tone=Tone.GOOD)
    if desk.channel and not (desk.role or desk.person):
        card.lines.append("Choose the channel again in /gm setup, so that the bot knows which GM to ping.")
    notice = Card("A GM restored the campaign from a file", ["Buttons from before no longer work."])
    return Outcome(card, story=f"{notice.title}.", notice=notice, final=True, discreet=True)


@action
def erase(table: Table, command: c.Erase) -> Card:
    return _erase(table, command)


def _erase(table: Table, command: Confirmed) -> Card:
    conn, mine = table.rows.conn, table.rows.campaign
    campaigns = bindings.of_server(conn, table.request.server)
    others = [each for each in campaigns if each.id != mine]
    if not command.confirm:
        which = next((each.name for each in campaigns if others and each.id == mine), "this campaign")
        return _confirm(
            command,
            f"Erase {which}?",
            "Ships, crews, charts, settings and the log all go. /campaign export keeps a copy.",
        )
    servers.erase(conn, mine)
    table.erased = True
    if not others:
        return Card("Everything is erased", ["The next command here starts a new campaign."])
    servers.found(conn, table.request.where, table.now)  # if it was the first, whose place is never empty
    now = "start afresh" if campaigns[0].id == mine else f"play {campaigns[0].name} again"
    return Card(
        "The campaign is erased", [f"Its channels {now}. The server's other campaigns are as they were."]
    )


@action
def trim(table: Table, command: c.Trim) -> Outcome | Card:
    dropped = table.opening.newest - command.keep - table.opening.oldest + 1
    if dropped <= 0:
        raise Refusal(f"The log has no more than {command.keep:,} entries, so there is nothing to trim.")
    if not command.confirm:
        return _confirm(
            command, f"Drop the oldest {dropped:,} log entries?", "/campaign export keeps a copy."
        )
    log.trim(table.rows, table.opening.newest - command.keep)
    return Outcome(
        Card(f"The oldest {dropped:,} log entries are dropped", veils=[GM_ONLY]),
        {"dropped": dropped},
        final=True,
    )


@action
def forget(table: Table, command: c.Forget) -> Card:
    if table.request.personal:
        return _erase(table, command)
    me, documents = table.me, table.documents
    assert me is not None and table.request.user is not None
    if not command.confirm:
        lines = (
            "Your Discord id and name, your saved rolls, your characters and your private courses are erased.",
            "Your ships stay, with no owner. Your log entries stay, without your name or your characters’.",
        )
        several = len(bindings.of_server(table.rows.conn, table.request.server)) > 1
        others = ["This server has other campaigns. Do the same in each that you played."] if several else []
        return _confirm(command, "Erase your data in this campaign?", *lines, *others)
    for item in table.pending():
        if (item.sort == "approval" and item.person == me) or (item.question and item.question.person == me):
            table.remove(item)
    excuse(table, me)
    names = log.former_names(table.rows, me)
    for character in documents.everything(Character):
        if character.owner == me:
            names.add(character.name)
            dismiss(table, character)
    for course in documents.everything(Course):
        if course.owner == me:
            table.remove(course)
    for kind in craft_kinds(table):
        for craft in documents.everything(kind):
            if craft.owner == me:
                craft.owner, craft.locked = None, False
                table.save(craft)
    gone = [ref for ref, document in documents.writes.items() if document is None]
    for item in table.pending():  # a waiting roll can no longer change what is erased
        if item.held and any(change.ref in gone for change in item.held.changes):
            item.held.changes = [change for change in item.held.changes if change.ref not in gone]
            table.save(item)
    unname(table, names - {character.name for character in documents.everything(Character)})
    table.save(Person(id=me))
    documents.flush()
    log.forget(table.rows, me, gone)
    servers.forget_user(table.rows, table.request.user.id)
    table.erased = True
    return Card("Your data is erased", ["If you use the bot here again, you start afresh."])
