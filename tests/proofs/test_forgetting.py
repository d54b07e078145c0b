"""After any command, forgetting a player erases all that names them, and changes nothing of anyone else's."""

import re
from collections import defaultdict

import pytest

from bot.catalog import CATALOG
from bot.engine.markup import MENTION
from tests.harness import samples
from tests.harness.standin.world import USERS
from tests.proofs import deck

ACTIONS = [
    verb
    for verb, handler in CATALOG.handlers.items()
    if handler.act and handler.command.slash and not verb.startswith("campaign ")
]
ANNS = re.compile(rf"\b(ann|vex|{USERS['ann']})\b", re.IGNORECASE)
NAMESAKES = ("Sol", "Kestrel", "Murk", "There")  # the referee's characters, named after other things
COLUMNS = "SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE c.name != 'due'"
FACTS = "SELECT json_extract(entry, '$.facts') FROM log JOIN campaign c ON c.id = campaign WHERE server = ?"
SKILLS = ("skill", "pilot", "engineer", "reflexes")


def stored(table):
    """Every row of the campaign, as text, but for when a post is next tried, which changes by itself."""
    rig, columns = table.rig, defaultdict(list)
    for name, column in rig.query(COLUMNS):
        columns[name].append(column)
    mine = f"campaign IN (SELECT id FROM campaign WHERE server = {table.server.id})"
    return [
        " ".join(
            [name, *(cell.decode(errors="ignore") if isinstance(cell, bytes) else str(cell) for cell in row)]
        )
        for name in columns
        if "campaign" in columns[name]
        for row in rig.query(f'SELECT {", ".join(columns[name])} FROM "{name}" WHERE {mine}')
    ]


def forget(person):
    person("/campaign forget", where="lounge")
    assert "erased" in person.click("Confirm forget")


@pytest.fixture(scope="module")
def stage(running_rig):
    """Ann's Vex rolls everything for Kestrel. The table's channel is closed to the bot, so its posts wait."""
    table = running_rig.new_table(read_log=False)
    samples.play(table, *(f"referee> /crew add name:{name}" for name in NAMESAKES))
    referees = set(stored(table))
    skills = (re.sub(r"Kestrel-\w+", "Vex", line) for line in deck.crew_for("Kestrel") if "skill" in line)
    samples.play(
        table,
        *samples.STAGE,
        "gm> /gm setup channel:gm-room",
        "ann> /crew assign name:Vex ship:Kestrel station:pilot",
        *dict.fromkeys(skills),
    )
    table.deny("table", "send_messages")
    return table, running_rig.checkpoint(table), referees


def tries(verb, specs):
    """Who gives the command and with what: each way in which it could come to name Ann or Vex."""
    usual = samples.usual(verb, specs)
    crewed = {
        name: value for name, value in usual.items() if name not in SKILLS or specs[name].get("required")
    }
    yield "gm", crewed
    if not CATALOG.commands[verb].gm:
        yield "ann", usual
    if "secret" in specs:
        yield "gm", crewed | {"secret": True}
    for name, spec in specs.items():
        for value in {"Vex", "ann"} & {each for each in samples.values(verb, spec) if isinstance(each, str)}:
            if crewed.get(name) != value:
                yield "gm", crewed | {name: value}
    if verb.startswith("course ") and "with" in specs:
        yield "gm", usual | {"course": "Murk", "with": "ann", "character": "vex"}
    if verb == "crew import":
        yield "gm", {"name": "Vex", "file": ("Vex.gcs", samples.SHEET.replace(b"Novel", b"Vex"))}
    if "rename" in specs and verb.startswith("crew "):
        yield "gm", usual | {"rename": "Other"}


@pytest.mark.parametrize("verb", ACTIONS)
def test_forgetting_is_exact(stage, rig, verb):
    table, rewind, referees = stage
    rewind()
    samples.play(table, *samples.FIRST.get(verb, ()))
    rewind = rig.checkpoint(table)
    for number, (who, options) in enumerate(tries(verb, rig.commands[verb])):
        rewind()
        getattr(table, who).command(verb, options, "gm-room" if who == "gm" else "table")
        facts = rig.query(FACTS, table.server.id)
        assert not any(MENTION.search(text) for (text,) in facts)
        if number == 0:
            others = set(stored(table)) - referees
            forget(table.referee)
            assert others - set(stored(table)) == set()
        forget(table.ann)
        left = [
            row[max(0, at.start() - 80) : at.end() + 20] for row in stored(table) if (at := ANNS.search(row))
        ]
        assert left == [], (who, options)


def test_a_star_keeps_its_name_on_a_card_that_also_names_its_namesake(table):
    table.ann("/ship add name:Kestrel")
    table.bob("/crew add name:Sol astrogation:14 ship:Kestrel station:astrogator")
    jumped = table.ann('/jump course:Sol-Tau dice:"3 3 4"')
    before = jumped.details.text
    forget(table.bob)
    after = table.ann.click("Details", on=jumped).text
    assert "Sol's" in before and after == before.replace("Sol's", "a former character's")
    assert "Sol → Tau Ceti" in table.ann("/log")


def test_a_removed_character_is_erased_from_the_secret_roll_that_kept_a_copy(table):
    samples.play(
        table,
        "bob> /ship add name:Kestrel",
        "ann> /crew add name:Vex ship:Kestrel station:pilot",
        "gm> /burn gloc ship:Kestrel g:9 skill:0 character:Vex secret:true",
        "ann> /crew remove name:Vex",
    )
    assert table.export()["documents"]["pending"][0]["held"]["roll"]["removed"]
    forget(table.ann)
    assert not any(map(ANNS.search, stored(table)))
    assert "a former character" in table.gm("/gm reveal")
