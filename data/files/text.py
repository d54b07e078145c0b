"""The bytes of a file that a user brings, as text."""

import math
import re

from rules.errors import Refusal

# How a Cyrillic, Greek, Hebrew or Arabic word looks when its code page is taken for Windows-1252.
_GARBLED_WORD = re.compile("[À-ÿ]{4}(?![A-Za-z])(?<![A-Za-z].{4})")


def text_of(content: bytes, advice: str) -> str:
    """UTF-8, UTF-16 with its byte order mark, or Windows-1252."""
    from charset_normalizer import from_bytes

    # A table is too unlike prose to be judged by how tidy it looks, and the library would now and then
    # garble good UTF-8. With next to no sample, it takes the first encoding that fits every byte.
    match = from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in (text := str(match)):
        raise Refusal(f"That file is not text in UTF-8, UTF-16 or Windows-1252. {advice}")
    if match.encoding == "cp1252" and _GARBLED_WORD.search(text):
        raise Refusal(
            "That file is in another alphabet's own encoding, so its names would be garbled. Save it as UTF-8."
        )
    return text
