"""How many entries of each sort are in each run of the log, so that a page is found without reading up to it.

Who may read an entry changes as things are hidden and revealed, so a tally keeps what that depends on, and not the
answer. It is only a short cut: a run that has none is read.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import orjson

from data.store.rows import Rows
from data.veils import outline

SPANS = (16, 256, 4_096)  # each run ends at a multiple of its span


class Sort(NamedTuple):
    outline: str  # of the story
    known: tuple[str, ...]
    person: str | None
    craft: tuple[str, ...]


def add(rows: Rows, after: int, through: int) -> None:
    """Tally the runs that these new entries complete."""
    for shorter, span in zip((None, *SPANS), SPANS, strict=False):
        start, end = after - after % span, through - through % span
        if start == end:
            return
        runs = _merged(rows, shorter, span, start, end) if shorter else _counted(rows, span, start, end)
        packed = [(last, [(*sort, count) for sort, count in run.items()]) for last, run in runs.items()]
        rows.conn.execute(
            """INSERT INTO log_tally SELECT ?, ?, json_extract(value, '$[0]'), json_extract(value, '$[1]')
            FROM json_each(?)""",
            (rows.campaign, span, orjson.dumps(packed).decode()),
        )


def _counted(rows: Rows, span: int, after: int, through: int) -> dict[int, Counter[Sort]]:
    runs = defaultdict[int, Counter[Sort]](Counter)
    sql = "SELECT n, person, entry FROM log WHERE campaign = ? AND n > ? AND n <= ?"
    for n, person, text in rows.conn.execute(sql, (rows.campaign, after, through)):
        entry = orjson.loads(text)
        shape = outline(entry["story"])
        known = tuple(key for key in entry["known"] if key in shape)
        runs[n + -n % span][Sort(shape, known, person, tuple(entry["craft"]))] += 1
    return runs


def _merged(rows: Rows, shorter: int, span: int, after: int, through: int) -> dict[int, Counter[Sort]]:
    runs, covered = defaultdict[int, Counter[Sort]](Counter), Counter[int]()
    for last, counts in within(rows, shorter, after, through):
        runs[last + -last % span].update(counts)
        covered[last + -last % span] += shorter
    return {last: run for last, run in runs.items() if covered[last] == span}


def within(rows: Rows, span: int, after: int, through: int) -> Iterator[tuple[int, dict[Sort, int]]]:
    """The runs that lie wholly among these entries, newest first, each by its last number."""
    sql = """SELECT last, counts FROM log_tally WHERE campaign = ? AND span = ? AND last >= ? AND last <= ?
        ORDER BY last DESC"""
    for last, text in rows.conn.execute(sql, (rows.campaign, span, after + span, through)):
        counts = {
            Sort(shape, tuple(known), person, tuple(craft)): count
            for shape, known, person, craft, count in orjson.loads(text)
        }
        yield last, counts


def trim(rows: Rows, through: int) -> None:
    """Drop those that count any entry up to this one."""
    sql = "DELETE FROM log_tally WHERE campaign = ? AND span = ? AND last < ?"
    for span in SPANS:
        rows.conn.execute(sql, (rows.campaign, span, through + span))
