"""One cell's text as a number or a yes, the way that spreadsheets and people write them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from decimal import Decimal

from data.matching import loose

_NUMBER = re.compile(r"([+-]?)([\d.,]*\d[\d.,]*)(e[+-]?\d{1,3})?([^\d]*)")
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_YES = {"yes", "y", "true", "t", "1", "x", "on", "✓", "✔", "wahr", "vrai", "verdadero", "ja", "oui", "si"}
_NO = {"no", "n", "false", "f", "0", "off", "falsch", "faux", "falso", "nein", "non"}
_SPLIT_DIGITS = re.compile(r"\d[\s'’]+(?!\d{3}(?!\d))\d")


def _parts(text: str) -> tuple[str, ...] | None:
    """Sign, digits, exponent and unit."""
    plain = unicodedata.normalize("NFKC", text).lower()
    if _SPLIT_DIGITS.search(plain) or len(plain) > 60:
        return None
    packed = re.sub(r"[\s'’]", "", re.sub("[−–—‐‑]", "-", plain))
    found = _NUMBER.fullmatch(re.sub(r"^\((.*)\)$", r"-\1", packed))
    return found.groups("") if found else None


def is_number(text: str) -> bool:
    return _parts(text) is not None


def _evident_mark(digits: str) -> str | None:
    """The decimal mark, if these digits alone show which it is."""
    marks = re.findall("[.,]", digits)
    if not marks or _AMBIGUOUS.fullmatch(digits):
        return None
    last: str = marks[-1]
    if marks.count(last) == 1:
        return last
    return "," if last == "." else "."  # a mark that repeats is grouping thousands


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that a file's unmistakable numbers agree on."""
    marks = {_evident_mark(parts[1]) for parts in map(_parts, set(cells)) if parts} - {None}
    return marks.pop() if len(marks) == 1 else None


def read_number(
    text: str, mark: str | None, units: Mapping[str, float], factor: float, comma_separated: bool
) -> float:
    """`factor` is for the header's unit, and a unit in the cell wins over it. Raises ValueError."""
    parts = _parts(text)
    if parts is None or (parts[3] and loose(parts[3]).rstrip(".") not in units):
        raise ValueError("is not a number")
    sign, digits, exponent, unit = parts
    mark = _evident_mark(digits) or mark
    if mark is None and (digits.isdigit() or (comma_separated and "." in digits)):
        mark = "."
    if mark is None:
        whole, decimal = re.sub("[.,]", "", digits), digits.replace(",", ".")
        raise ValueError(f"could be {whole} or {decimal}. Write {whole} or {decimal}0")
    whole, _, fraction = digits.partition(mark)
    if not re.fullmatch(r"\d*|\d{1,3}([.,]\d{2,3})*[.,]\d{3}", whole) or not re.fullmatch(r"\d*", fraction):
        raise ValueError("is not a number")
    value = float(Decimal(f"{sign}{re.sub('[.,]', '', whole) or 0}.{fraction or 0}{exponent}"))
    factor = units[loose(unit).rstrip(".")] if unit else factor
    return value if factor == 1 else round(value * factor, 6)


def read_flag(text: str) -> bool:
    word = loose(text)
    if word not in _YES | _NO:
        raise ValueError("is neither yes nor no")
    return word in _YES
