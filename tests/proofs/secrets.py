"""The kinds of secret that a campaign can hold. To cover a new one, add it to `SECRETS`."""

from collections.abc import Callable
from typing import NamedTuple

from tests.harness.standin.world import Json


class Secret(NamedTuple):
    """Steps played after `samples.STAGE`. Each twin puts its own value in place of `{}`."""

    steps: list[str]
    values: tuple[str, str]
    told_by: Callable[[Json], bool]  # whether this log entry rightly lets the players know
    gm_plays: bool = True  # False if the GM's own commands would part the twins, as when names differ


def revealing(entry: Json) -> bool:
    return entry["command"] in ("gm reveal", "gm accept")


def flying_murk(entry: Json) -> bool:
    """A flight in the open. Murk is known by its Malf, which survives renaming: Sol-Tau's is 16."""
    in_the_open = revealing(entry) or (
        entry["command"] in ("jump", "blindjump") and not entry["options"].get("secret")
    )
    return in_the_open and entry["facts"].get("malf", 16) != 16


def flying_murk_or_clearing(flag: str) -> Callable[[Json], bool]:
    def tells(entry: Json) -> bool:
        cleared = entry["command"] == "course edit" and entry["options"].get(flag) is False
        return cleared or flying_murk(entry) or entry["command"] in ("course certify", "course feeling")

    return tells


def never(entry: Json) -> bool:
    return False


NO_MURK = "gm> /course remove course:Murk"
NEW_MURK = "gm> /course add name:Murk from:Sol to:There"
JUMP = "gm> /jump ship:Kestrel course:Murk skill:14"

SECRETS = {
    "held rolls": Secret(
        ['gm> /check skill:14 secret:true dice:"{}"', JUMP + ' secret:true dice:"{}"'],
        ("3 3 4", "6 6 6 2 1 3 3 4"),
        revealing,
    ),
    "a proposed mishap": Secret(
        ["gm> /gm setup channel:gm-room", JUMP + ' dice:"6 6 6 {}"'], ("2 1 3 3 4", "5 3"), revealing
    ),
    "an untested course": Secret(
        [NO_MURK, NEW_MURK + " distance:400 untested:true {}"],
        ('difficulty:-20 malf:9 hazard:"dark nebula"', "difficulty:2 malf:17"),
        flying_murk_or_clearing("untested"),
    ),
    "a plotted course": Secret(
        [NO_MURK, 'gm> /course plot name:Murk ship:Kestrel to:There distance:400 skill:14 dice:"{}"'],
        ("1 2 2 1", "4 4 4 2"),
        flying_murk_or_clearing("untested"),
    ),
    "a course in ann's blackbox, untested": Secret(
        [NO_MURK, NEW_MURK + " distance:400 untested:true owner:Vex {}"],
        ("difficulty:-2 malf:9", "difficulty:2 malf:17"),
        flying_murk_or_clearing("untested"),
    ),
    "a hidden course": Secret(
        [NO_MURK, NEW_MURK + " hidden:true {}"],
        ("distance:100 malf:9", "distance:700 malf:17"),
        flying_murk_or_clearing("hidden"),
    ),
    "a hidden ship, system and course": Secret(
        [
            "gm> /course add name:{} from:Sol to:{} distance:5 hidden:true",
            "gm> /ship add name:{} at:{} hidden:true",
        ],
        ("Novel", "Zed"),
        never,
        gm_plays=False,
    ),
}
