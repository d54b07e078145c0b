"""A skill option means the 3d6 book's skill where that book is in play, and else that of the game's own book."""

import pytest

from bot.catalog import CATALOG
from bot.engine.skills import skill_options
from bot.play.options import Moving
from tests.harness import samples

THREE_DICE = {name: name for name in ("astrogation", "navigation", "piloting", "engineer")}
MEANT = {
    "gurps": THREE_DICE,
    "void-drifters": THREE_DICE,
    "all": THREE_DICE,
    "traveller": {
        "astrogation": "astrogation-dm",
        "navigation": "astrogation-dm",
        "piloting": "pilot-dm",
        "engineer": "craft-dice",
    },
    "percentile": {
        "astrogation": "space-navigation",
        "navigation": "space-navigation",
        "piloting": "space-pilot",
        "engineer": "craft-dice",
    },
}


@pytest.mark.parametrize("game", MEANT)
def test_each_way_of_setting_a_skill_means_the_book_in_play(new_table, game):
    table, expected = new_table(read_log=False), {}
    table.gm(f"/gm start game:{game}")
    for option in skill_options(CATALOG.commands["crew add"]):
        samples.play(
            table,
            f"gm> /crew add name:added-{option} {option}:1",
            f"gm> /crew add name:edited-{option}",
            f"gm> /crew edit name:edited-{option} {option}:2",
            f"gm> /crew add name:set-{option}",
            f"gm> /crew skill name:set-{option} skill:{option} level:3",
            f"gm> /check character:set-{option} sheet:{option}",
        )
        for level, how in enumerate(("added", "edited", "set"), 1):
            expected[f"{how}-{option}"] = {MEANT[game][option]: level}
    assert {each["name"]: each["skills"] for each in table.export()["documents"]["character"]} == expected


def test_every_other_skill_option_is_of_its_command_s_own_book():
    skills = {book.key: book.skills for book in CATALOG.books}
    foreign = {
        (verb, name)
        for verb, command in CATALOG.commands.items()
        for name, skill in skill_options(command).items()
        if skill not in skills.get(command.rulebook, ())
        and not (issubclass(command, Moving) and name == "piloting")
    }
    by_drive = {"route", "map"}  # these read a level in the book of the drive that is routed
    assert {verb for verb, _ in foreign} - by_drive == {"crew add", "crew edit"}


@pytest.mark.parametrize(
    ("game", "options", "refused"),
    [
        ("traveller", "astrogation:-1", False),
        ("traveller", "astrogation:16", True),
        ("traveller", "astrogation:1 navigation:2", True),
        ("percentile", "piloting:75", False),
        ("gurps", "piloting:75", True),
        ("gurps", "piloting:0", True),
    ],
)
def test_a_level_must_be_one_that_the_skill_has(table, game, options, refused):
    table.gm(f"/gm start game:{game}")
    assert table.ann(f"/crew add name:Iri {options}").refused == refused


def test_a_traveller_s_astrogation_is_a_dm(table):
    samples.play(
        table,
        "gm> /gm start game:traveller",
        "ann> /ship add name:Kestrel",
        "ann> /crew add name:Iri astrogation:2 station:astrogator",
    )
    table.ann('/burn jump to:"Alpha Centauri" dice:"2 2"').has(jumped=True)


def test_a_traveller_s_piloting_in_a_cloud_is_a_dm(new_table):
    def thrust(crew, option):
        table = new_table()
        samples.play(
            table,
            "ann> /ship add name:Kestrel",
            'gm> /jump course:Sol-Tau skill:14 dice:"6 6 4 2 1"',
            "gm> /gm start game:traveller",
            f"ann> /crew add name:Iri station:pilot {crew}",
        )
        return table.ann(f'/burn thrust burns:1 {option} dice:"3 3 3"')

    on_sheet, typed = thrust("piloting:2", ""), thrust("", "piloting:2")
    assert typed.facts == on_sheet.facts != thrust("", "piloting:-3").facts
