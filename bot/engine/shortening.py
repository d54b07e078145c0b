"""Cutting a result to fit a phone. The rest is kept for its Details button."""

import textwrap
from collections.abc import Sequence
from functools import lru_cache

from bot.engine.cards import Button, Card
from bot.engine.markup import spare, to_plain, wordings

MOST_LINES, COLUMNS = 9, 45
_MOST_TITLE_LINES = 2
_JOINT = " · "


def height(*texts: str) -> int:
    """How many lines these take on a phone."""
    return sum(map(_height, texts))


@lru_cache(maxsize=1024)  # fitting a card asks about each line several times
def _height(text: str) -> int:
    rows = to_plain(text).splitlines()
    return sum(1 if len(row) <= COLUMNS else len(textwrap.wrap(row, COLUMNS)) for row in rows if row)


def fits(card: Card) -> bool:
    """Whether it goes out as it is. One with an ending has a short form, and always takes it."""
    if card.whole or card.ending:
        return card.whole
    texts = [
        card.title,
        *card.lines,
        *(text for field in card.fields for text in field),
        _JOINT.join(card.notes),
    ]
    return len(texts) <= 2 * MOST_LINES and height(*texts) <= MOST_LINES


def shortened(card: Card, details: Button) -> Card:
    """Lines are run together and spare words are dropped before anything is clipped."""
    title = _clipped(card.title, _MOST_TITLE_LINES)
    room, footer = MOST_LINES - height(title), _JOINT.join(card.asides)
    body, foot = card.brief or _outline(card), [*card.ending, footer]
    lines = _fitted(body, card.speech, foot, room)
    notes = [lines.pop()] if lines[-1:] == [footer] else []
    return Card(
        title, lines, [], card.tone, [*card.buttons, details], card.menus, notes, card.picture, card.files
    )


def _outline(card: Card) -> list[str]:
    """For a card with no brief. An ending stands for its fields."""
    told = [*card.speech, *_fullest(card.ending)]
    lines = [line for line in card.lines if line not in told]
    if card.ending:
        return lines
    fields = [f"{name}: {', '.join(text.splitlines())}" for name, text in card.fields]
    return [*lines, *fields, *(spare(note) for note in card.notes if note not in card.asides)]


def _fitted(body: list[str], speech: list[str], foot: list[str], room: int) -> list[str]:
    left = room - height(*_fullest(body), *speech)
    for wording in (_fullest, _tersest):
        lines = _roomiest([*body, *speech, *_run_together(wording(foot), left)], room)
        if lines is not None:
            return lines
    return _squeezed(_tersest(body), speech, _tersest(foot), room)


def _fullest(lines: Sequence[str]) -> list[str]:
    return [full for line in lines if (full := wordings(line)[0])]


def _tersest(lines: Sequence[str]) -> list[str]:
    return [terse for line in lines if (terse := wordings(line)[-1])]


def _roomiest(lines: Sequence[str], room: int) -> list[str] | None:
    """Each line in its fuller wording while there is room, from the top. None if not even the terse ones fit."""
    choices = [wordings(line) for line in lines]
    if height(*(fullest := [choice[0] for choice in choices if choice[0]])) <= room:
        return fullest
    room -= height(*(choice[-1] for choice in choices))
    if room < 0:
        return None
    chosen = []
    for choice in choices:
        extra = height(choice[0]) - height(choice[-1]) if len(choice) > 1 else 0
        chosen.append(choice[0] if extra <= room else choice[-1])
        room -= extra if extra <= room else 0
    return [line for line in chosen if line]


def _squeezed(body: list[str], speech: list[str], foot: list[str], room: int) -> list[str]:
    foot = _run_together(foot, room - height(*body, *speech))
    body = _run_together(body, room - height(*speech, *foot))
    speech = [_clipped(line, max(1, room - height(*body, *foot))) for line in speech]
    if height(*body, *speech, *foot) <= room:
        return [*body, *speech, *foot]
    foot = _trimmed(foot, room // 3)
    return [*_trimmed(body, room - height(*speech, *foot)), *speech, *foot]


def _run_together(lines: list[str], room: int) -> list[str]:
    """Joins as few neighbours as will make them fit, or come nearest."""
    if height(*lines) <= room or len(lines) > MOST_LINES:
        return lines
    for size in range(2, len(lines) + 1):
        for start in reversed(range(len(lines) - size + 1)):
            run = lines[start : start + size]
            if height(joined := _JOINT.join(run)) < height(*run):
                return _run_together([*lines[:start], joined, *lines[start + size :]], room)
    return lines


def _trimmed(lines: list[str], room: int) -> list[str]:
    """The tallest lose their ends first, so that one long name does not push out the rest."""
    kept = lines[:room]
    heights = [height(line) for line in kept]
    while sum(heights) > room:
        heights[heights.index(max(heights))] -= 1
    return [_clipped(line, rows) for line, rows in zip(kept, heights, strict=True)]


def _clipped(line: str, rows: int) -> str:
    if height(line) <= rows:
        return line
    text = " ".join(to_plain(line).split())[: rows * COLUMNS - 1]
    while height(f"{text}…") > rows:
        text = text[:-1]
    return f"{text.rstrip()}…"
