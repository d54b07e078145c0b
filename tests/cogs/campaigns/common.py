import sqlite3
from contextlib import closing

NEW = "/campaign new name:Thursday"


def saved(rig, sql, *values):
    with closing(sqlite3.connect(rig.database)) as conn:
        return conn.execute(sql, values).fetchall()


def allowed(result):
    assert not result.refused, result
    return result


def play_in(table, where, *steps):
    """Steps written as `gm> /command`, none of which may be refused."""
    for step in steps:
        name, _, line = step.partition("> ")
        allowed(getattr(table, name)(line, where=where))
