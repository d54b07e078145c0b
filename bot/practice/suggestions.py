"""What could come next in a half-typed line."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass

from discord import AppCommandOptionType as Kind

from bot.practice import PracticeError
from bot.practice.lines import OPTION, Slash, Spec, option_specs, parse, read_path, read_value
from bot.practice.table import Table


@dataclass(frozen=True)
class Suggestion:
    label: str
    hint: str
    line: str  # the whole line, once this is taken
    wants_file: bool = False


async def suggest(table: Table, who: str, channel: str, text: str) -> list[Suggestion]:
    if not text.startswith("/"):
        return []
    commands, given = table.commands(who), list(OPTION.finditer(text))
    typed = " ".join(text[1 : given[0].start() if given else None].casefold().split())
    command = next((name for name in commands if f"{typed} ".startswith(f"{name} ")), None)
    found = [] if given else _commands(commands, typed)
    if command is None:
        return found
    specs = option_specs(commands[command])
    used = {option[1].casefold() for option in given}
    unused = {name: spec for name, spec in specs.items() if name not in used}
    if not given:
        return [*_options(unused, f"/{command} ", typed.removeprefix(command).strip()), *found]
    last = given[-1]
    value = text[last.end() :].lstrip()
    if " " in value:
        word = value.rpartition(" ")[2]
        found = _options(unused, text.removesuffix(word), word.casefold())
    if (spec := specs.get(last[1].casefold())) and not value.endswith(" "):
        if spec.get("autocomplete"):
            filled = _filled(table, who, text[: last.start()], specs)
            offered = await table.people[who].autocomplete(
                table.channels[channel], command, spec["name"], value.strip('"'), **filled
            )
            values = {choice["name"]: str(choice["value"]) for choice in offered}
        else:
            values = {name: name for name in _choices(table, spec) if value.casefold() in name.casefold()}
        start = text[: last.end()]
        found += [Suggestion(name, "", f"{start}{_quoted(each)} ") for name, each in values.items()]
        if Kind(spec["type"]) is Kind.attachment:
            found.append(Suggestion("Choose a file…", "", start, wants_file=True))
    return found


def _commands(commands: Mapping[str, Spec], typed: str) -> list[Suggestion]:
    names = [name for name in commands if typed in name and name != typed]
    names.sort(key=lambda name: not name.startswith(typed))
    return [Suggestion(f"/{name}", commands[name]["description"], f"/{name} ") for name in names]


def _options(specs: Mapping[str, Spec], start: str, word: str) -> list[Suggestion]:
    return [
        Suggestion(
            f"{name}:",
            f"{spec['description']} (needed)" if spec.get("required") else spec["description"],
            f"{start}{name}:",
            wants_file=Kind(spec["type"]) is Kind.attachment,
        )
        for name, spec in specs.items()
        if name.startswith(word)
    ]


def _choices(table: Table, spec: Spec) -> list[str]:
    kind = Kind(spec["type"])
    if kind is Kind.boolean:
        return ["true", "false"]
    choices = [choice["name"] for choice in spec.get("choices") or []]
    return choices or list(table.mentionables().get(kind, ()))


def _filled(table: Table, who: str, text: str, specs: Mapping[str, Spec]) -> dict[str, object]:
    """The options typed so far, on which a suggestion may depend. Empty if any cannot be read."""
    usable = {name: spec for name, spec in specs.items() if spec["type"] != Kind.attachment.value}
    with contextlib.suppress(PracticeError):
        if isinstance(line := parse(text, who), Slash) and line.options.keys() <= usable.keys():
            known = table.mentionables()
            return {name: read_value(usable[name], v, known, read_path) for name, v in line.options.items()}
    return {}


def _quoted(value: str) -> str:
    return f'"{value}"' if OPTION.search(value) else value
