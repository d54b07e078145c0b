"""How formats 1 and 2 folded a name for matching. It is a frozen copy, since `rules.names` may change."""

import re
import unicodedata

LONGEST_NAME = 80
INVISIBLE = re.compile(
    "(\U0001f3f4[\U000e0030-\U000e007a]{3,7}\U000e007f)|"  # a flag, whose tags are kept
    "[\u115f\u17b4\u17b5\u180b-\u180f\u2065-\u206f\u2800\ufff0-\ufffc\U00013441\U00013442\U00016fe4"
    "\U0001bca0-\U0001bca3\U0001d159\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_IGNORED = re.compile(
    "[\\s\u00ad\u0300-\u036f\u061c\u200b-\u200f\u2060-\u2064\u3164\u1160\ufe00-\ufe0f\ufeff]"
)
_ALIKE = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("‘’‚‛ʼʻ′´`", "'")
    | dict.fromkeys("“”„«»", '"')
    | {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"}
)


def fold_letters(name: str) -> str:
    """Format 1's key for a name, in which invisible characters counted as letters."""
    decomposed = unicodedata.normalize("NFKD", name.translate(_ALIKE)).casefold()
    return _IGNORED.sub("", decomposed).translate(_ALIKE)


def fold(name: str) -> str:
    """Format 2's key for a name."""
    return fold_letters(INVISIBLE.sub(r"\1", name))
