"""Plausible options for any command, made from the specs that the bot gave Discord."""

from collections.abc import Iterator
from typing import Any

from tests.harness.composer import BOOLEAN, INTEGER, NUMBER
from tests.harness.result import Result
from tests.harness.standin.messages import TEXT_INPUT, components
from tests.harness.standin.world import Json
from tests.harness.table import Table

# The campaign that the samples speak of.
STAGE = (
    "gm> /course add name:Murk from:Sol to:There distance:400",
    "gm> /chart place system:There name:Haven orbit:1",
    "bob> /ship add name:Raider",
    "ann> /ship add name:Kestrel",
    "ann> /crew add name:Vex astrogation:14",
)

# Values by option name, or by "command:option" where a command needs its own. The first should usually work.
# Booleans, choices and optional numbers need no entry.
SAMPLES: dict[str, list[Any]] = {
    "at": ["Sol", "There"],
    "character": ["Vex"],
    "channel": ["gm-room"],
    "convoy": ["Raider"],
    "course": ["Murk", "Sol-Tau", "Mork", "Nov"],
    "date": ["2250-03-14"],
    "dice": ["3 3 4", "6 6 6"],
    "distance": [300],
    "engineer": [12],
    "file": [("campaign.json", b'{"format": 1, "documents": {"setting": [{"id": "0"}]}, "log": []}')],
    "from": ["Sol"],
    "hazard": ["dust cloud"],
    "home": ["Sol"],
    "malf": [12],
    "levels": [1],
    "name": ["Novel", "Murk", "Kestrel"],
    "owner": ["bob"],
    "pilot": [12],
    "place": ["Haven"],
    "player": ["ann", "bob"],
    "position": ["Kestrel"],
    "role": ["Referee"],
    "sector": ["Human"],
    "search": ["e"],
    "ship": ["Kestrel", "Raider", "Nov"],
    "skill": [14],
    "system": ["There", "Sol", "Nov"],
    "to": ["There", "Tau Ceti"],
    "topic": ["jump"],
    "tow": ["Raider"],
    "window": ["There"],
    "with": ["bob"],
    "course add:owner": ["Vex"],
    "course edit:owner": ["Vex"],
    "course sell:course": ["Mine", "Murk"],
    "course share:course": ["Mine", "Murk"],
    "course feeling:course": ["Mine", "Murk"],
    "crew skill:skill": ["piloting"],
    "gm book:name": ["astrogation"],
    "gm request:skill": ["12", "astrogation"],
    "gm rule:name": ["trust"],
    "gm rule:value": ["strict"],
    "gm set:add": ["adrift"],
    "gm set:clear": ["all"],
    "gm set:clock": ["2250-03-14 18:30"],
    "jump:to": ["Haven"],
    "microjump:distance": [3],
    "microjump:to": ["Mars"],
    "roll:text": ["3d6+2"],
    "transit:distance": [1],
    "transit:from": ["Earth"],
    "transit:to": ["Mars"],
    "school remove:name": ["Novel"],
    **{f"crew {verb}:name": ["Vex"] for verb in ("assign", "edit", "remove", "show", "skill", "technique")},
}

# Optional options that a command is usually refused without.
USUAL = {
    "course",
    "distance",
    "ship",
    "skill",
    "with",
    "crew add:station",
    "gm advance:days",
    "gm set:fuel",
    "microjump:engineer",
    "transit:pilot",
}

# Commands that the stage is too small for, and the refusal that shows that they got that far.
OUT_OF_REACH = {"campaign trim": "nothing to trim"}

# What must happen on the stage before a command has anything to act on.
PLOTTED = "gm> /course add name:Mine from:Sol to:There distance:400 untested:true owner:Vex"
JUMP = "gm> /jump ship:Kestrel course:Sol-Tau skill:14"
FIRST = {
    "cloud": [JUMP + ' dice:"6 6 4 2 1"'],
    "course feeling": [PLOTTED],
    "course sell": [PLOTTED],
    "course share": [PLOTTED],
    "evade": [JUMP + ' dice:"6 6 6 5 3"'],
    "flyin": [JUMP + ' dice:"3 3 4"'],
    "recover": [JUMP + ' dice:"6 6 4 2 5"'],
    "school remove": ["gm> /school define name:Novel"],
    "gm discard": ["gm> /check skill:14 secret:true"],
    "gm reveal": ["gm> /check skill:14 secret:true"],
}


def values(command: str, spec: Json) -> list[Any]:
    name = spec["name"]
    if own := SAMPLES.get(f"{command}:{name}"):
        return own
    if choices := spec.get("choices"):
        return [choices[0]["value"], choices[-1]["value"]]
    if spec["type"] == BOOLEAN:
        return [True, False]
    found = SAMPLES.get(name, [])
    if spec["type"] in (INTEGER, NUMBER):
        numbers = [value for value in found if isinstance(value, int | float)]
        least, most = spec.get("min_value", -1000), spec.get("max_value", 1000)
        found = [min(max(value, least), most) for value in numbers or ([] if spec.get("required") else [2])]
    assert found or not spec.get("required"), f"/{command} requires {name}: add it to SAMPLES in {__name__}"
    return found


def usual(command: str, specs: dict[str, Json]) -> Json:
    """The plainest options that should work."""
    needed = [
        name for name, spec in specs.items() if spec.get("required") or {name, f"{command}:{name}"} & USUAL
    ]
    return {name: found[0] for name in needed if (found := values(command, specs[name]))}


def variations(command: str, specs: dict[str, Json]) -> Iterator[Json]:
    """The usual options, then those with one option at a time set to each of its samples."""
    base = usual(command, specs)
    yield base
    for name, spec in specs.items():
        yield from (base | {name: value} for value in values(command, spec) if base.get(name) != value)


def answers(form: Json) -> dict[str, str]:
    """Text for a form's required blanks."""
    blanks = [item for item in components(form) if item.get("type") == TEXT_INPUT and not item.get("value")]
    return {b["custom_id"]: str(SAMPLES[b["custom_id"]][0]) for b in blanks if b.get("required", True)}


def worked(command: str, result: Result) -> bool:
    return OUT_OF_REACH[command] in result if command in OUT_OF_REACH else not result.refused


def play(table: Table, *steps: str) -> None:
    """Run steps written as `gm> /command` or `gm> click Label`, none of which may be refused."""
    for step in steps:
        name, _, line = step.partition("> ")
        person = getattr(table, name)
        result = person.click(line.removeprefix("click ")) if line.startswith("click ") else person(line)
        assert not result.refused, f"{step} was refused: {result!r}"
