"""Commands that go in step end as they would have one after another."""

import sqlite3
from contextlib import closing, suppress
from functools import partial

import pytest
from greenlet import getcurrent
from hypothesis import given
from hypothesis import strategies as st

from data.store.batches import Committer, Job, Pace
from data.store.budget import QUICK_STEPS, TooLong, spend
from data.store.cohort import keep_step, savepoint
from data.store.connections import Tidy
from rules.errors import Refusal

NUMBERS = f"WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < {QUICK_STEPS})"


def write(conn, tenant):
    conn.execute("INSERT INTO mark VALUES (?)", (tenant,))


def write_and_take_back(conn, tenant):
    with suppress(Refusal), savepoint(conn):
        write(conn, tenant)
        keep_step()
        raise Refusal("not after all")


def write_and_keep(conn, tenant):
    with savepoint(conn):
        write(conn, tenant)
        keep_step()


def read(conn, tenant):
    return conn.execute("SELECT count(*) FROM mark WHERE tenant = ?", (tenant,)).fetchone()[0]


def refuse(conn, tenant):
    raise Refusal("no")


def work_hard(conn, tenant):
    spend(QUICK_STEPS // 2 - 1_000)


def read_too_long(conn, tenant):
    conn.execute(f"{NUMBERS} SELECT max(n) FROM up").fetchone()


def write_too_long(conn, tenant):
    """SQLite gives up the whole transaction."""
    conn.execute(f"{NUMBERS} INSERT INTO mark SELECT ? FROM up", (tenant,))


STEPS = [write, write_and_take_back, write_and_keep, read, refuse, work_hard, read_too_long, write_too_long]


def command(conn, tenant, steps, trace):
    answers = []
    for step in steps:
        keep_step()
        trace.append(tenant)
        answers.append(step(conn, tenant))
    return answers


def run(*batches):
    """Each batch is of (tenant, steps). Returns the answers, what was saved, and whose steps ran in what order."""
    with closing(sqlite3.connect(":memory:", isolation_level=None, factory=Tidy)) as conn:
        conn.execute("CREATE TABLE mark (tenant)")
        committer, trace, done = Committer(None, conn), [], []
        for batch in batches:
            works = [(partial(command, tenant=who, steps=steps, trace=trace), who) for who, steps in batch]
            done += committer.batch([Job(work, Pace.QUICK, who) for work, who in works])
        assert not conn.in_transaction
        answers = [type(each.error) if each.error else each.result for each in done]
        return answers, sorted(tenant for (tenant,) in conn.execute("SELECT tenant FROM mark")), trace


@given(st.lists(st.tuples(st.integers(1, 4), st.lists(st.sampled_from(STEPS), max_size=4)), max_size=6))
def test_any_batch_ends_as_if_each_had_gone_alone(batch):
    assert run(batch)[:2] == run(*([each] for each in batch))[:2]


def test_each_does_one_stage_before_any_does_the_next():
    assert run([(1, [read, write]), (2, [read, write, read]), (3, [write])])[2] == [1, 2, 3, 1, 2, 2]


def test_two_of_one_server_go_one_after_the_other():
    answers, _, trace = run([(1, [write, write]), (1, [read]), (2, [read, read])])
    assert trace == [1, 2, 1, 2, 1] and answers[1] == [2]


@pytest.mark.parametrize(
    ("steps", "error", "times"),
    [([read, refuse], Refusal, 1), ([write, refuse], Refusal, 2), ([write, read_too_long], TooLong, 2)],
)
def test_the_others_run_again_only_for_one_that_fails_after_writing(steps, error, times):
    answers, saved, trace = run([(1, [write, read, read]), (2, steps), (3, steps)])
    assert (answers, saved) == ([[None, 1, 1], error, error], [1])
    assert (trace.count(1), trace.count(2)) == (3 * times, 2)


def test_each_has_a_budget_of_its_own():
    assert run([(1, [work_hard] * 2), (2, [work_hard] * 3), (3, [work_hard] * 2)])[0] == [
        [None, None],
        TooLong,
        [None, None],
    ]


def test_later_batches_use_the_same_greenlets():
    used = []
    run(*[[(who, [lambda *_: used.append(getcurrent())]) for who in (1, 2, 3)]] * 4)
    assert (len(used), len(set(used))) == (12, 3)
