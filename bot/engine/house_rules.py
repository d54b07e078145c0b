"""House rules as people type and read them."""

import re
from typing import Literal, get_args, get_origin

from pydantic import ValidationError

from bot.engine.table import Table
from bot.play import books
from data.matching import choose, loose
from rules import units
from rules.errors import Refusal


def find(text: str) -> str:
    return choose("house rule", text, {name: name for name in books.house_rules()})


def _shown(value: object) -> str:
    return units.figure(value, 6) if isinstance(value, float) else str(value).lower()


def current(table: Table, name: str) -> str:
    model, field = books.house_rules()[name]
    return _shown(getattr(table.rules(model), field))


def describe(table: Table, name: str) -> str:
    model, field = books.house_rules()[name]
    info = model.model_fields[field]
    changed = f" The default is {_shown(info.default)}." * (current(table, name) != _shown(info.default))
    return f"{info.description}.{changed}"


def words(name: str) -> list[str]:
    """The values worth suggesting."""
    model, field = books.house_rules()[name]
    info = model.model_fields[field]
    kinds = [info.annotation, *get_args(info.annotation)]
    literals = [value for kind in kinds if get_origin(kind) is Literal for value in get_args(kind)]
    return list(
        dict.fromkeys([_shown(info.default), *literals, *(["true", "false"] * (info.annotation is bool))])
    )


def checked(name: str, text: str) -> str:
    """The value as it is stored."""
    model, field = books.house_rules()[name]
    number = re.fullmatch(r"([+-]?\d+(?:\.\d+|,\d\d?)?) ?(?:h|hours?|pc|%)?", text.lower().replace("−", "-"))
    try:
        value = getattr(
            model.model_validate({name: number[1].replace(",", ".") if number else loose(text)}), field
        )
    except ValidationError as error:
        limits = [problem["msg"].lower() for problem in error.errors() if "than" in problem["msg"]]
        options = [word for word in words(name) if word.isalpha()]
        allowed = " or ".join(options + ["a number"] * (len(options) < len(words(name))))
        raise Refusal(
            f"{name} cannot be “{text}”: {limits[0] if limits else f'it takes {allowed}'}."
        ) from None
    return str(value).lower()
