"""What a character keeps of their GCS sheet, and which character a sheet belongs to."""

from pydantic import Field

from bot.engine.context import CommandContext
from bot.play.books import SheetSkill
from bot.play.crew import played_by
from data.files.gcs import CharacterSheet
from data.models.crew import Character, Level
from data.store.view import tag
from rules import units
from rules.errors import Refusal
from rules.names import fold
from rules.space.parts import Part


class Imported(Part):
    """A character's imported sheet: its identity, its skills, and which was picked for each of the book's."""

    key = "sheet"

    id: str = ""  # the sheet's own, if it has one
    name: str = ""  # on the sheet
    levels: dict[str, Level] = Field(default_factory=dict)  # by the sheet's own label
    others: dict[str, Level] = Field(default_factory=dict)  # those that the menus have no room for
    picks: dict[str, str] = Field(default_factory=dict)
    by_hand: tuple[str, ...] = ()  # picks that the next import keeps

    @property
    def every(self) -> dict[str, int]:
        return self.levels | self.others

    def level(self, skill: str) -> int | None:
        return self.levels.get(self.picks.get(skill, ""))


def imported_of(character: Character) -> Imported:
    return character.part_or_stock(Imported)


def sheet_skills(character: Character) -> list[SheetSkill]:
    imported = imported_of(character)
    return [
        SheetSkill(label, level, [key for key, picked in imported.picks.items() if picked == label])
        for label, level in imported.every.items()
    ]


def made_by(ctx: CommandContext, sheet: CharacterSheet) -> Character | None:
    """The character that this sheet made, among those that the user may change. Refuses if it could be several."""
    with ctx.unnoted():
        theirs = ctx.all(Character) if ctx.gm else played_by(ctx, ctx.me)
    found = _by_id(theirs, sheet) or _without_id(theirs, sheet)
    if found[1:]:
        raise _which(found)
    return ctx.find(Character, tag(found[0])) if found else None


def _by_id(characters: list[Character], sheet: CharacterSheet) -> list[Character]:
    """Match by the sheet's id. Copies of a file share that, so the name on the sheet tells them apart."""
    found, name = [c for c in characters if sheet.id and imported_of(c).id == sheet.id], fold(sheet.name)
    alike = _from_sheets_named(found, sheet)
    if found and not alike:
        return found + [c for c in characters if c.key == name and imported_of(c).id != sheet.id]
    if len({character.owner for character in alike}) > 1:
        return alike
    return [character for character in alike if character.key == name] or alike


def _without_id(characters: list[Character], sheet: CharacterSheet) -> list[Character]:
    """Match a character who was renamed since their import, unless another now has the sheet's name."""
    if any(character.key == fold(sheet.name) for character in characters):
        return []
    alike = _from_sheets_named(characters, sheet)
    if found := [character for character in alike if not (sheet.id and imported_of(character).id)]:
        return found
    if alike:
        raise _which(alike)
    return []


def _from_sheets_named(characters: list[Character], sheet: CharacterSheet) -> list[Character]:
    return [c for c in characters if sheet.name and fold(imported_of(c).name) == fold(sheet.name)]


def _which(characters: list[Character]) -> Refusal:
    keys = [character.key for character in characters]
    names = (f"{c.name} {tag(c)}" if keys.count(c.key) > 1 else c.name for c in characters)
    return Refusal(
        f"That sheet may belong to: {units.listing(names, 5)}. "
        "Say whom to update with name:, or give a new name: to make another character."
    )
