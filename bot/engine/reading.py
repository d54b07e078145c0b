"""Cards and stories, as one reader gets them."""

from collections.abc import Callable, Sequence
from itertools import chain, islice
from typing import TypeVar

from bot.engine.cards import Card, Field
from bot.engine.context import CommandContext
from bot.engine.markup import SEPARATOR, name_people, only_for, resolve_redactions, unmarked
from bot.engine.outcome import Drawing, Outcome
from data.models.base import GM, PUBLIC, Audience
from data.models.campaign import Person
from data.store.log import Entry, Line
from data.store.view import Unseen

T = TypeVar("T")


class Reader:
    """Lifts the veils that one view of the campaign sees through."""

    def __init__(self, ctx: CommandContext) -> None:
        self._ctx = ctx
        self._answers: dict[str, bool | None] = {}

    @property
    def missed_nothing(self) -> bool:
        """Whether a GM would have read the same."""
        return all(self._answers.values()) and not (self._ctx.withheld or self._ctx.blanked)

    @property
    def disclosed(self) -> set[str]:
        """The keys of all that it has been told."""
        return self._ctx.disclosed | {key for key, known in self._answers.items() if known}

    def sees(self, key: str) -> bool:
        return bool(self._answer(key))

    def text(self, text: str) -> str:
        return name_people(resolve_redactions(text, self.sees), self._ctx.name_of)

    def story(self, entry: Entry | Line) -> str:
        """A log entry's line as this reader got it at the time. It is empty if they were not told."""
        return name_people(line_for(self._ctx.audience, entry), self._ctx.name_of)

    def log_line(self, outcome: Outcome) -> str:
        """What this reader may know of an outcome, with people still named by reference."""
        card, story = outcome.card, outcome.story
        if not all(map(self.sees, outcome.subjects)):
            return ""
        if not isinstance(story, str):
            story = _unless_unseen(self._ctx, story) or ""
        elif not story:
            shown = draw(self._ctx, card)
            story = only_for(shown.veils, shown.summary or shown.title) if shown else ""
        elif isinstance(card, Card) and not outcome.notice:  # with a notice, it is worded for everyone
            story = only_for(card.veils, story)
        return resolve_redactions(story, self.sees).strip()

    def insiders(self) -> set[str]:
        """The people who own, or are, something that this reader was told of."""
        refs = {":".join(key.split(":")[:2]) for key in self.disclosed if ":" in key}
        found = map(self._ctx.documents.peek, refs)
        people = (each.id if isinstance(each, Person) else getattr(each, "owner", None) for each in found)
        return set(filter(None, people))

    def card(self, shown: Card | Drawing, subjects: Sequence[str] = ()) -> Card | None:
        card = draw(self._ctx, shown) if all(map(self.sees, subjects)) else None
        if card is None or not all(map(self.sees, card.veils)):
            return None
        # All of it is read in one pass, which is several times quicker than a pass a line.
        parts = card.lines, card.notes, card.brief, card.ending, card.asides
        texts = [card.title, *chain(*parts, *card.fields)]
        read = iter(self.text(SEPARATOR.join(texts)).split(SEPARATOR))
        title = next(read)
        lines, notes, *short = (list(filter(unmarked, islice(read, len(part)))) for part in parts)
        fields = [
            Field(name, text.strip()) for name, text in zip(read, read, strict=True) if name and text.strip()
        ]
        picture = (
            card.picture
            if card.picture and (not card.picture.redacted or self.sees(card.picture.redacted))
            else None
        )
        lifted = Card(title, lines, fields, card.tone, card.buttons, card.menus, notes, picture, card.files)
        lifted.brief, lifted.ending, lifted.asides = short
        lifted.summary = self.text(card.summary)
        lifted.whole = card.whole
        return lifted

    def _answer(self, key: str) -> bool | None:
        if key not in self._answers:
            self._answers[key] = self._ctx.knows(key)
        return self._answers[key]


def _unless_unseen(reader: CommandContext, make: Callable[[CommandContext], T]) -> T | None:
    try:
        return make(reader)
    except Unseen:
        reader.withheld = True
        return None


def draw(reader: CommandContext, shown: Card | Drawing) -> Card | None:
    """None if it needs something that this reader does not know of."""
    return shown if isinstance(shown, Card) else _unless_unseen(reader, shown)


def line_for(audience: Audience, entry: Entry | Line) -> str:
    return entry.story if audience.gm else audience.pick(entry.told) or ""


def log_lines(ctx: CommandContext, outcome: Outcome) -> tuple[str, dict[str, str]]:
    """The GM's line for the log, and the players' by `Audience.key`.

    They are never judged again: what the table learned stays as it was, and what it missed stays missed.
    """
    everyone = Reader(ctx.seen_by(PUBLIC))
    public = everyone.log_line(outcome)
    told = {PUBLIC.key: public} if public else {}
    if everyone.missed_nothing:
        return public, told
    gm = Reader(ctx.seen_by(GM))
    story = gm.log_line(outcome)
    for person in sorted(filter(None, gm.insiders() | {ctx.me})):
        own = Reader(ctx.seen_by(Audience(person=person))).log_line(outcome)
        if own and own != public:
            told[person] = own
    return story, told
