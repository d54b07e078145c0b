"""Lifting the veils that one reader may see through."""

from itertools import islice

from bot.engine.cards import Card, Field
from bot.engine.markup import GM_ONLY, SEPARATOR, name_people, unveil
from bot.engine.table import Table
from data.models.base import KINDS, Audience
from data.store.log import Entry


class Reader:
    def __init__(self, table: Table, audience: Audience | None = None) -> None:
        """`audience` defaults to that of the person acting."""
        self._table, self._audience = table, audience
        self._answers: dict[str, bool | None] = {}

    @property
    def missed_nothing(self) -> bool:
        return all(self._answers.values())

    def sees(self, key: str) -> bool:
        return bool(self._answer(key))

    def text(self, text: str) -> str:
        return name_people(unveil(text, self.sees), self._table.name_of)

    def story(self, entry: Entry) -> str:
        """A log entry's story, judged by what the table knew then as well as by what is known now."""

        def sees(key: str) -> bool:
            if self._answer(key) is None:  # removed since
                return key in entry.known
            # A fix says where a ship is, and not where it has been.
            return self.sees(key) and (
                not key.endswith(":position") or key in entry.known or self.sees(GM_ONLY)
            )

        return name_people(unveil(entry.story, sees), self._table.name_of).strip()

    def card(self, card: Card) -> Card | None:
        if not all(map(self.sees, card.veils)):
            return None
        # All of it is read in one pass, which is several times quicker than a pass a line.
        texts = [card.title, *card.lines, *card.notes, *(text for field in card.fields for text in field)]
        shown = iter(self.text(SEPARATOR.join(texts)).split(SEPARATOR))
        title = next(shown)
        lines, notes = (list(filter(None, islice(shown, len(part)))) for part in (card.lines, card.notes))
        fields = [
            Field(name, text.strip())
            for name, text in zip(shown, shown, strict=True)
            if name and text.strip()
        ]
        picture = (
            card.picture if card.picture and (not card.picture.veil or self.sees(card.picture.veil)) else None
        )
        return Card(title, lines, fields, card.tone, card.buttons, card.menus, notes, picture, card.files)

    def _answer(self, key: str) -> bool | None:
        """None if the key names something that no longer exists."""
        if key not in self._answers:
            self._answers[key] = self._look(key)
        return self._answers[key]

    def _look(self, key: str) -> bool | None:
        audience = self._audience or self._table.audience
        kind, id, aspect = [*key.split(":"), "", ""][:3]
        if audience.gm or kind not in KINDS:
            return audience.gm
        if kind == "person":
            return id == audience.person
        document = self._table.documents.peek(f"{kind}:{id}")
        return self._table.sees(document, aspect, self._audience) if document else None
