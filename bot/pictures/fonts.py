"""The font that comes with the bot, and then the host's, which are looked for only if a name needs them."""

import os
import re
import sys
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, features

from bot.pictures.coverage import Coverage

_SUFFIXES = (".ttf", ".otf", ".ttc")
_STYLED = re.compile("bold|italic|oblique|light|thin|black|medium|condensed|mono|serif", re.IGNORECASE)
_BITMAP_SIZES = (109, 96, 64)  # a font of colour emoji opens only at a size that it holds


class Face:
    """One font file."""

    def __init__(self, path: Path) -> None:
        self._path, self.characters = path, Coverage(path)
        self.font = cache(self._open)

    def _open(self, size: int) -> ImageFont.FreeTypeFont:
        """The font at this size or, if it cannot be scaled, at a size that it holds."""
        for each in (size, *_BITMAP_SIZES):
            with suppress(OSError):
                return ImageFont.truetype(self._path, each)
        raise OSError(f"{self._path} cannot be opened")

    def draws(self, character: str) -> bool:
        """Whether a character leaves any mark. Some colour fonts list ones that Pillow draws as nothing."""
        image = Image.new("RGBA", (200, 200))
        with suppress(OSError):
            ImageDraw.Draw(image).text((50, 50), character, "white", self.font(36), embedded_color=True)
        return image.getbbox() is not None


OWN = Face(Path(__file__).with_name("DejaVuSans.ttf"))


@cache
def can_shape() -> bool:
    """Whether Pillow can join letters and run them from the right, for which it needs the host's FriBiDi."""
    return bool(features.check_feature("raqm"))


def folders() -> list[Path]:
    home = Path(os.path.expanduser("~"))
    if sys.platform == "win32":
        own = home / "AppData/Local/Microsoft/Windows/Fonts"
        return [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"), own]
    if sys.platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]
    shared = [Path("/usr/share/fonts"), Path("/usr/local/share/fonts")]
    return [*shared, home / ".local/share/fonts", home / ".fonts"]


@cache
def installed() -> list[Face]:
    """The host's fonts, the plainest first."""
    paths = [Path(at, name) for folder in folders() for at, _, names in os.walk(folder) for name in names]
    paths.sort(key=lambda path: (len(_STYLED.findall(path.name)), "sans" not in path.name.lower(), path))
    return [Face(path) for path in paths if path.suffix.lower() in _SUFFIXES]


@lru_cache(maxsize=4096)
def face_for(character: str) -> Face | None:
    if character in OWN.characters:
        return OWN
    listing = (face for face in installed() if character in face.characters)
    return next((face for face in listing if face.draws(character)), None)
