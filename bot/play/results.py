"""Applying a result, and telling each reader as much of it as they may know."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from bot.engine.cards import Card, section
from bot.engine.markup import GM_ONLY, italic
from bot.engine.options import Options
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.books import catalog_of
from bot.play.offers import status
from bot.play.showing import registered
from bot.play.voyages import end_on_arrival
from data.models.base import TABLE
from data.models.chart import System
from data.models.ship import Craft, Ship
from rules.names import fold
from rules.space.effects import Jump
from rules.space.moves import Facts, Result, Secret


@dataclass
class Played:
    """A move that has been rolled."""

    craft: Craft  # the true one
    result: Result
    command: Options
    secrets: list[str]  # the keys of all that the result drew on
    entered: Sequence[int] = ()
    unused: Sequence[int] = ()
    notes: list[str] = field(default_factory=list)
    narration: str | None = None
    postscript: str = ""  # for the log

    @property
    def facts(self) -> Facts:
        facts = self.result.facts
        for incident in self.result.incidents:
            facts = incident.facts | facts
        return facts


def secrets_of(table: Table, craft: Craft, result: Result, *, located: bool) -> list[str]:
    """`located` says whether the move was told where the ship is. A jump tells where it ends up, in any case."""
    position = f"{craft.ref}:position"
    keys = table.disclosed - {craft.ref, position}
    if isinstance(craft, Ship) and result.placeless:
        keys.discard(f"system:{craft.state.system}")
    elif (
        isinstance(craft, Ship) and craft.id and (located or any(isinstance(e, Jump) for e in result.effects))
    ):
        keys.add(position)
    return sorted(keys | ({GM_ONLY} if result.gm_only else set()))


def conclude(table: Table, played: Played) -> Outcome:
    """Apply the result to the campaign as it is now."""
    craft, since = played.craft, played.craft.game_time
    shown = registered(catalog_of(table).result_cards, played.result)
    for found in played.result.discovered:
        _chart(table, craft, System.model_validate(found.model_dump()))
    if shown.keep:
        played.result = shown.keep(table, craft, played.result) or played.result
    result, acted = played.result, [craft]
    if isinstance(craft, Ship):  # a GM may have put it there
        end_on_arrival(table, craft)
    table.apply(craft, result.effects)
    if isinstance(craft, Ship) and end_on_arrival(table, craft):
        played.notes.append("The voyage is complete")
    for ref, effects in result.others.items():
        table.documents.reads.add(ref)
        if other := table.documents.peek(ref):  # a character may have left while the result waited
            table.apply(other, effects)
            acted += [other] if isinstance(other, Craft) and other is not craft else []
    for each in acted if result.takes_turn else ():
        each.turn = table.documents.n
    return Outcome(
        partial(_card, played, since), played.facts, partial(story, played), about=[craft], involves=acted[1:]
    )


def known_to(reader: Table, played: Played) -> tuple[Craft, Result | None]:
    """This reader's copies. To one who does not know where the ship is, every place in the result is a secret."""
    craft = played.craft if played.craft.stock else reader.need(type(played.craft), played.craft.id)
    position = f"{craft.ref}:position"
    lost = position in played.secrets and not reader.learns(position)
    result: Result | None = played.result
    for key in played.secrets:
        secret = Secret(*key.split(":"))
        if result and ((lost and secret.kind in ("system", "course")) or not _learns(reader, key)):
            result = result.without(secret)
    return craft, result


def _learns(reader: Table, key: str) -> bool:
    """What was removed while the result waited is no secret; it has only lost its name."""
    return reader.knows(key) is None or reader.learns(key)


def _card(played: Played, since: float | None, reader: Table) -> Card:
    reader.command = played.command  # so that its skills ride on the buttons
    craft, result = known_to(reader, played)
    shown = registered(catalog_of(reader).result_cards, result or played.result)
    card = shown.draw(reader, craft, result) if result else _bare(craft, played)
    for incident in played.result.incidents:
        card.brief = card.brief or [*card.lines]
        card.fields.append(section(incident.title, *incident.lines))
        card.brief.append(incident.title)
    if played.narration:
        card.lines.append(italic(played.narration))
        card.whole = True  # the GM's own words are not to be cut
    if shown.foot and isinstance(craft, Ship):
        status(reader, craft, card, since)
    remarks = [*played.notes, *_dice_notes(reader, played)]
    card.notes += remarks
    card.asides += [
        remark.partition(":")[0] if remark.startswith("Entered dice") else remark for remark in remarks
    ]
    return card


def _bare(craft: Craft, played: Played) -> Card:
    return Card(f"{craft.name} acts: /{played.command.verb}", ["Only the GM knows the details."])


def _dice_notes(reader: Table, played: Played) -> Iterator[str]:
    """A mishap's faces would tell a lost ship where it is."""
    position = f"{played.craft.ref}:position"
    for label, dice in (("Entered dice", played.entered), ("Entered but not used", played.unused)):
        if not dice or (played.result.sealed and not reader.learns(GM_ONLY)):
            continue
        hidden = position in played.secrets and not reader.learns(position)
        yield label if hidden else f"{label}: {' '.join(map(str, dice))}"


def story(played: Played, reader: Table) -> str:
    craft, result = known_to(reader, played)
    if result is None:
        return f"{_bare(craft, played).title}."
    shown = registered(catalog_of(reader).result_cards, result)
    if shown.story:
        told = shown.story(reader, craft, result)
    else:
        title = shown.draw(reader, craft, result).title
        told = title if craft.stock or craft.name in title else f"{craft.name}: {title}."
    return " ".join(filter(None, [told, played.narration and italic(played.narration), played.postscript]))


def _chart(table: Table, craft: Craft, system: System) -> None:
    name_position(table, system, hidden=not table.sees(craft, "position", TABLE))
    if craft.stock:
        table.documents.suppose(system)
    else:
        table.documents.add(system, system.id)


def name_position(table: Table, system: System, *, hidden: bool) -> None:
    """A new position is numbered among what the table sees, so that its number tells nothing."""
    stem = f"Hidden {system.name}" if hidden else system.name
    stored = table.documents.parse(System, table.rows.prefixed("system", fold(stem)))
    written = (document for document in table.documents.writes.values() if isinstance(document, System))
    taken = {other.key for other in (*stored, *written) if hidden or not other.hidden}
    system.name = next(name for number in count(1) if fold(name := f"{stem} {number}") not in taken)
    system.hidden = hidden
