"""A character from a GCS file, with a menu for each skill that was picked."""

from collections.abc import Iterable
from pathlib import PurePath

from pydantic import Field

from bot.cogs.crew.actions import enlist
from bot.cogs.crew.berths import join
from bot.engine.cards import Card, Menu, Tone, section
from bot.engine.commands import action, importer
from bot.engine.markup import bold
from bot.engine.options import Options, Upload, required
from bot.engine.outcome import Outcome, public
from bot.engine.shared_options import new_name
from bot.engine.table import Table
from bot.play.crew import own_character, station_name
from bot.play.options import OnShip
from bot.play.spreadsheets import Importing
from data.files.gcs import CharacterSheet, read_gcs
from data.models.crew import Character, Level
from data.models.ship import Ship
from data.store.view import tag
from rules.astrogation.skills import ASTROGATION, ENGINEER, NAVIGATION
from rules.errors import Refusal
from rules.names import LONGEST_NAME, valid_name
from rules.space.crew import PILOTING
from rules.space.moves import Facts
from rules.space.parts import Part

_SKILLS = {skill.key: skill for skill in (ASTROGATION, NAVIGATION, PILOTING, ENGINEER)}
_NONE = "-"
_MOST_CHOICES = 24


class CrewImport(Importing, OnShip):
    """Make or update a character from a GURPS Character Sheet file"""

    verb = "crew import"

    file: Upload = required("The .gcs file")
    name: str | None = new_name("Their name, if not the sheet's", default=None)
    station: str | None = station_name("Seat them here straight away")


class CrewPick(Options):
    verb = "crew pick"
    slash = False

    name: str
    skill: str
    choice: str


class Imported(Part):
    """What the menus offer, and where each level came from."""

    key = "sheet"

    levels: dict[str, Level] = Field(default_factory=dict)  # by the sheet's own label
    picks: dict[str, str] = Field(default_factory=dict)
    by_hand: tuple[str, ...] = ()  # picks that the next import keeps

    def level(self, skill: str) -> int | None:
        return self.levels.get(self.picks.get(skill, _NONE))


def _name(command: CrewImport, sheet: CharacterSheet) -> str:
    try:
        return valid_name(command.name or sheet.name or PurePath(command.file.filename).stem[:LONGEST_NAME])
    except ValueError:
        raise Refusal("That sheet has no usable name. Add one with name:.") from None


def _apply(character: Character, imported: Imported, skills: Iterable[str]) -> None:
    """A level that was typed in stays, unless the sheet has one in its place."""
    earlier = character.part(Imported) or Imported()
    for skill in skills:
        if (level := imported.level(skill)) is not None:
            character.skills[skill] = level
        elif character.skills.get(skill) == earlier.level(skill):
            character.skills.pop(skill, None)
    character.put(imported)


def _picked(sheet: CharacterSheet, earlier: Imported) -> Imported:
    """A pick made by hand is kept while the sheet still has that skill."""
    every = {listed.label: listed.level for listed in sheet.skills}
    kept = {
        skill: label
        for skill, label in earlier.picks.items()
        if skill in earlier.by_hand and (label in every or label == _NONE)
    }
    picks = {skill: best.label for skill in _SKILLS if (best := sheet.best(skill))} | kept
    others = [listed.label for listed in sheet.alternatives(_MOST_CHOICES)]
    offered = [label for label in dict.fromkeys([*picks.values(), *others]) if label in every]
    levels = {label: every[label] for label in offered[:_MOST_CHOICES]}
    return Imported(levels=levels, picks=picks, by_hand=tuple(kept))


@importer(lambda request, command: read_gcs(command.file.content))
def import_character(table: Table, command: CrewImport, sheet: CharacterSheet) -> Outcome:
    name = _name(command, sheet)
    known = table.exact(Character, name)
    character = own_character(table, tag(known)) if known else enlist(table, name)
    _apply(character, _picked(sheet, character.part(Imported) or Imported()), _SKILLS)
    stays = known and not (command.station or command.ship)
    ships = [] if stays else join(table, character, command.station, command.ship)
    return _outcome(table, character, "is updated" if known else "is imported", ships)


@action
def pick(table: Table, command: CrewPick) -> Outcome:
    character = own_character(table, command.name)
    imported = character.part(Imported) or Imported()
    if command.skill not in _SKILLS or command.choice not in (*imported.levels, _NONE):
        raise Refusal(
            f"That menu is stale: {character.name} has been imported again since. Use the newest card."
        )
    picks = imported.picks | {command.skill: command.choice}
    by_hand = tuple(sorted({*imported.by_hand, command.skill}))
    _apply(character, Imported(levels=imported.levels, picks=picks, by_hand=by_hand), [command.skill])
    return _outcome(table, character, "is changed", [])


def _menus(character: Character, imported: Imported) -> list[Menu]:
    choices = [(f"{label}: {level}", label) for label, level in imported.levels.items()]
    choices.append(("None of these", _NONE))
    return [
        Menu(f"Change {skill.label}", CrewPick.verb, {"name": tag(character), "skill": key}, choices)
        for key, skill in _SKILLS.items()
    ]


def _outcome(table: Table, character: Character, verb: str, ships: list[Ship]) -> Outcome:
    imported = character.part(Imported) or Imported()
    taken, missing = [], []
    for key, skill in _SKILLS.items():
        level, on_sheet = character.skills.get(key), imported.level(key)
        typed = f" (stays at {level}, as typed)" if level not in (None, on_sheet) else ""
        if on_sheet is None:
            missing.append(skill.label + typed)
        else:
            taken.append(f"{bold(f'{skill.label} {on_sheet}')} from {imported.picks[key]}{typed}")
    card = Card(
        f"{character.name} {verb}",
        ["Change any pick with the menus, and seat them with /crew assign."],
        [section("Taken", *taken), section("Not found", *missing)],
        Tone.GOOD if taken else Tone.POOR,
        menus=_menus(character, imported),
        whole=True,
    )
    facts: Facts = {"name": character.name}
    facts |= {key: level for key, level in character.skills.items() if key in _SKILLS}
    return Outcome(public(card), facts, about=[table.save(character)], involves=ships, needs_approval=True)
