from bot.cogs.books.astrogation.options import Astrogating
from bot.cogs.crew.commands import Station
from bot.engine.options import Options, Upload, flag, option, required
from bot.engine.shared_options import OnShip, new_name


class Importing(Options):
    heavy = True

    file: Upload = required("A CSV file; the export is its template")


class Exporting(Options):
    heavy = True

    template: bool = flag("Only the header row, to fill in")


class CrewImport(Importing, OnShip):
    """Make or update a character from a GURPS Character Sheet file"""

    verb = "crew import"

    file: Upload = required("The .gcs file")
    name: str | None = new_name("Their name, if not the sheet's", default=None)
    station: Station | None = option("Seat them here straight away")


class CrewPick(Options):
    verb = "crew pick"
    slash = False

    name: str
    skill: str
    choice: str


class CourseImport(Importing, Astrogating):
    """GM: add or update courses from a spreadsheet"""

    verb = "course import"
    gm = True


class CourseExport(Exporting, Astrogating):
    """Download the courses that you know, as CSV"""

    verb = "course export"


class ChartImport(Importing):
    """GM: add or update systems, from a spreadsheet or a Traveller Map sector"""

    verb = "chart import"
    gm = True

    file: Upload = required("A CSV file, or a tab-delimited sector file")
    sector: str | None = new_name("Put them all in this sector", default=None)


class ChartExport(Exporting):
    """Download the systems that you know, as CSV"""

    verb = "chart export"


class ShipImport(Importing):
    """Add or update ships from a spreadsheet"""

    verb = "ship import"


class ShipExport(Exporting):
    """Download the ships and their fittings, as CSV"""

    verb = "ship export"
