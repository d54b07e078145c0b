"""A skill by any of its names: the campaign's own, or the one on a character's imported sheet."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bot.engine.context import CommandContext
from bot.engine.options import Suggester
from bot.play import books
from bot.play.books import Book
from bot.play.crew import played_by
from bot.play.scales import skill_in_play
from bot.play.ships import at_station
from data import matching
from data.models.campaign import Person
from data.models.crew import Character
from rules.errors import Refusal
from rules.space.crew import Skill

_TECH_LEVEL = re.compile(r"/ ?TL ?(\(\d+\+\d+\)|[\d^+-]*)", re.IGNORECASE)


class NamedSkill(NamedTuple):
    name: str
    skill: Skill
    book: Book
    character: Character | None = None  # whose sheet has that name
    level: int | None = None  # if the sheet alone has the skill

    @property
    def rank(self) -> tuple[bool, int]:
        held = self.character.skills.get(self.skill.key, 0) if self.character else 0
        return self.level is None, self.level or held


def skill_to_roll(ctx: CommandContext, text: str, characters: Sequence[Character]) -> NamedSkill:
    """Find the skill that a check names. If several characters' sheets have it, the best is taken."""
    own, listed = _in_play(ctx, text), _called(text, _on_sheets(ctx, characters))
    best = max(listed, key=lambda named: named.rank, default=None)
    if own and not (best and _sheet_wins(ctx, text, own[0], best, characters)):
        return own[0]
    return best or _by_likeness(ctx, text, characters)


def skill_to_set(ctx: CommandContext, text: str, character: Character) -> Skill:
    found = _in_play(ctx, text) or _called(text, _on_sheets(ctx, [character]))
    found = found or [_by_likeness(ctx, text, [character])]
    settable = {named.skill.key: named.skill for named in found if named.level is None}
    if len(settable) > 1:
        raise matching.ambiguous("skill", text, settable)
    if not settable:
        raise Refusal(
            f"{found[0].name} comes from {character.name}'s sheet. Change it there, then use /crew import."
        )
    return next(iter(settable.values()))


def skill_names(*, settable: bool = False) -> Suggester:
    """Suggest the campaign's skills, then those of whichever sheets the other options point to."""

    def suggest(ctx: CommandContext, text: str, filled: Mapping[str, Any]) -> list[tuple[str, str]]:
        listed = [n for n in _on_sheets(ctx, _characters_meant(ctx, filled)) if not (settable and n.level)]
        typed, names = _bare_name(text), dict[str, str]()
        for named in (*_campaign_skills(ctx), *listed):
            if typed in _bare_name(named.name):
                names.setdefault(matching.loose(named.name), named.name)
        found = list(names.values()) or [named.name for named in _by_wording(ctx, text)]
        return [(name, name) for name in found]

    return suggest


def _characters_meant(ctx: CommandContext, filled: Mapping[str, Any]) -> list[Character]:
    try:
        if name := filled.get("character") or filled.get("name"):
            found = [ctx.find(Character, name)]
        elif holder := at_station(ctx, filled.get("station"), filled.get("ship")):
            found = [holder]
        elif player := filled.get("player"):
            people = ctx.documents.keyed(Person, str(getattr(player, "id", player)))
            found = [character for person in people for character in played_by(ctx, person.id)]
        else:
            found = [character for character in ctx.all(Character) if character.owner]
    except Refusal:  # that option is still being typed
        return []
    return [character for character in found if ctx.gm or character.owner == ctx.me]


def _bare_name(name: str) -> str:
    return matching.loose(_TECH_LEVEL.sub("", name))


def _campaign_skills(ctx: CommandContext) -> list[NamedSkill]:
    in_use = books.in_use(ctx)
    return [NamedSkill(skill.key, skill, book) for book in in_use for skill in books.skills_of(ctx, book)]


def _in_play(ctx: CommandContext, text: str) -> list[NamedSkill]:
    """The campaign's skill of that name. The name of one whose book is switched off means its counterpart."""
    own = _campaign_skills(ctx)
    named = (skill for book in books.every(ctx) for skill in book.skills if skill.key == _bare_name(text))
    meant = [skill_in_play(ctx, skill) for skill in named]
    return _called(text, own) or [each for each in own if each.skill in meant]


def _on_sheets(ctx: CommandContext, characters: Sequence[Character]) -> list[NamedSkill]:
    found = []
    for book in books.in_use(ctx):
        for character in characters:
            for name, level, keys in book.sheet_skills(character):
                taken = [NamedSkill(name, s, book, character) for s in book.skills if s.key in keys]
                found += taken or [
                    NamedSkill(name, Skill(name, name, "", level, level), book, character, level)
                ]
    return found


def _called(text: str, skills: Sequence[NamedSkill]) -> list[NamedSkill]:
    """The skills of this name. A tech level counts only where it tells two of them apart."""
    plain = _bare_name(text)
    found = [named for named in skills if _bare_name(named.name) == plain]
    return [named for named in found if matching.loose(named.name) == matching.loose(text)] or found


def _sheet_wins(
    ctx: CommandContext, text: str, own: NamedSkill, listed: NamedSkill, characters: Sequence[Character]
) -> bool:
    """Whether the sheet's skill is meant, and not the campaign's of a like name, which nobody here has."""
    if any(own.skill.key in character.skills for character in characters):
        return False
    if own.name in ctx.setting.skills:
        return own.book is listed.book
    return text.lower() != own.name


def _by_wording(ctx: CommandContext, text: str) -> list[NamedSkill]:
    wording = _TECH_LEVEL.sub("", text)
    meant = {book.skill_meant(wording) for book in books.in_use(ctx)}
    return [named for named in _campaign_skills(ctx) if named.name in meant]


def _by_likeness(ctx: CommandContext, text: str, characters: Sequence[Character]) -> NamedSkill:
    """Find a skill by the start of its name, or by a wording that a sheet might have had."""
    typed, own = _bare_name(text), {named.name: named for named in _campaign_skills(ctx)}
    if typed and any(matching.loose(name).startswith(typed) for name in own):
        return matching.choose("skill", typed, own)
    ranked = sorted(_on_sheets(ctx, characters), key=lambda named: named.rank)
    listed = {_bare_name(named.name): named for named in ranked}
    begun = [named for name, named in listed.items() if typed and name.startswith(typed)]
    if begun[1:]:
        raise matching.ambiguous("skill", text, [named.name for named in begun[: matching.MOST_HINTS]])
    if found := begun or _by_wording(ctx, text):
        return found[0]
    if "(" not in text:  # a specialty is another skill than the bare name
        listed |= {matching.loose(name): named for name, named in own.items()}
    hints = [listed[name].name for name in matching.nearest(typed, listed)][: matching.MOST_HINTS]
    raise matching.unknown("skill", text, hints, f"Choose from {', '.join(list(own)[:25])}." if own else "")
