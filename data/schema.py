"""The kinds of document and of part that a catalog lists, by which stored JSON is read."""

from collections.abc import Iterable

from data.models.base import Document
from rules.space.parts import Part


class Schema:
    def __init__(self, kinds: Iterable[type[Document]], parts: Iterable[type[Part]]) -> None:
        self.kinds = {model.kind: model for model in kinds}
        self.parts = {part.key: part for part in parts}

    def parse(self, ref: str, stored: str) -> Document:
        return self.kinds[ref.partition(":")[0]].model_validate_json(stored, context=self.parts)

    def read(self, kind: str, values: object) -> Document:
        return self.kinds[kind].model_validate(values, context=self.parts)
