from bot.cogs.books.astrogation import drives, options
from bot.cogs.books.astrogation.blackbox import courses_from
from bot.cogs.books.astrogation.check import CHECK
from bot.cogs.books.astrogation.steps import steps
from bot.cogs.books.astrogation.topics import TOPICS
from bot.cogs.books.astrogation.training import school_of
from bot.engine.cards import Field, section
from bot.engine.table import Table
from bot.play.books import Book, register
from bot.play.positions import whereabouts
from data.models.crew import Character
from data.models.ship import Ship
from rules import units
from rules.astrogation.house import AstrogationRules
from rules.astrogation.schools import Training
from rules.astrogation.ship import TorchFuel


def _section(table: Table, ship: Ship) -> list[Field]:
    here = whereabouts(table, ship)
    leaving = (
        units.listing(dict.fromkeys(course.name for course in courses_from(table, here)), 10) if here else ""
    )
    return [section("Courses from here", leaving), drives.stardrive_field(ship), drives.torch_field(ship)]


def _sheet(table: Table, character: Character) -> list[str]:
    training = character.part(Training) or Training()
    guild = school_of(table, training)
    techniques = [f"{technique} technique {levels}" for technique, levels in training.techniques.items()]
    return [*([f"School: {guild.name}"] if guild else []), *techniques]


register(
    Book(
        key=options.BOOK,
        title="Astrogation",
        order=1,
        main_verb="jump",
        guide=[
            ("/jump course:Sol-Tau skill:14", "jump to Tau Ceti"),
            ("/route to:Vega skill:14", "the safest way there"),
            ("/chart map", "the stars and courses that you know"),
            ("/transit to:Mars skill:12 pilot:12", "fly within a system"),
            ("/course plot", "make a course of your own"),
        ],
        skills=[options.ASTROGATION, options.NAVIGATION, options.PILOTING, options.ENGINEER],
        check=CHECK,
        section=_section,
        steps=steps,
        sheet=_sheet,
        refuel=drives.refuel,
        strands=lambda ship: ship.has(TorchFuel) and not drives.fuel_left_cf(ship),
        topics=TOPICS,
        house_rules=AstrogationRules,
    )
)
