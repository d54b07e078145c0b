from bot.engine.options import Options, Upload, option, required
from bot.engine.shared_options import Confirmed


class Export(Options):
    """GM: download the whole campaign, secrets included"""

    verb = "campaign export"
    gm = True
    heavy = True


class Import(Confirmed):
    """GM: replace this server's campaign with an export"""

    verb = "campaign import"
    gm = True
    heavy = True
    largest_upload = 10 * 2**20

    file: Upload = required("The export, or its first part")
    part2: Upload | None = option("If it came in parts")
    part3: Upload | None = option("If it came in parts")
    part4: Upload | None = option("If it came in parts")

    @property
    def content(self) -> bytes:
        return b"".join(part.content for part in (self.file, self.part2, self.part3, self.part4) if part)


class Erase(Confirmed):
    """GM: erase everything that the bot keeps for this server"""

    verb = "campaign erase"
    gm = True


class Trim(Confirmed):
    """GM: make room in a full log by dropping its oldest entries"""

    verb = "campaign trim"
    gm = True

    keep: int = option("How many of the newest to keep (10,000)", 100, 90_000, default=10_000)


class Forget(Confirmed):
    """Erase your own data on this server"""

    verb = "campaign forget"
