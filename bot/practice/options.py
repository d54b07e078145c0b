"""Turn typed text into a command's option values, as Discord's client does before it sends them."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from discord import AppCommandOptionType as Kind

from bot.practice import PracticeError, unknown
from bot.practice.lines import Slash

T = TypeVar("T")
Spec = Mapping[str, Any]
Mentionables = Mapping[Kind, Mapping[str, object]]

ReadFile = Callable[[str], tuple[str, bytes]]

BOOLEANS = {"true": True, "false": False, "yes": True, "no": False}


def option_values(
    line: Slash, commands: Mapping[str, Spec], mentionables: Mentionables, read_file: ReadFile
) -> dict[str, object]:
    specs = {spec["name"]: spec for spec in _find_command(line.command, commands).get("options") or []}
    for name in line.options:
        if name not in specs:
            raise unknown(f"/{line.command} has no option {name}.", name, specs)
    if missing := [name for name, spec in specs.items() if spec.get("required") and name not in line.options]:
        raise PracticeError(f"/{line.command} also needs {' and '.join(missing)}.")
    return {name: _value(specs[name], text, mentionables, read_file) for name, text in line.options.items()}


def _find_command(typed: str, commands: Mapping[str, Spec]) -> Spec:
    if typed in commands:
        return commands[typed]
    if family := [f"/{name}" for name in commands if name.startswith(f"{typed} ")]:
        raise PracticeError(f"/{typed} needs a subcommand. Choose from: {', '.join(family)}.")
    if name := next((name for name in commands if typed.startswith(f"{name} ")), None):
        stray = typed.removeprefix(f"{name} ")
        raise PracticeError(f"/{name} takes options as name:value, and “{stray}” has no name.")
    raise unknown(f"There is no command /{typed}.", f"/{typed}", (f"/{name}" for name in commands))


def _value(spec: Spec, text: str, mentionables: Mentionables, read_file: ReadFile) -> object:
    name, kind = spec["name"], Kind(spec["type"])
    if choices := spec.get("choices"):
        by_value = {str(choice["value"]): choice["value"] for choice in choices}
        by_name = {choice["name"]: choice["value"] for choice in choices}
        return _pick(name, text, by_value, by_name)
    if kind in mentionables:
        return _pick(name, text.lstrip("@#"), mentionables[kind])
    if kind is Kind.boolean:
        return _pick(name, text, BOOLEANS)
    if kind in (Kind.integer, Kind.number):
        return _number(name, text, whole=kind is Kind.integer)
    return read_file(text) if kind is Kind.attachment else text


def _pick(name: str, text: str, *tables: Mapping[str, T]) -> T:
    """The first match in any table, whatever its case. A miss suggests from the last table."""
    for table in tables:
        for key, value in table.items():
            if key.casefold() == text.casefold():
                return value
    raise unknown(f"{name} cannot be “{text}”.", text, tables[-1])


def _number(name: str, text: str, *, whole: bool) -> float:
    digits = text.replace("−", "-")
    try:
        return int(digits) if whole else float(digits)
    except ValueError:
        raise PracticeError(f"{name} takes a {'whole ' if whole else ''}number, not “{text}”.") from None


def read_path(text: str) -> tuple[str, bytes]:
    path = Path(text).expanduser()
    try:
        return path.name, path.read_bytes()
    except OSError as error:
        raise PracticeError(f"{text} cannot be attached: {error.strerror}.") from None
