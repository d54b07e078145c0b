"""`/campaign export` and `/campaign import`."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from typing import cast

from bot.cogs.campaign import commands as c
from bot.cogs.campaign.confirming import ask_first, whole_campaign
from bot.engine.cards import Card, Tone
from bot.engine.channels import check_permissions
from bot.engine.commands import importer, look_up
from bot.engine.context import CommandContext
from bot.engine.holding import CARD
from bot.engine.options import Upload
from bot.engine.outcome import Outcome
from bot.engine.request import Request
from bot.engine.routing import last_played_in
from bot.play.books import GameCatalog
from bot.play.held import read_result
from data.files import export, restore
from data.models.base import Document
from data.models.campaign import Person, Setting
from data.models.pending import Pending
from data.store import bindings, reservations, servers
from data.store.reservations import LOG, Piece
from rules import units


def _exported(ctx: CommandContext, name: str) -> list[tuple[str, bytes]]:
    return export.attachments(name, export.campaign_json(ctx.rows, ctx.catalog.schema))


@look_up
def export_campaign(ctx: CommandContext, command: c.Export) -> Card:
    files = _exported(ctx, "campaign.json")
    lines = ["It holds every secret, so keep it from the players. /campaign import restores it."]
    if len(files) > 1:
        lines.append(f"It comes in {len(files)} parts. Keep them all.")
    return Card("Your campaign", lines, files=files)


@contextmanager
def _read_export(request: Request, command: c.Import) -> Iterator[Iterator[Piece]]:
    catalog = cast("GameCatalog", request.catalog)
    with ExitStack() as stack:
        parts = [stack.enter_context(part.open()) for part in command.parts.values()]
        yield stack.enter_context(restore.read(parts, catalog.schema, partial(_check_document, catalog)))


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
def import_campaign(
    ctx: CommandContext, command: c.Import, reading: AbstractContextManager[Iterator[Piece]]
) -> Outcome | Card:
    """The file is read once, and staged. The question comes with an export of all that it would replace."""
    epoch = command.staged
    if epoch is None:
        with reading as pieces:
            epoch = reservations.stage(ctx.rows, pieces, ctx.now)
    staged = reservations.find(ctx.rows, epoch, ctx.now)
    sizes = [units.count(staged.count(kind), kind) for kind in ("ship", "character", "system", "course")]
    holds = f"{', '.join(sizes)} and {units.count(staged.count(LOG), 'log entry', 'log entries')}"
    names = {name: Upload(filename=part.filename, content=b"") for name, part in command.parts.items()}
    if question := ask_first(
        c.Import.read(names | {"staged": epoch, "confirm": command.confirm, "terms": command.terms}),
        "Replace this campaign?",
        f"The file has {holds}.",
        "Everything here now will be erased. Save the attached export of it, which holds every secret.",
        at_stake=whole_campaign(ctx),
    ):
        question.files = _exported(ctx, "campaign-before-import.json")
        return question
    desk, played_in = ctx.gm_settings.model_copy(), last_played_in(ctx)
    pinged = ctx.documents.load(Person, desk.person)
    reservations.adopt(ctx.rows, epoch, ctx.now)
    ctx.command = c.Import.read(names | {"confirm": True})  # as the log is to have it
    ctx.reopen()
    servers.ask_again(ctx.rows.conn, ctx.rows.campaign)
    same = ctx.documents.keyed(Person, pinged.key) if pinged and pinged.user else []
    desk.person, saved = same[0].id if same else None, ctx.gm_settings
    if len(bindings.of_server(ctx.rows.conn, ctx.request.server)) == 1:  # else they may be another's
        if saved.role in ctx.request.on_server:
            desk.role = saved.role
        if saved.channel and saved.channel in ctx.request.on_server:
            desk.channel, desk.person = saved.channel, saved.person
            bindings.bind(ctx.rows.conn, saved.channel, ctx.rows.campaign)
    if desk != saved:
        servers.put(ctx.rows, desk)
        ctx.reopen()
    if desk.channel:
        check_permissions(ctx)
    ctx.erased = True
    card = Card("The campaign is restored", [f"It has {holds}."], tone=Tone.GOOD)
    if desk.channel and not (desk.role or desk.person):
        card.lines.append("Choose the channel again in /gm setup, so that the bot knows which GM to ping.")
    notice = Card("A GM restored the campaign from a file", ["Buttons from before no longer work."])
    return Outcome(
        card, story=f"{notice.title}.", notice=notice, final=True, discreet=True, channel=played_in
    )
