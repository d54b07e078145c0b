"""Ids that do not give away log entry numbers, whose gaps would let a player count the GM's secret entries.

Each is worked out from the number and a key: the database's random secret, with the campaign's epoch.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable
from hashlib import blake2s

_LETTERS = "abcdefghijklmnopqrtuvwxyz"  # no "s", which marks the starter chart's ids
_DIGITS = 14  # so that two of a campaign's 100,000 worlds share an id once in 500,000 full campaigns
_ROUNDS = range(8)
_BEYOND_ANY_ENTRY = 2**51


def document_id(key: str, kind: str, entry: int, serial: int) -> str:
    """The id of a document that a log entry makes. As a tag, it matches `rules.names.TAG`."""
    digest = blake2s(f"{key} {kind} {entry} {serial}".encode(), digest_size=16).digest()
    digits, letter = divmod(int.from_bytes(digest), len(_LETTERS))
    return f"{_LETTERS[letter]}{digits % 10**_DIGITS:0{_DIGITS}}"


def entry_id(key: str, entry: int) -> str:
    """An entry number, enciphered as 11 characters."""
    return urlsafe_b64encode(_feistel(key, entry, _ROUNDS).to_bytes(8)).decode().rstrip("=")


def entry_number(key: str, id: object) -> int:
    """The reverse of `entry_id`. Raises ValueError for anything that this key did not make."""
    entry = _feistel(key, int.from_bytes(urlsafe_b64decode(f"{id}==")), reversed(_ROUNDS))
    if entry >= _BEYOND_ANY_ENTRY or entry_id(key, entry) != id:
        raise ValueError("not an entry id")
    return entry


def _feistel(key: str, block: int, rounds: Iterable[int]) -> int:
    """A keyed permutation of 64-bit numbers. The same rounds in reverse order undo it."""
    left, right = divmod(block % 2**64, 2**32)
    for step in rounds:
        mask = blake2s(f"{key} {step} {right}".encode(), digest_size=4).digest()
        left, right = right, left ^ int.from_bytes(mask)
    return right << 32 | left
