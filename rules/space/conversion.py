"""Carrying a skill from one book to another, by its chance of passing an average check."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.space.crew import Skill

_ALIKE = {"astrogation": "navigation", "navigation": "astrogation"}  # some books have only one of the two


class Scale(NamedTuple):
    """One book's skills, and the chance that a level of any of them passes its average check."""

    skills: Sequence[Skill]
    chance: Callable[[int], Fraction]


class Converted(NamedTuple):
    """A level in one book, with the skill on the sheet that it came from."""

    level: int
    source: Skill
    source_level: int


def converted(sheet: Mapping[str, int], skill: Skill, scales: Iterable[Scale]) -> Converted | None:
    """From the sheet's best skill of the same subject in another book, if it has one."""
    sources = [
        (scale.chance(sheet[other.key]), other)
        for scale in scales
        for other in scale.skills
        if other.key in sheet and other.subject and other.subject == skill.subject and other.key != skill.key
    ]
    scale = next((scale for scale in scales if skill in scale.skills), None) if sources else None
    if scale is None:
        return None
    chance, source = max(sources, key=lambda each: each[0])
    return Converted(_nearest_level(skill, scale.chance, chance), source, sheet[source.key])


def counterpart(skill: Skill, books: Iterable[Sequence[Skill]]) -> Skill | None:
    """The skill of the same subject in the first of these books to have one."""
    subjects = (skill.subject, _ALIKE.get(skill.subject)) if skill.subject else ()
    alike = (each for skills in books for subject in subjects for each in skills if each.subject == subject)
    return next(alike, None)


@lru_cache(maxsize=1024)
def _nearest_level(skill: Skill, chance_at: Callable[[int], Fraction], chance: Fraction) -> int:
    """Of levels that are equally near, as they are where the dice run out, the least extreme."""
    levels = range(skill.low, skill.high + 1)
    from_the_middle = levels if chance >= Fraction(1, 2) else reversed(levels)
    return min(from_the_middle, key=lambda level: abs(chance_at(level) - chance))
