"""A chart typed or pasted as text: a system or a course on each line."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from data.files.columns import PARSECS
from rules.errors import Refusal
from rules.names import clean, fold, valid_name
from rules.space.worlds import FARTHEST_PC

_BULLET = re.compile(r"^(?:[-*•–—]|\d+[.)]) +")
_ARROW = re.compile(r"\s*(?:<?[-=]+>|<-+|[→←↔⇒⇔⟶➔➡]\ufe0f?|-{2,}|[–—―])\s*|\s+[-‐‑>]\s+")
_COMMA = re.compile(r"\s*[;|]\s*|(?<!\d)\s*,\s*|,(?!\d)\s*")
_TO = re.compile(r"\s+to\s+", re.IGNORECASE)
_HYPHEN = re.compile(r"\s*[-‐‑]\s*")
_SETTING = re.compile(r"[\s,;|(]+(malf|difficulty|diff)\b\.?[\s:=]*([+–-]?\d+)[\s,;|.)]*$", re.IGNORECASE)
_UNIT = r"(?P<unit>pcs?|parsecs?|lys?|light[ -]?years?)"
_NUMBER = r"(?P<number>[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?|\d+(?:[.,]\d+)?|\.\d+)"
_DISTANCE = re.compile(
    rf"(?P<name>.*?[^\s,;:|=(])[\s,;:|=(]+(?:[-–—] )?{_NUMBER}\s*{_UNIT}?[\s.)]*", re.IGNORECASE
)
_AXIS = r"([+-]?\d+(?:\.\d+)?)"
_POSITION = re.compile(
    rf"(.+?)(?:\s+at\s+\(?|\s*@\s*\(?|\s*\(){_AXIS}[, ]+{_AXIS}(?:[, ]+{_AXIS})?\)?(?: ?pc)?", re.IGNORECASE
)
_LIKE_A_COURSE = re.compile(rf"\b(malf|difficulty)\b|\d\s*{_UNIT}\b|\s[+-]?\d+[.,]\d+$", re.IGNORECASE)
_LIMITS = {"malf": (3, 100), "difficulty": (-100, 100)}

Known = Callable[[str], bool]


@dataclass(frozen=True)
class Line:
    """One name is a system, and two are a course."""

    number: int
    text: str
    names: tuple[str, ...]
    coordinates: tuple[float, float, float] | None = None
    distance_pc: float | None = None
    settings: dict[str, int] = field(default_factory=dict)


@contextmanager
def blaming(number: int, text: str) -> Iterator[None]:
    """Any refusal names the line."""
    try:
        yield
    except Refusal as fault:
        raise Refusal(f"Line {number}, “{text[:100]}”: {fault} Nothing was added.") from None


def read_lines(text: str, on_chart: Known) -> list[Line]:
    """A name that is on the chart, or plain from another line, is never cut at a hyphen or a number."""
    cleaned = (_BULLET.sub("", clean(line.strip().replace("\t", " | "))) for line in text.splitlines())
    rows = [(number, line) for number, line in enumerate(cleaned, 1) if line]
    named = (name for _, line in rows for name in _plain_names(line))
    plain = {fold(name) for name in named if not (_ARROW.search(name) or _LIKE_A_COURSE.search(name))}
    lines = []
    for number, line in rows:
        with blaming(number, line):
            lines.append(_read(number, line, lambda name: fold(name) in plain or on_chart(name)))
    return lines


def _plain_names(line: str) -> Iterator[str]:
    if position := _POSITION.fullmatch(line):
        yield position[1]
    elif ends := _split(line):
        yield ends[0]
        far = _DISTANCE.fullmatch(_settings(ends[1])[0])
        if far and (far["unit"] or not far["number"].isdigit() or far["name"][-1].isdigit()):
            yield far["name"]
    elif not _HYPHEN.search(line):
        yield line


def _split(text: str) -> list[str] | None:
    """At the first mark that no name would hold."""
    if _ARROW.search(text):
        return _ARROW.split(text, 1)
    body = _settings(text)[0]
    if _TO.search(body):
        return _TO.split(text, 1)
    ends = _COMMA.split(body, 1)
    if len(ends) == 2 and not re.fullmatch(rf"{_NUMBER}\s*{_UNIT}?", ends[1], re.IGNORECASE):
        return [ends[0], re.sub(r",(?=\d)", ", ", _COMMA.split(text, 1)[1])]
    return None


def _settings(text: str) -> tuple[str, list[tuple[str, int]]]:
    found = []
    while setting := _SETTING.search(text):
        key = "malf" if setting[1].lower() == "malf" else "difficulty"
        found.append((key, int(setting[2].replace("–", "-"))))
        text = text[: setting.start()]
    return text.rstrip(" ,;|"), found


def _read(number: int, text: str, known: Known) -> Line:
    if position := _POSITION.fullmatch(text):
        x, y, z = (float(part or 0) for part in position.groups()[1:])
        if max(abs(x), abs(y), abs(z)) > FARTHEST_PC:
            raise Refusal(f"A coordinate is at most {FARTHEST_PC:,.0f} parsecs.")
        return Line(number, text, (_name(position[1]),), (x, y, z))
    ends = _split(text) or _at_hyphen(text, known)
    if ends is None:
        if _LIKE_A_COURSE.search(text):
            raise Refusal("A course needs a dash between its two systems, as in Sol - Vega 7.7.")
        return Line(number, text, (_name(text),))
    rest, settings = _settings(ends[1])
    destination, distance_pc = _far_end(rest, known)
    if not known(destination) and (_ARROW.search(destination) or _LIKE_A_COURSE.search(destination)):
        raise Refusal("A course is two systems, a distance, and then any malf or difficulty, in that order.")
    names = _name(ends[0]), _name(destination)
    return Line(number, text, names, distance_pc=distance_pc, settings=_checked(settings))


def _at_hyphen(text: str, known: Known) -> list[str] | None:
    """Names hold hyphens too, so one parts a course only if the rest of the line bears that out."""
    if known(text):
        return None
    rated: list[tuple[int, list[str]]] = []
    for hyphen in _HYPHEN.finditer(text):
        origin, rest = text[: hyphen.start()], text[hyphen.end() :]
        far, settings = _settings(rest)
        destination, distance_pc = _far_end(far, known)
        recognised = known(origin) + known(destination)
        numeric = re.fullmatch(r"[\d. ]*\w?", destination) and destination[:1].isdigit()
        if origin and not numeric and (recognised == 2 or distance_pc or settings):
            rated.append((recognised, [origin, rest]))
    best = [ends for score, ends in rated if score == max(score for score, _ in rated)]
    if len(best) > 1:
        raise Refusal("It is not clear where one name ends. Put spaces round the dash between the systems.")
    return best[0] if best else None


def _far_end(text: str, known: Known) -> tuple[str, float | None]:
    found = None if known(text) else _DISTANCE.fullmatch(text)
    if found is None:
        return text, None
    figure = found["number"]
    grouped = re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", figure)
    distance = float(figure.replace(",", "" if grouped else "."))
    if (found["unit"] or "pc")[0].lower() == "l":
        distance = round(distance * PARSECS["ly"], 3)
    if not 0 < distance <= FARTHEST_PC:
        raise Refusal(f"A distance must be above 0, and at most {FARTHEST_PC:,.0f} parsecs.")
    return found["name"], distance


def _checked(settings: list[tuple[str, int]]) -> dict[str, int]:
    if len(dict(settings)) < len(settings):
        raise Refusal("It gives the same figure twice.")
    for key, value in settings:
        low, high = _LIMITS[key]
        if not low <= value <= high:
            raise Refusal(f"{key.capitalize()} runs from {low} to {high}.")
    return dict(settings)


def _name(text: str) -> str:
    try:
        return valid_name(text.strip(' ,;:|"“”'))
    except ValueError as error:
        raise Refusal(f"A system's name {error}.") from None
