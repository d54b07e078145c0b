from bot.core.commands import group
from bot.core.options import Options

group("campaign", "Keep, move or erase this server's data")


class Export(Options):
    """GM: download the whole campaign, secrets included"""

    verb = "campaign export"
    gm = True
    heavy = True
