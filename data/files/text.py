"""Files that users bring: spreadsheets, sector maps and character sheets."""

from rules.errors import Refusal


def text_of(content: bytes, advice: str) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(f"That file is not text in the UTF-8 encoding. {advice}") from None
