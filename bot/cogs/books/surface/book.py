"""Landings and surface vehicles, as the catalog lists them."""

from bot.cogs.books.surface import cards, check, tables
from bot.cogs.books.surface.ground import actions as ground
from bot.cogs.books.surface.ground import cards as ground_cards
from bot.cogs.books.surface.ground import crashes
from bot.cogs.books.surface.land import actions as land
from bot.cogs.books.surface.land import cards as land_cards
from bot.cogs.books.surface.states import airframe_field
from bot.cogs.books.surface.topics import TOPICS
from bot.cogs.books.surface.vehicle import actions as vehicle
from bot.cogs.books.surface.vehicle import handling, sums
from bot.cogs.books.surface.vehicle.cards import carried_fields
from bot.cogs.books.surface.voyage import PILOTAGE
from bot.engine.catalog import parts_of
from bot.play.books import Book
from rules.space.hull import Airframe
from rules.surface import parts, skills

BOOK = Book(
    key=tables.BOOK,
    title="Landings and vehicles",
    modules=[cards, check, tables, land, land_cards, ground, ground_cards, crashes, vehicle, handling, sums],
    groups={
        "land": "Atmospheric entry, landing and take-off",
        "ground": "Moving and fighting on a planet's surface",
        "vehicle": "Ground and hover vehicles",
    },
    parts=parts_of(parts),
    main_verb="land entry",
    guide=[
        ("/land entry atmosphere:standard skill:3 pilot:3", "get down to a planet"),
        ("/vehicle add name:Mule sample:rover", "something to drive there"),
    ],
    skills=[skills.ASTROGATION, skills.PILOT, skills.REFLEXES, skills.CRAFT],
    average_chance=check.average_chance,
    games=["void-drifters", "gurps", "traveller", "percentile"],
    join_skills=[skills.ASTROGATION, skills.PILOT, skills.REFLEXES, skills.CRAFT],
    check=check.CHECK,
    fittings={Airframe: airframe_field},
    section=carried_fields,
    offers=land.offers,
    pilotage=PILOTAGE,
    topics=TOPICS,
)
