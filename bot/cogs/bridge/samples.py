"""What a command's model says of its options: which it needs, and what values are worth trying."""

import re
from enum import Enum
from functools import cache
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from bot.engine.options import Hint, Options, bare_type, fields_of, hint_of

_ANY_TEXT = "Anything at all"
# An option that a refusal asks for is written "to:". One that follows a command's name belongs to that command.
_COMMAND_WITH_OPTIONS = re.compile(r"/[a-z]+(?: [a-z]+)?(?: [a-z_]+:\w*)+")
_OPTION = re.compile(r"\b([a-z_]+):")


@cache
def required_options(command: type[Options]) -> list[str]:
    return [name for name, field in fields_of(command).items() if field.is_required()]


def options_named(command: type[Options], refusal: str) -> list[str]:
    if ":" not in refusal:
        return []
    fields, named = fields_of(command), _OPTION.findall(_COMMAND_WITH_OPTIONS.sub("", refusal))
    own = (name for name in dict.fromkeys(named) if name in fields and name != "ship")
    return [name for name in own if not hint_for(command, name).skill]


@cache
def hint_for(command: type[Options], name: str) -> Hint:
    return hint_of(fields_of(command)[name])


@cache
def fixed_choices(command: type[Options], name: str) -> list[tuple[str, Any]]:
    field = fields_of(command)[name]
    hint, kind = hint_of(field), bare_type(field.annotation)
    if hint.choices:
        return list(hint.choices.items())
    if get_origin(kind) is Literal:
        return [(value, value) for value in get_args(kind)]
    if isinstance(kind, type) and issubclass(kind, Enum):
        return [(member.value, member.value) for member in kind]
    return [("yes", True), ("no", False)] if kind is bool else []


@cache
def fixed_samples(command: type[Options], name: str) -> list[Any]:
    field = fields_of(command)[name]
    if choices := fixed_choices(command, name):
        return [value for _, value in choices]
    return [_ANY_TEXT] if bare_type(field.annotation) is str else _numbers(field)


def _numbers(field: FieldInfo) -> list[float]:
    """A small one, the least and the greatest."""
    hint = hint_of(field)
    limits = [limit for limit in (hint.low, hint.high) if limit]
    return list(dict.fromkeys([max(1, hint.low or 0), *limits]))
