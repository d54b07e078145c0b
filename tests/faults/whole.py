"""Whether a server on which only `JUMP` was played holds each jump wholly or not at all."""

import json

from tests.harness.remote import SETUP


def assert_whole(remote, jumps):
    def saved(column, table):
        return remote.saved(f"SELECT {column} FROM {table} WHERE campaign = :campaign ORDER BY rowid")

    entries = [json.loads(entry) for entry in saved("entry", "log")]
    (ship,) = (json.loads(doc) for doc in saved("doc", "ship"))
    systems = dict(zip(saved("id", "system"), saved("key", "system"), strict=True))
    assert [entry["n"] for entry in entries] == list(range(1, len(SETUP) + jumps + 1))
    assert systems[ship["state"]["place"]["system"]] == ("here", "there")[jumps % 2]
    if jumps:
        assert (ship["turn"], ship["state"]["clock"]) == (entries[-1]["n"], entries[-1]["clock"])
    clocks = [entry["clock"] for entry in entries[len(SETUP) :]]
    assert clocks == sorted(set(clocks)), "each jump starts where the last one ended"
    indexed = remote.saved("SELECT n FROM log_craft WHERE campaign = :campaign ORDER BY n")
    assert indexed == [entry["n"] for entry in entries if entry["craft"]]
