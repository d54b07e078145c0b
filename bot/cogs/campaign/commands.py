from collections.abc import Mapping
from typing import Any

from bot.engine import suggest
from bot.engine.channels import is_gm_of
from bot.engine.context import CommandContext
from bot.engine.options import Options, Upload, option, required
from bot.engine.shared_options import Confirmed, new_name
from data.store import bindings


def _own_campaigns(ctx: CommandContext, filled: Mapping[str, Any]) -> list[str]:
    campaigns = bindings.of_server(ctx.rows.conn, ctx.request.server)
    return [each.name for each in campaigns if is_gm_of(ctx, each)]


class New(Options):
    """GM: start another campaign, in this channel and its threads"""

    verb = "campaign new"
    gm = True

    name: str = new_name("What to call it")


class Use(Options):
    """GM: play another of this server's campaigns in this channel"""

    verb = "campaign use"
    gm = True

    name: str = required("Which campaign", suggest=suggest.among(_own_campaigns))


class List(Options):
    """This server's campaigns, and which is played here"""

    verb = "campaign list"


class Export(Options):
    """GM: download the whole campaign, secrets included"""

    verb = "campaign export"
    gm = True


class Import(Confirmed):
    """GM: replace this campaign with an export"""

    verb = "campaign import"
    gm = True
    largest_upload = 10 * 2**20
    spools = True

    file: Upload = required("The export, or its first part")
    part2: Upload | None = option("If it came in parts")
    part3: Upload | None = option("If it came in parts")
    part4: Upload | None = option("If it came in parts")

    staged: int | None = None  # set by Confirm, whose files are then only names

    @property
    def parts(self) -> dict[str, Upload]:
        given = {"file": self.file, "part2": self.part2, "part3": self.part3, "part4": self.part4}
        return {name: part for name, part in given.items() if part}


class Erase(Confirmed):
    """GM: erase everything that the bot keeps for this campaign"""

    verb = "campaign erase"
    gm = True


class Trim(Confirmed):
    """GM: make room in a full log by dropping its oldest entries"""

    verb = "campaign trim"
    gm = True

    keep: int = option("How many of the newest to keep (10,000)", 100, 90_000, default=10_000)


class Forget(Confirmed):
    """Erase your own data in this campaign"""

    verb = "campaign forget"
