"""Documents as one audience knows them. Look-ups load through here, so they hold nothing to leak."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from data import matching
from data.models.base import TABLE, Audience, Document, Named
from data.store.documents import D, Documents
from rules.errors import Refusal
from rules.names import TAG, fold

N = TypeVar("N", bound=Named)
_TAGGED = re.compile(f"(?:^| ){TAG}$")


def tag(document: Document) -> str:
    """Names one document for good, whatever it is called: for buttons, and for namesakes."""
    return f"#{document.id}"


class View:
    def __init__(self, documents: Documents, audience: Audience, *, redact: bool) -> None:
        """Only an action turns `redact` off: it must roll against, and save, the true values."""
        self.documents, self.audience = documents, audience
        self._redact = redact and not audience.gm
        self.granted: set[str] = set()  # refs that this audience may use for this one command
        self.named_a_secret = False  # whether the typed options name something that the table cannot see

    def sees(self, document: Document, aspect: str = "", audience: Audience | None = None) -> bool:
        reader = audience or self.audience
        if reader.gm:
            return True
        lent = self.granted and audience is None and document.ref in self.granted
        visible = bool(lent) or document.visible_to(reader, self.documents)
        return visible and (not aspect or document.discloses(aspect, self.documents))

    def get(self, kind: type[D], id: str | None) -> D | None:
        document = self.documents.load(kind, id)
        if document is None or not self.sees(document):
            return None
        return document.redacted(self.documents) if self._redact else document

    def need(self, kind: type[D], id: str | None) -> D:
        if (document := self.get(kind, id)) is None:
            raise Refusal(f"That {kind.kind} is no longer there.")
        return document

    def all(self, kind: type[D]) -> list[D]:
        return list(self._sift(self.documents.everything(kind)))

    def where(self, kind: type[D], field: str, value: str) -> list[D]:
        found = self.documents.parse(kind, self.documents.rows.where(kind.kind, field, value))
        return sorted(self._sift(found), key=lambda document: (document.key, document.id))

    def named(self, kind: type[N], name: str) -> list[N]:
        """Everything of exactly this name, the likeliest meant first."""
        found = list(self._sift(self.documents.keyed(kind, fold(name))))
        return sorted(found, key=lambda document: document.precedence(self.audience)) if found[1:] else found

    def exact(self, kind: type[N], text: str) -> N | None:
        tagged = _TAGGED.search(text)
        namesakes = [] if tagged and not tagged.start() else self.named(kind, text)
        if tagged and not namesakes and (document := self.get(kind, tagged[1])):
            return self._chosen(document)
        return self._one(kind, text, namesakes)

    def find(self, kind: type[N], text: str) -> N:
        """An exact name wins, then a unique prefix. Never a guess."""
        if document := self.exact(kind, text):
            return document
        if _TAGGED.fullmatch(text):
            raise Refusal(f"That {kind.kind} is no longer there.")
        key, rows = fold(text), self.documents.rows
        longer = self._sift(self.documents.parse(kind, rows.prefixed(kind.kind, key) if key else []))
        names = list(islice(_distinct(longer), matching.MOST_HINTS))
        if len(names) > 1:
            raise matching.ambiguous(kind.kind, text, names)
        if names and (document := self._one(kind, text, self.named(kind, names[0]))):
            return document
        close = (self.documents.keyed(kind, near) for near in matching.nearest(key, rows.keys(kind.kind)))
        hints = islice(_distinct(self._sift(chain.from_iterable(close))), matching.MOST_HINTS)
        raise matching.unknown(kind.kind, text, hints, f"See {kind.listed_by}.")

    def search(self, kind: type[N], text: str, keep: Callable[[N], bool] = bool) -> Iterator[N]:
        """Names that start with the text, then names that hold it anywhere."""
        key, rows = fold(text), self.documents.rows
        yield from filter(keep, self._sift(self.documents.parse(kind, rows.prefixed(kind.kind, key))))
        within = self._sift(self.documents.parse(kind, rows.containing(kind.kind, key) if key else []))
        yield from (found for found in within if not found.key.startswith(key) and keep(found))

    def claim_name(self, kind: type[N], name: str, keeping: N | None = None) -> None:
        """Refuse a name that is taken, as far as this audience can tell."""
        for other in self.named(kind, name):
            if other.holds_name and not (keeping and other.id == keeping.id):
                raise Refusal(f"There is already a {kind.kind} called {other.name}. Choose another name.")

    def _one(self, kind: type[N], text: str, namesakes: list[N]) -> N | None:
        if len(namesakes) < 2:
            return self._chosen(namesakes[0]) if namesakes else None
        rank = namesakes[0].precedence(self.audience)
        best = [document for document in namesakes if document.precedence(self.audience) == rank]
        if len(best) > 1:
            raise matching.ambiguous(kind.kind, text, [f"{d.name} {tag(d)}" for d in best[:10]])
        return self._chosen(best[0])

    def _chosen(self, document: N) -> N:
        self.documents.reads.add(document.ref)
        self.named_a_secret |= not self.sees(document, audience=TABLE)
        return document

    def _sift(self, documents: Iterable[D]) -> Iterator[D]:
        audience, sight = self.audience, self.documents
        for document in documents:
            if audience.gm or document.visible_to(audience, sight) or document.ref in self.granted:
                yield document.redacted(sight) if self._redact else document


def _distinct(documents: Iterable[Named]) -> Iterator[str]:
    seen: set[str] = set()
    for document in documents:
        if document.key not in seen:
            seen.add(document.key)
            yield document.name
