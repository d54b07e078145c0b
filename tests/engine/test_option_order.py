"""From Python 3.14 a class keeps its annotations elsewhere, and the order of options must not change with it."""

from pathlib import Path

from bot.catalog import CATALOG
from bot.engine.options import Options, fields_of, option, required


class Mixin(Options):
    shared: int | None = option("Shared")
    redeclared: int | None = option("Declared twice")


class Command(Mixin):
    own: int | None = option("Its own")
    redeclared: int | None = option("Declared again")
    needed: int = required("Needed")


def test_the_required_come_first_then_a_commands_own_then_its_mixins():
    assert list(fields_of(Command)) == ["needed", "own", "redeclared", "shared"]


def test_released_options_keep_their_order():
    """New ones may come between them, and Discord wants the required first."""
    moved = []
    for line in (Path(__file__).parents[1] / "fixtures/format-1-options.txt").read_text("utf-8").splitlines():
        verb, _, names = line.partition(": ")
        fields = fields_of(CATALOG.commands[verb])
        released = sorted(names.split(), key=lambda name: not fields[name].is_required())
        if [name for name in fields if name in released] != released:
            moved.append(verb)
    assert not moved
