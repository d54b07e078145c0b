"""Discord's published limits. Each function yields one sentence for each breach."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from tests.harness.standin.messages import BUTTON, LABEL, ROW, SELECT, TEXT_INPUT, components, embed_texts
from tests.harness.standin.world import Json

FILE_BYTES = 10 << 20
COMMAND_NAME = re.compile(r"[-_\w]{1,32}")
LAST_SUBCOMMAND_TYPE = 2

Size = tuple[str, int, int, int]  # what, its size, the least and the most allowed


class Violation(AssertionError):
    """The bot did something that Discord, or its users, would not accept."""


def message_breaches(message: Json, files: dict[str, bytes]) -> Iterator[str]:
    embeds, rows = message.get("embeds") or [], message.get("components") or []
    yield from _outside(
        [
            _length("content", message.get("content"), 0, 2000),
            ("the number of embeds", len(embeds), 0, 10),
            ("embed text", sum(len(text) for embed in embeds for text in embed_texts(embed)), 0, 6000),
            *(size for embed in embeds for size in _embed_sizes(embed)),
            ("the number of rows", len(rows), 0, 5),
            ("the number of files", len(files), 0, 10),
            *((f"file {name}", len(content), 0, FILE_BYTES) for name, content in files.items()),
        ]
    )
    yield from _component_breaches(message)
    if not (message.get("content") or embeds or rows or files):
        yield "the message is empty"


def mention_breaches(body: Json) -> Iterator[str]:
    mentions = body.get("allowed_mentions")
    if body.get("content") and (mentions is None or mentions.get("parse")):
        yield "content is sent without restricting allowed_mentions"


def form_breaches(form: Json) -> Iterator[str]:
    yield from _outside(
        [
            _length("a form's title", form.get("title"), 1, 45),
            _length("a form's custom_id", form.get("custom_id"), 1, 100),
            ("the number of a form's fields", len(form.get("components", [])), 1, 5),
        ]
    )
    yield from _component_breaches(form)


def suggestion_breaches(choices: list[Json]) -> Iterator[str]:
    yield from _outside([("the number of suggestions", len(choices), 0, 25), *_choice_sizes(choices)])


def tree_breaches(commands: list[Json]) -> Iterator[str]:
    yield from _outside([("the number of commands", len(commands), 0, 100)])
    yield from _repeated("command", (command["name"] for command in commands))
    for command in commands:
        yield from _outside([(f"the text of /{command['name']}", _characters(command), 0, 8000)])
        yield from _node_breaches(command, f"/{command['name']}")


def _node_breaches(node: Json, path: str) -> Iterator[str]:
    children, choices = node.get("options", []), node.get("choices", [])
    sizes = [
        _length("the description", node.get("description"), 1, 100),
        ("the number of options", len(children), 0, 25),
        ("the number of choices", len(choices), 0, 25),
        *_choice_sizes(choices),
    ]
    faults = [*_outside(sizes), *_repeated("option", (child["name"] for child in children))]
    if not COMMAND_NAME.fullmatch(node["name"]) or node["name"] != node["name"].lower():
        faults.append("the name is not 1 to 32 lower-case letters, digits, dashes or underscores")
    required = [bool(child.get("required")) for child in children]
    if required != sorted(required, reverse=True):
        faults.append("a required option follows an optional one")
    if len({child["type"] <= LAST_SUBCOMMAND_TYPE for child in children}) > 1:
        faults.append("subcommands are mixed with options")
    if choices and node.get("autocomplete"):
        faults.append("it has both choices and suggestions")
    yield from (f"{path}: {fault}" for fault in faults)
    for child in children:
        yield from _node_breaches(child, f"{path} {child['name']}")


def _characters(node: Json) -> int:
    own = len(node["name"]) + len(node.get("description", "")) + len(str(node.get("value", "")))
    return own + sum(map(_characters, node.get("options", []) + node.get("choices", [])))


def _choice_sizes(choices: list[Json]) -> Iterator[Size]:
    for choice in choices:
        yield _length("a choice's name", choice["name"], 1, 100)
        yield _length("a choice's value", str(choice["value"]), 0, 100)


def _embed_sizes(embed: Json) -> Iterator[Size]:
    yield _length("a title", embed.get("title"), 0, 256)
    yield _length("a description", embed.get("description"), 0, 4096)
    yield _length("an author", embed.get("author", {}).get("name"), 0, 256)
    yield _length("a footer", embed.get("footer", {}).get("text"), 0, 2048)
    yield "the number of fields", len(embed.get("fields", [])), 0, 25
    for item in embed.get("fields", []):
        yield _length("a field's name", item["name"], 1, 256)
        yield _length(f"field {item['name']!r}", item["value"], 1, 1024)


def _component_breaches(body: Json) -> Iterator[str]:
    items = list(components(body))
    yield from _repeated("custom_id", (item["custom_id"] for item in items if "custom_id" in item))
    for item in items:
        yield from _outside(_component_sizes(item))
        yield from _repeated("menu value", (option["value"] for option in item.get("options", [])))


def _component_sizes(item: Json) -> Iterator[Size]:
    kind = item.get("type")
    if "custom_id" in item:
        yield _length(f"custom_id {item['custom_id']!r}", item["custom_id"], 1, 100)
    if kind == ROW:
        only_buttons = all(child["type"] == BUTTON for child in item["components"])
        yield "the number of items in a row", len(item["components"]), 1, 5 if only_buttons else 1
    elif kind == BUTTON:
        yield _length("a button's label", item.get("label"), 0 if item.get("emoji") else 1, 80)
    elif kind == SELECT:
        yield _length("a menu's placeholder", item.get("placeholder"), 0, 150)
        yield "the number of a menu's options", len(item.get("options", [])), 1, 25
        yield "a menu's max_values", item.get("max_values", 1), 1, len(item.get("options", []))
        for option in item.get("options", []):
            yield _length("a menu option's label", option["label"], 1, 100)
            yield _length("a menu option's value", option["value"], 1, 100)
            yield _length("a menu option's description", option.get("description"), 0, 100)
    elif kind == TEXT_INPUT:
        yield _length("an input's label", item.get("label"), 0, 45)
        yield _length("an input's placeholder", item.get("placeholder"), 0, 100)
        yield _length("an input's value", item.get("value"), 0, item.get("max_length") or 4000)
        yield "an input's max_length", item.get("max_length") or 4000, 1, 4000
    elif kind == LABEL:
        yield _length("a label", item.get("label"), 1, 45)
        yield _length("a label's description", item.get("description"), 0, 100)


def _length(what: str, text: str | None, least: int, most: int) -> Size:
    """Discord trims text, so blank text counts as none."""
    return f"the length of {what}", len(text) if text and text.strip() else 0, least, most


def _outside(sizes: Iterable[Size]) -> Iterator[str]:
    for what, size, least, most in sizes:
        if not least <= size <= most:
            yield f"{what} is {size}; Discord allows {least} to {most}"


def _repeated(what: str, values: Iterable[str]) -> Iterator[str]:
    return (f"{what} {value!r} is repeated" for value, count in Counter(values).items() if count > 1)
