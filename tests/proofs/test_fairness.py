"""Whatever a campaign at its quotas asks for, other servers wait only for a bounded amount of its work.

They wait for whoever has the writer's lock or a quick reader. Work there is counted, in Python's calls and
SQLite's steps, and is never timed. To be quick, the campaign, the budgets, the pieces and the bound are all shrunk
in the same proportion.
"""

import math
import sys
from functools import partial

import pytest

from bot.catalog import CATALOG
from bot.engine.shared_options import Confirmed
from data.store import budget, pieces, store
from data.store.batches import Job, Pace
from data.store.pieces import FairLock
from tests.harness import samples
from tests.proofs import crowding

STEPS_A_CALL = 20  # about what SQLite does in the time of one of Python's calls
SHRINK = 5
FIXED_WORK = 10_000  # calls that a long command makes in a campaign of any size
MOST_WORK = FIXED_WORK + 120_000 // SHRINK  # calls in one stretch
STAGE = (
    *samples.STAGE,
    "gm> /school define name:Old",
    "gm> /class save name:Sloop ship:Raider",
    "gm> /gm event name:Far days:3000 text:Later",
    "gm> /gm set ship:Raider fuel:50",
)
SHEET_ROWS = 10_000 // SHRINK
LARGEST_SHEET = "name,from,to,distance\n" + "".join(f"Lane {n},Star {n},Sol,100\n" for n in range(SHEET_ROWS))
FOR_GOOD = {"campaign forget": "ann", "campaign trim": "gm", "campaign import": "gm", "campaign erase": "gm"}


class Meter:
    """A stretch is one hold of the lock, or one try in a quick reader."""

    def __init__(self):
        self._stretches = None
        self.longest = {}

    def start(self, conn):
        if self._stretches is None:
            return
        self._stretches.append(work := [0])

        def count():
            work[0] += 1

        conn.set_progress_handler(count, STEPS_A_CALL)  # until a quick lane's own budget takes its place
        sys.setprofile(lambda frame, event, _: event in ("call", "c_call") and count())

    def stop(self, conn):
        sys.setprofile(None)
        conn.set_progress_handler(None, 0)

    def __call__(self, name, step, *args, **options):
        self._stretches = []
        result = step(*args, **options)
        self.longest[name], self._stretches = max(work for (work,) in self._stretches), None
        return result


@pytest.fixture
def measure(rig, monkeypatch):
    meter, writer = Meter(), rig.run(rig.bot.store.writer._writer.write(Job(lambda conn: conn, Pace.CHORE)))
    acquire, release = FairLock.acquire, FairLock.release

    def read_quickly(conn, work):
        meter.start(conn)
        try:
            return budget.within_budget(conn, work, budget.QUICK_READ_STEPS // SHRINK)
        finally:
            meter.stop(conn)

    monkeypatch.setattr(FairLock, "acquire", lambda lock: (acquire(lock), meter.start(writer)))
    monkeypatch.setattr(FairLock, "release", lambda lock: (meter.stop(writer), release(lock)))
    monkeypatch.setattr(store, "within_budget", read_quickly)
    for module, limit in ((budget, "QUICK_STEPS"), (pieces, "MOST_ROWS"), (pieces, "MOST_BYTES")):
        monkeypatch.setattr(module, limit, getattr(module, limit) // SHRINK)
    # The machine's speed is to play no part.
    monkeypatch.setattr(store, "MOST_QUICK_SECONDS", math.inf)
    monkeypatch.setattr("tests.harness.standin.service.PATIENCE_SECONDS", 600)
    monkeypatch.setattr("tests.harness.rig.HUNG_SECONDS", 600)
    return meter


def tries(command, specs):
    """Who tries it, and with what. With no `ship:`, a command must choose among them all, or moves them all."""
    usual = samples.usual(command, specs)
    yield "gm", usual
    shipless = {name: value for name, value in usual.items() if name != "ship" or specs[name].get("required")}
    if not CATALOG.commands[command].gm:
        yield "ann", shipless
    elif shipless != usual:
        yield "gm", shipless


def measure_the_tree(rig, table, measure, rewind):
    suggested = set()
    for command, specs in rig.commands.items():
        if issubclass(CATALOG.commands[command], Confirmed):
            assert command in FOR_GOOD
            continue
        for number, (person, options) in enumerate(tries(command, specs)):
            samples.play(table, *samples.FIRST.get(command, ()))
            result = measure(
                f"{person}> /{command} {options}", getattr(table, person).command, command, options
            )
            assert number or samples.worked(command, result), result
            rewind()
        for name in (name for name, spec in specs.items() if spec.get("autocomplete")):
            if (source := samples.suggester(command, name)) not in suggested:
                suggested.add(source)
                typing = samples.usual(command, specs) | {name: "a"}
                measure(f"/{command} {name}:a", table.ann.choices, command, typing, name)


def test_no_command_keeps_other_servers_waiting(rig, new_table, measure, monkeypatch):
    table = new_table(read_log=False)
    samples.play(table, *STAGE)
    rewind = rig.checkpoint(table)
    assert measure("jump", table.ann, "/jump course:Murk skill:14 dice:3,3,4").public
    rewind()
    rig.run(rig.bot.store.write(partial(crowding.fill, server=table.server.id, shrink=SHRINK)))

    with crowding.journal(rig) as rewind:
        measure_the_tree(rig, table, measure, rewind)
        with monkeypatch.context() as unfair:
            unfair.setattr(budget, "QUICK_STEPS", math.inf)
            measure("with no budget", table.gm, "/gm advance days:1")
            assert measure.longest.pop("with no budget") > MOST_WORK
            rewind()

    assert f"{SHEET_ROWS:,}" in measure(
        "import", table.gm, "/course import", file=("a.csv", LARGEST_SHEET.encode())
    )
    assert f"{SHEET_ROWS:,}" in measure("its undoing", table.gm, "/gm undo")
    export = next(iter(table.gm("/campaign export").files.items()))
    for command, person in FOR_GOOD.items():
        options = {"campaign import": {"file": export}, "campaign trim": {"keep": 50_000 // SHRINK}}.get(
            command, {}
        )
        measure(command, getattr(table, person).command, command, options)
        assert not measure(f"{command}, confirmed", getattr(table, person).click, "Confirm").refused

    assert {name: work for name, work in measure.longest.items() if work > MOST_WORK} == {}
