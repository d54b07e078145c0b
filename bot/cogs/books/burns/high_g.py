"""`/burn gloc`."""

from dataclasses import dataclass

from bot.cogs.books.burns import commands as c
from bot.cogs.books.burns import high_g_cards
from bot.engine.cards import Card, roll_it
from bot.engine.commands import action, look_up
from bot.engine.outcome import Outcome, Ruling, mishap
from bot.engine.table import Table
from bot.play.crew import crew_of, hand_of, own_character
from bot.play.ships import pin, ready_ship, recall_ship
from data.models.crew import Character
from data.models.pending import Facts
from data.models.ship import Ship
from rules.burns import high_g
from rules.burns.checks import Thrown
from rules.burns.high_g import Harm, Ordeal, Strain
from rules.errors import Refusal
from rules.modifiers import applying


@dataclass(frozen=True, slots=True)
class Endured:
    character: str | None
    ordeal: Ordeal
    harm: Harm
    rolls: tuple[Thrown, ...]


@dataclass(frozen=True, slots=True)
class HardBurn:
    ship: str
    g: float
    people: tuple[Endured, ...]


def _who(table: Table, ship: Ship, command: c.Gloc) -> list[Character | None]:
    aboard = sorted(crew_of(table, ship), key=lambda character: character.key)
    if command.character:
        character = table.find(Character, command.character)
        return [character if character in aboard else own_character(table, command.character)]
    if command.crew and not aboard:
        raise Refusal(f"{ship.name} has no crew. Seat one with /crew assign, or give skill: for one person.")
    if command.crew or (command.skill is None and aboard):
        return list(aboard)
    own = [character for character in aboard if character.owner and character.owner == table.me]
    return [own[0] if len(own) == 1 else None]


def _ordeals(table: Table, command: c.Gloc) -> tuple[Ship, list[tuple[Character | None, Ordeal]]]:
    ship = ready_ship(table, command.ship)
    felt, people = high_g.felt_g(command.g, command.suit, command.drugs), _who(table, ship, command)
    modifiers, found = applying(("seat", int(command.seat)), ("modifier", command.modifier)), []
    for character in people:
        # For a whole crew, a typed END DM only stands in for those whose sheets lack one.
        on_sheet = len(people) > 1 and character is not None and c.ENDURANCE.key in character.skills
        end = hand_of(table, character, c.ENDURANCE, None if on_sheet else command.skill)
        pilot = hand_of(table, character, c.PILOT, command.pilot if len(people) == 1 else None)
        if end is None:
            whose = f"{character.name}'s" if character else "an"
            raise Refusal(
                f"This needs {whose} END DM. Add skill:, or set end-dm on the sheet with /crew skill."
            )
        strain = (character.part(Strain) if character else None) or Strain()
        level = pilot.level if pilot and pilot.level >= 0 else None  # below 0 is an unskilled DM
        penalty = strain.penalty_at(ship.clock)
        ordeal = Ordeal("END DM", end.level, level, felt, command.minutes, modifiers, command.edge, penalty)
        found.append((character, ordeal))
    return ship, found


@action
def gloc(table: Table, command: c.Gloc) -> Outcome:
    ship, ordeals = _ordeals(table, command)
    people = tuple(
        Endured(who.id if who else None, ordeal, *ordeal.endure(table.dice)) for who, ordeal in ordeals
    )
    return settle(table, HardBurn(ship.id, command.g, people), Ruling())


@mishap("gloc", HardBurn, tuple(high_g.RULINGS), "")
def settle(table: Table, burn: HardBurn, ruling: Ruling) -> Outcome:
    ship, felt, worst, fields = recall_ship(table, burn.ship), burn.people[0].ordeal.felt_g, Harm(), []
    for person in burn.people:
        harm = high_g.RULINGS[ruling.kind] if ruling.kind else person.harm
        character, worst = table.documents.load(Character, person.character), worst.worse(harm)
        if character and any(harm):
            table.save(character).put(
                _strained(character.part(Strain) or Strain(), harm, ship.clock, person.ordeal)
            )
        fields.append(high_g_cards.ordeal_field(character, person.ordeal, harm, person.rolls))
    card = high_g_cards.gloc_card(burn.g, felt, worst, fields)
    facts: Facts = {
        "felt_g": felt,
        "penalty": worst.penalty,
        "unconscious": worst.unconscious,
        "end_lost": worst.end_lost,
    }
    waiting = Card("Past what the table covers", list(card.lines)) if felt >= high_g.GM_DECIDES_G else None
    return Outcome(card, facts, f"{ship.name}: {card.lines[0]}. {card.title}.", craft=[ship], waiting=waiting)


def _strained(earlier: Strain, harm: Harm, clock: float, ordeal: Ordeal) -> Strain:
    band = high_g.band_at(ordeal.felt_g)
    over = clock + (ordeal.minutes or (band.every_minutes if band else 0)) / 60
    recovered = over + high_g.RECOVERY_HOURS
    return Strain(
        penalty=min(harm.penalty, earlier.penalty_at(clock)),
        until=max(recovered, earlier.until) if earlier.penalty_at(clock) else recovered,
        out_until=over if harm.unconscious else earlier.out_until,
        end_lost=earlier.end_lost + harm.end_lost,
    )


@look_up
def gloc_odds(table: Table, command: c.Gloc) -> Card:
    ship, ordeals = _ordeals(table, command)
    card = high_g_cards.gloc_preview(command.g, ordeals)
    card.buttons.append(roll_it(command, ship, ship=pin(ship)))
    return card
