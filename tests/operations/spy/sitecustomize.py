"""On PYTHONPATH, makes a process and its children note each SQL statement, and how SQLite would run it."""

import json
import os
import sqlite3


class Spied(sqlite3.Connection):
    def execute(self, sql, values=()):
        if sql.split()[0].upper() in ("SELECT", "INSERT", "UPDATE", "DELETE", "WITH"):
            run = super().execute
            note = {"sql": sql, "plan": [row[3] for row in run(f"EXPLAIN QUERY PLAN {sql}", values)]}
            note["process"] = os.getpid()
            for pragma in ("synchronous", "journal_mode"):
                note[pragma] = run(f"PRAGMA {pragma}").fetchone()[0]
            with open(os.environ["SQL_NOTES"], "a") as notes:
                notes.write(json.dumps(note) + "\n")
        return super().execute(sql, values)


sqlite3.Connection = Spied  # the bot names this, or a subclass of it, as the factory of each connection
