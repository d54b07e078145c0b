"""The marks by which a stored story hides its parts. A veil is its keys, its text, and a cover for other readers."""

import re

VEIL, PART, END_VEIL = "\ufdd4", "\ufdd5", "\ufdd6"
_PLAIN = f"[^{VEIL}{PART}{END_VEIL}]*"
INNERMOST_VEIL = re.compile(f"{VEIL}({_PLAIN}){PART}({_PLAIN}){PART}({_PLAIN}){END_VEIL}")
