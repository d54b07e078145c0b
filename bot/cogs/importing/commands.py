from bot.engine.options import Upload, option, required
from bot.engine.shared_options import new_name
from bot.play.reimporting import Reimporting
from bot.play.spreadsheets import Exporting
from rules.space.hexes import FARTHEST_SECTOR


class ChartImport(Reimporting):
    """GM: add or update systems, from a spreadsheet or a Traveller Map sector"""

    verb = "chart import"
    gm = True

    file: Upload = required("A CSV or .xlsx file, or a tab-delimited sector file")
    sector: str | None = new_name("Put them all in this sector", default=None)
    sector_x: int | None = option(
        "To join sectors: how many this one lies east", -FARTHEST_SECTOR, FARTHEST_SECTOR
    )
    sector_y: int | None = option(
        "To join sectors: how many this one lies south", -FARTHEST_SECTOR, FARTHEST_SECTOR
    )


class ChartExport(Exporting):
    """Download the systems that you know, as CSV"""

    verb = "chart export"


class ShipImport(Reimporting):
    """Add or update ships from a spreadsheet"""

    verb = "ship import"


class ShipExport(Exporting):
    """Download the ships and their fittings, as CSV"""

    verb = "ship export"
