"""GURPS Character Sheet files, versions 2 to 5: their skills, and which of them fly a ship."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import orjson

from data.files.text import text_of
from rules.errors import Refusal
from rules.names import LONGEST_NAME, clean

MOST_SKILLS, MOST_KEPT, HIGHEST_LEVEL = 10_000, 200, 60
MOST_VALUES, DEEPEST = 100_000, 1024  # the depth is orjson's own limit

_FTL = (
    r"hyper(?!sonic|baric)|warp|jump(?!.?(jet|pack))|\bj.drive|\bftl\b|faster.than.light|sub.?space|slip.?s(tream|pace)"
    r"|star.?drive|interstellar|astrogation"
)
_NORMAL_SPACE = (
    r"(?<!hyper.)(?<!jump.)(?<!warp.)(?<!sub.)(?<!slip.)(?<!interstellar.)\b(real|normal)?space"
    r"|interplanetary|\bstellar|starship|in.?system"
)
_SPACECRAFT = (
    r"\bspace|aerospace|star.?(ship|fighter|craft)|shuttle|light.?sail|freighter|capital.ship|drop.?ship"
    r"|small.craft|ship.?s.boat|runabout"
)
_NAVIGATION, _ENGINEER = r"navigat\w+", r"engineer(ing)?|mechanics?"
# For each of our skills, its equal wordings: a pattern for the name, and one for the specialty.
_WANTED = {
    "astrogation": [(r"astrogat\w+|astro.?navigation", ""), (_NAVIGATION, _FTL)],
    "navigation": [(_NAVIGATION, _NORMAL_SPACE)],
    "piloting": [(r"pilot(ing)?", rf"^(?!.*glider).*({_SPACECRAFT})")],
    "engineer": [(_ENGINEER, _FTL)],
}
_SECOND_BEST = {"engineer": [(_ENGINEER, r"star.?ship")]}
_LONGEST_LABEL, _MOST_BLANKS = 90, 5
_LONGEST_NOTE = 40  # a longer note is prose, not a specialty
_RELATED = re.compile(r"navigat|astro|pilot|engineer|mechanic|shiphandling|spacer")
_BLANK = re.compile(r"@([^@]+)@")
_UNREAD = {
    "attributes": "attributes",
    "advantages": "traits",
    "traits": "traits",
    "spells": "spells",
    "equipment": "equipment",
    "other_equipment": "equipment",
    "notes": "notes",
}
_SAVE_AGAIN = "Open it in a current GCS and save it again"


class Listed(NamedTuple):
    label: str
    level: int
    words: str  # the name and the specialty, in lower case

    def fits(self, name: str, specialty: str) -> bool:
        """Whether both patterns match. The specialty may be its own field, in brackets, or part of the name."""
        found = re.match(rf"[^(]*?\b({name})\b", self.words)
        return bool(found and re.search(specialty, self.words[: found.start(1)] + self.words[found.end() :]))


class CharacterSheet(NamedTuple):
    id: str  # empty if it has none
    name: str
    skills: list[Listed]
    left_out: dict[str, list[str]]  # the labels of rows, by what kept them out
    unread: list[str]  # the sheet's other sections

    def best(self, skill: str) -> Listed | None:
        """The sheet's best match for one of our skills. Among equal matches, the highest level."""
        for patterns in (_WANTED[skill], _SECOND_BEST.get(skill, [])):
            if found := [listed for listed in self.skills if any(listed.fits(*pair) for pair in patterns)]:
                return max(found, key=lambda listed: listed.level)
        return None

    def alternatives(self, most: int) -> list[Listed]:
        """What a player might pick instead: the best matches, anything akin to them, and then the highest."""
        best = {self.best(skill) for skill in _WANTED}
        return sorted(
            self.skills, key=lambda s: (s not in best, not _RELATED.search(s.words), -s.level, s.label)
        )[:most]


def skill_meant(name: str) -> str | None:
    """Which of our skills a sheet would give by this name."""
    sheet = CharacterSheet("", "", [Listed(name, 1, name.lower())], {}, [])
    return next((skill for skill in _WANTED if sheet.best(skill)), None)


def read_gcs(content: bytes) -> CharacterSheet:
    sheet = _parsed(text_of(content, "Attach the .gcs file that GCS saves."))
    rows = [row for row in _leaves(sheet.get("skills")) if any(map(str.isalnum, _filled(row, "name")))]
    skills: dict[str, Listed] = {}
    left_out: defaultdict[str, list[str]] = defaultdict(list)
    for row in sorted(rows, key=_level, reverse=True):
        listed = _listed(row)
        if _is_technique(row):
            left_out["Techniques"].append(listed.label)
        elif not listed.level:
            left_out["No level"].append(listed.label)
        elif listed.label in skills:
            left_out["Listed twice"].append(f"{listed.label} {listed.level}")
        else:
            skills[listed.label] = listed
            if _level(row) > HIGHEST_LEVEL:
                left_out[f"Levels above {HIGHEST_LEVEL}"].append(listed.label)
    if not skills:
        raise Refusal(f"{_why_no_levels(sheet, rows)}, or use /crew add.")
    name = _text(_object(sheet.get("profile")).get("name"))[:LONGEST_NAME].strip()
    unread = dict.fromkeys(section for key, section in _UNREAD.items() if sheet.get(key))
    whole = CharacterSheet(_text(sheet.get("id")), name, list(skills.values()), dict(left_out), list(unread))
    return whole if len(skills) <= MOST_KEPT else _trimmed(whole)


