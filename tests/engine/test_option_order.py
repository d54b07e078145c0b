"""From Python 3.14 a class keeps its annotations elsewhere, and the order of options must not change with it."""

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
