"""Read a line as a person types it. Knows nothing of which commands exist."""

import re
from dataclasses import dataclass

from bot.practice import FIRST_JUMP, PracticeError

SPEAKER = re.compile(r"\s*(\w+)\s*>")
CLICK = re.compile(r"click(?:\s+|$)", re.IGNORECASE)
# A name starts with a letter and is not a URL's scheme, so "12:30" and "https://…" stay inside a value.
OPTION = re.compile(r"(?<!\S)([^\W\d][\w-]*):(?!//)")
DOUBLE_QUOTES = '"“”„«»'
QUOTED = re.compile(
    rf"\s*(?:[{DOUBLE_QUOTES}](.*?)[{DOUBLE_QUOTES}]|['‘’](.*?)['‘’])(?=\s*$|\s+{OPTION.pattern})", re.DOTALL
)


@dataclass(frozen=True)
class Slash:
    who: str
    command: str
    options: dict[str, str]


@dataclass(frozen=True)
class Click:
    who: str
    label: str


def parse(line: str, typist: str = "gm") -> Slash | Click:
    speaker = SPEAKER.match(line)
    who, text = (speaker[1].casefold(), line[speaker.end() :].strip()) if speaker else (typist, line.strip())
    if click := CLICK.match(text):
        label = text[click.end() :].strip(DOUBLE_QUOTES)
        if not label:
            raise PracticeError("Say which button to click, such as: click Next")
        return Click(who, label)
    command, rest = _until_option(text)
    command = " ".join(command.removeprefix("/").casefold().split())
    if not command:
        raise PracticeError(f"Each line needs a command and is quoted whole, such as '{FIRST_JUMP}'.")
    return Slash(who, command, _options(rest))


def _options(text: str) -> dict[str, str]:
    options: dict[str, str] = {}
    while option := OPTION.match(text):
        name = option[1].casefold()
        if name in options:
            raise PracticeError(f"{name} is given twice.")
        options[name], text = _value(name, text, option.end())
    return options


def _value(name: str, text: str, start: int) -> tuple[str, str]:
    """The value that begins at `start`, and the options after it."""
    if quoted := QUOTED.match(text, start):
        return quoted[1] or quoted[2] or "", text[quoted.end() :].lstrip()
    value, rest = _until_option(text, start)
    if not value:
        raise PracticeError(f"{name} has no value.")
    if value[0] in DOUBLE_QUOTES and not any(quote in value[1:] for quote in DOUBLE_QUOTES):
        raise PracticeError(f"The quote after {name}: is never closed.")
    return value, rest


def _until_option(text: str, start: int = 0) -> tuple[str, str]:
    option = OPTION.search(text, start)
    end = option.start() if option else len(text)
    return text[start:end].strip(), text[end:]
