"""A date can be typed as a year and a day, and under `day-of-year` every date is shown so."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bot
from bot.catalog import CATALOG
from rules import units
from rules.calendar import EARLIEST, LATEST, read_clock
from rules.errors import Refusal
from tests.harness import samples

EARTH = re.compile(r"\d (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) \d")
COMMANDS = sorted(verb for verb, handler in CATALOG.handlers.items() if handler.command.slash)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1107-045", "1107-02-14"),
        ("045-1107", "1107-02-14"),
        ("045–1107 18:30", "1107-02-14 18:30"),
        ("993-001", "0993-01-01"),
        ("0200-105", "0200-04-15"),
        ("1104-366", "1104-12-31"),
        ("9999-365", "9999-12-31"),
    ],
)
def test_a_year_and_a_day(typed, meant):
    assert read_clock(typed) == read_clock(meant)


@pytest.mark.parametrize(
    "typed", ["1107-366", "1107-000", "200-105", "2250-03", "0000-001", "1107-045 24:00"]
)
def test_no_day_or_two_days_are_refused(typed):
    with pytest.raises(Refusal, match="1107-045"):
        read_clock(typed)


@given(st.integers(int(EARLIEST), int(LATEST)))
def test_a_date_reads_back_as_it_is_shown(clock):
    assert read_clock(units.date(clock, "day-of-year")) == clock


def test_only_the_context_words_a_date():
    sources = Path(bot.__file__).parent.rglob("*.py")
    wording = [path.name for path in sources if re.search(r"units\.(date|day)\(", path.read_text("utf-8"))]
    assert wording == ["context.py"]


@pytest.fixture(scope="module")
def stage(running_rig):
    table = running_rig.new_table(read_log=False)
    samples.play(table, "gm> /gm rule name:calendar value:day-of-year", *samples.STAGE)
    return table, running_rig.checkpoint(table)


@pytest.mark.parametrize("command", COMMANDS)
def test_no_command_shows_an_earth_date(rig, stage, command):
    table, rewind = stage
    rewind()
    samples.play(table, *samples.FIRST.get(command, ()))
    result = table.gm.command(command, samples.usual(command, rig.commands[command]))
    assert not EARTH.search(result.text + result.seen_by("ann")), result


def test_the_calendar_can_be_switched(table):
    table.ann("/ship add name:Kestrel")
    assert EARTH.search(table.gm("/gm set clock:1107-045").text)
    table.gm("/gm rule name:calendar value:day-of-year")
    assert "046-1107, 06:00" in table.ann('/wait until:"046-1107 06:00"')
    for line in ("/log", "/timeline", "/ship show", "/bridge"):
        assert "046-1107" in table.ann(line)