def _trimmed(sheet: CharacterSheet) -> CharacterSheet:
    ranked = sheet.alternatives(MOST_SKILLS)
    surplus = {f"Beyond {MOST_KEPT} skills": [listed.label for listed in ranked[MOST_KEPT:]]}
    return sheet._replace(skills=ranked[:MOST_KEPT], left_out=sheet.left_out | surplus)


def _parsed(text: str) -> dict[str, Any]:
    if not text.strip():
        raise Refusal("That file is empty. Attach the .gcs file that GCS saves.")
    if re.match(r"\s*(<\?xml[^>]*>\s*)?<character\b", text):
        raise Refusal(f"That sheet is in the XML form of an old GCS. {_SAVE_AGAIN}.")
    if sum(map(text.count, ",[{")) > MOST_VALUES:  # every value follows one of these
        raise Refusal(f"That sheet has over {MOST_VALUES:,} values and commas, which is the limit.")
    try:
        sheet = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        if re.search("depth|recursion", error.msg):
            raise Refusal(f"That sheet is nested over {DEEPEST:,} deep, which is the limit.") from None
        raise Refusal(
            f"That is not a GCS sheet: its JSON breaks at line {error.lineno}, column {error.colno}. {_SAVE_AGAIN}."
        ) from None
    if not isinstance(sheet, dict) or not (isinstance(sheet.get("profile"), dict) or sheet.get("attributes")):
        raise Refusal(
            "That is not a GCS character sheet. Attach a .gcs file, not a template or a list of skills."
        )
    return sheet


def _why_no_levels(sheet: dict[str, Any], rows: list[dict[str, Any]]) -> str:
    """Why a sheet gave no skill levels, and what to do about it."""
    skills = [row for row in rows if not _is_technique(row)]
    if not skills:
        has = "only techniques, and no skills" if rows else "no skills, so no computed levels"
        return f"That sheet has {has}. Add a skill in GCS"
    lacks = "That sheet has no computed skill levels"
    if any("level" in _object(row.get("calc")) for row in skills):
        return f"{lacks}: GCS gave none of its skills a level of 1 or more. Put points in one"
    if sheet.get("version") in (0, 1):
        return f"{lacks}, as with files from before version 2. {_SAVE_AGAIN}"
    return f"{lacks}: whatever saved it left them out. {_SAVE_AGAIN}"


def _leaves(rows: object) -> Iterator[dict[str, Any]]:
    waiting, count = [rows], 0
    while waiting:
        siblings = waiting.pop()
        for row in siblings if isinstance(siblings, list) else ():
            if (count := count + 1) > MOST_SKILLS:
                raise Refusal(f"That sheet has over {MOST_SKILLS:,} skills, which is the limit.")
            if isinstance(row, dict) and row.get("children"):
                waiting.append(row["children"])
            elif isinstance(row, dict):
                yield row


def _text(value: object) -> str:
    return clean(value[:200]) if isinstance(value, str) else ""


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _level(row: dict[str, Any]) -> int:
    """A skill row's computed level, or 0 if it has none."""
    level = _object(row.get("calc")).get("level")
    if isinstance(level, str) and re.fullmatch(r"[0-9]{1,3}", level.strip()):
        level = int(level)
    if isinstance(level, bool) or not isinstance(level, int | float) or level < 1:
        return 0
    return int(level)


def _is_technique(row: dict[str, Any]) -> bool:
    """Version 5 has no `type`: the first letter of the id gives it."""
    return row["type"] == "technique" if "type" in row else _text(row.get("id")).startswith("q")


def _filled(row: dict[str, Any], key: str) -> str:
    """The text, with the player's answer in each @blank@."""
    answers = _object(row.get("replacements"))
    text = _text(row.get(key))
    return _BLANK.sub(lambda blank: _text(answers.get(blank[1])) or "?", text, _MOST_BLANKS)[:200]


def _specialty(row: dict[str, Any]) -> str:
    """A skill's specialty. Some players leave the field empty, and write it in the notes."""
    given = ", ".join(filter(None, (_filled(row, "specialization"), _filled(row, "optional_specialization"))))
    note = _filled(row, "local_notes") or _filled(row, "notes")
    in_note = given in ("", "?") and "(" not in _filled(row, "name") and 0 < len(note) <= _LONGEST_NOTE
    return note if in_note else given


def _listed(row: dict[str, Any]) -> Listed:
    name, level = _filled(row, "name"), min(_level(row), HIGHEST_LEVEL)
    tech_level, specialty = _text(row.get("tech_level")), _specialty(row)
    tech = f"/TL{tech_level}" if tech_level else ""
    bracket = f" ({specialty})" if specialty else ""
    words = f"{name}{bracket}"[:_LONGEST_LABEL].lower()
    return Listed(f"{name}{tech}{bracket}"[:_LONGEST_LABEL].strip(), level, words)
