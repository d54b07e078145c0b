"""Cards and stories, as one reader gets them."""

from collections.abc import Container, Sequence
from itertools import chain, islice

from bot.engine.cards import Card, Field
from bot.engine.markup import GM_ONLY, SEPARATOR, behind, name_people, unveil, veil
from bot.engine.outcome import Drawing, Outcome
from bot.engine.table import Table
from data.models.base import GM, TABLE, Audience
from data.store.cohort import keep_step
from data.store.log import Entry, Line
from data.store.view import Unseen


class Reader:
    """Lifts the veils that one view of the campaign sees through."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._answers: dict[str, bool | None] = {}

    @property
    def missed_nothing(self) -> bool:
        """Whether a GM would have read the same."""
        return all(self._answers.values()) and not (self._table.withheld or self._table.blanked)

    @property
    def disclosed(self) -> set[str]:
        """The keys of all that it has been told."""
        return self._table.disclosed | {key for key, known in self._answers.items() if known}

    def sees(self, key: str) -> bool:
        return bool(self._answer(key))

    def text(self, text: str) -> str:
        return name_people(unveil(text, self.sees), self._table.name_of)

    def story(self, entry: Entry | Line) -> str:
        """A log entry's story, judged by what the table knew then as well as by what is known now."""
        return name_people(self.recalled(entry.story, entry.known), self._table.name_of).strip()

    def recalled(self, story: str, known: Container[str]) -> str:
        def sees(key: str) -> bool:
            if (answer := self._answer(key)) is None:  # removed since
                return key in known
            # A fix says where something is, and not where it has been.
            return answer and (key in known or not key.endswith(":position") or self.sees(GM_ONLY))

        return unveil(story, sees)

    def card(self, shown: Card | Drawing, subjects: Sequence[str] = ()) -> Card | None:
        card = draw(self._table, shown) if all(map(self.sees, subjects)) else None
        if card is None or not all(map(self.sees, card.veils)):
            return None
        keep_step()
        # All of it is read in one pass, which is several times quicker than a pass a line.
        parts = card.lines, card.notes, card.brief, card.speech, card.ending, card.asides
        texts = [card.title, *chain(*parts, *card.fields)]
        read = iter(self.text(SEPARATOR.join(texts)).split(SEPARATOR))
        title = next(read)
        lines, notes, *short = (list(filter(None, islice(read, len(part)))) for part in parts)
        fields = [
            Field(name, text.strip()) for name, text in zip(read, read, strict=True) if name and text.strip()
        ]
        picture = (
            card.picture if card.picture and (not card.picture.veil or self.sees(card.picture.veil)) else None
        )
        lifted = Card(title, lines, fields, card.tone, card.buttons, card.menus, notes, picture, card.files)
        lifted.brief, lifted.speech, lifted.ending, lifted.asides = short
        lifted.whole = card.whole
        return lifted

    def _answer(self, key: str) -> bool | None:
        if key not in self._answers:
            self._answers[key] = self._table.knows(key)
        return self._answers[key]


def draw(reader: Table, shown: Card | Drawing) -> Card | None:
    """None if it needs something that this reader does not know of."""
    try:
        return shown if isinstance(shown, Card) else shown(reader)
    except Unseen:
        reader.withheld = True
        return None


def story_of(table: Table, outcome: Outcome) -> str:
    """The line for the log. Each wording of it lies behind the keys of all that went into it.

    The log is read long after, when more may be known, or less. So it keeps the GM's wording, then the table's,
    then one that tells of nothing but its subjects.
    """
    card, story, subjects = outcome.card, outcome.story, outcome.subjects
    if isinstance(story, str) and (story or isinstance(card, Card)):
        if not isinstance(card, Card) or outcome.notice:  # then it is worded for those who miss the card, too
            return behind(subjects, story or (card.title if isinstance(card, Card) else ""))
        return behind([*subjects, *card.veils], story or card.title)

    def told(reader: Table) -> str:
        try:
            if not isinstance(story, str):
                return story(reader)
        except Unseen:
            reader.withheld = True
            return ""
        drawing = draw(reader, card)
        return behind(drawing.veils, drawing.title) if drawing else ""

    keep_step()
    stranger = table.seen_by(TABLE)
    stranger.only = subjects
    wordings = plainer = told(stranger)
    for audience in (TABLE, GM):
        reader = table.seen_by(audience)
        if (wording := told(reader)) and wording != plainer:
            wordings = veil(" ".join(sorted(reader.disclosed)) or _only(audience), wording, wordings)
            plainer = wording
        if not (reader.withheld or reader.blanked):
            break
    return behind(subjects, wordings)


def _only(audience: Audience) -> str:
    return GM_ONLY if audience.gm else ""
