"""No command can tell that it went through the writer in step with other servers', and none harms them."""

from functools import partial
from itertools import count

import pytest

from bot.catalog import CATALOG
from data.store import servers
from data.store.batches import Committer, Job, Pace
from data.store.cohort import keep_step
from rules.errors import Refusal
from tests.harness import samples
from tests.harness.process import PROJECT

STAGES = 60


def busy(conn, fails):
    """It writes at every stage, to a table of its own and to one that all servers share."""
    for _ in range(STAGES):
        conn.execute("INSERT INTO temp.neighbour VALUES (?)", (fails,))
        servers.new_epoch(conn)
        keep_step()
    if fails:
        raise Refusal("So the rest are taken back, and run again.")


class Company:
    def __init__(self):
        self.present, self.batches = False, 0

    def batch(self, alone, committer, jobs):
        if not (self.present and any(job.pace is Pace.QUICK for job in jobs)):
            return alone(committer, jobs)
        self.batches += 1
        others = [Job(partial(busy, fails=fails), Pace.QUICK, -1 - fails) for fails in (False, True)]
        *done, steady, failed = alone(committer, [*jobs, *others])
        assert steady.error is None and isinstance(failed.error, Refusal)
        return done


@pytest.fixture
def company(rig, monkeypatch):
    company, alone, write = Company(), Committer.batch, rig.bot.store.write
    monkeypatch.setattr(Committer, "batch", lambda committer, jobs: company.batch(alone, committer, jobs))
    monkeypatch.setattr(rig.bot.dispatcher, "rng", None)  # as in service, where each request has a seed
    rig.run(write(lambda conn: conn.execute("CREATE TEMP TABLE neighbour (fails)").close()))
    yield company
    kept = rig.run(write(lambda conn: conn.execute("SELECT fails FROM temp.neighbour").fetchall()))
    rig.run(write(lambda conn: conn.execute("DROP TABLE temp.neighbour").close()))
    assert company.batches and kept == [(False,)] * STAGES * company.batches


def both_ways(rig, table, company, monkeypatch, step):
    """What it said and what it left, alone and then in company."""
    rewind, outcomes = rig.checkpoint(table), []
    for company.present in (False, True):
        monkeypatch.setattr(
            "bot.gateway.dispatch.secrets.randbits", partial(lambda seeds, _: next(seeds), count(1))
        )
        said = step()
        company.present = False
        outcomes.append(
            (
                said and not said.files and said.text,
                table.log(),
                rig.run(rig.bot.store.read(partial(documents, table))),
            )
        )
        rewind()
    return outcomes


def documents(table, conn):
    sql = (
        'SELECT id, doc FROM "{}" WHERE campaign IN (SELECT id FROM campaign WHERE server = ?) ORDER BY 1, 2'
    )
    return [conn.execute(sql.format(kind), (table.server.id,)).fetchall() for kind in CATALOG.schema.kinds]


def test_every_command_ends_the_same(rig, new_table, company, monkeypatch):
    table = new_table(read_log=False)
    samples.play(table, *samples.STAGE)
    rewind = rig.checkpoint(table)
    for command, specs in rig.commands.items():
        if CATALOG.handlers[command].act:
            samples.play(table, *samples.FIRST.get(command, ()))
            step = partial(table.gm.command, command, samples.usual(command, specs))
            alone, in_company = both_ways(rig, table, company, monkeypatch, step)
            assert alone == in_company, command
            rewind()


def test_a_voyage_of_several_legs_ends_the_same(rig, table, company, monkeypatch):
    table.ann("/ship add name:Kestrel")

    def fly():
        plan = table.ann('/go to:"Alpha Centauri" skill:16 pilot:16')
        flown = table.ann.click("Fly all", on=plan)
        assert len(flown.entries) > 1
        return flown

    alone, in_company = both_ways(rig, table, company, monkeypatch, fly)
    assert alone == in_company


def test_only_the_store_makes_savepoints():
    """One made anywhere else could take back another server's writes."""
    sources = (path for package in ("bot", "data") for path in (PROJECT / package).rglob("*.py"))
    makers = {path.name for path in sources if "SAVEPOINT" in path.read_text(encoding="utf-8")}
    assert makers == {"batches.py", "cohort.py"}
