"""Big uploads wait in files beside the database, so that neither process holds them."""

import asyncio
import glob
import secrets
import time
from contextlib import suppress
from pathlib import Path

from bot.engine.options import Spooled, Upload
from rules.errors import Refusal

_ABANDONED_SECONDS = 3600


class Spool:
    """One command's files."""

    def __init__(self, database: Path) -> None:
        self._database, self._paths = database, list[Path]()

    async def keep(self, upload: Upload) -> Spooled:
        path = self._database.with_name(f"{self._database.name}-upload-{secrets.token_hex(8)}")
        self._paths.append(path)
        try:
            path.touch(mode=0o600)
            await asyncio.to_thread(path.write_bytes, upload.content)
        except OSError:
            raise Refusal(
                "The bot cannot write to its disk, so nothing was changed. Tell whoever hosts it."
            ) from None
        return Spooled(filename=upload.filename, path=path)

    def close(self) -> None:
        for path in self._paths:
            path.unlink(missing_ok=True)


def clear_abandoned(database: Path) -> None:
    """Delete the upload files that a crash left behind."""
    for path in database.parent.glob(f"{glob.escape(database.name)}-upload-*"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                path.unlink()
