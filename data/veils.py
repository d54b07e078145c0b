"""The marks by which a stored story hides its parts. A veil is its keys, its text, and a cover for other readers."""

import re

VEIL, PART, END_VEIL = "\ufdd4", "\ufdd5", "\ufdd6"
_PLAIN = f"[^{VEIL}{PART}{END_VEIL}]*"
INNERMOST_VEIL = re.compile(f"{VEIL}({_PLAIN}){PART}({_PLAIN}){PART}({_PLAIN}){END_VEIL}")

_WORDS = "*"  # in no key
_TEXT = re.compile(f"(?<=[{PART}{END_VEIL}])\\s*([^{VEIL}{PART}{END_VEIL}\\s]{_PLAIN})?")
_ANY_VEIL = f"{VEIL}{_PLAIN}{PART}{_PLAIN}{PART}{_PLAIN}{END_VEIL}"
_NEVER_EMPTY = re.compile(
    f"{VEIL}{_PLAIN}{PART}\\*{PART}\\*{END_VEIL}|\\*{_ANY_VEIL}|{_ANY_VEIL}\\*|\\*\\*+",
)


def outline(story: str) -> str:
    """A story that is blank for exactly the same readers. It has no words, and few veils, so many stories share it."""
    text, shortened = _TEXT.sub(lambda found: _WORDS if found[1] else "", END_VEIL + story)[1:], 1
    while shortened:
        text, shortened = _NEVER_EMPTY.subn(_WORDS, text)
    return text
