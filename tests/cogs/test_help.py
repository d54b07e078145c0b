import re

import pytest


def test_the_first_example_makes_a_jump(table):
    r = table.ann("/help")
    assert not r.logged and not r.files
    jump = table.ann(re.search(r"`(/[^`]+)`", r.text)[1])
    assert jump.public and jump.logged[0]["command"] == "jump"


def test_help_names_only_commands_that_exist(table, rig):
    examples = re.findall(r"`/([a-z ]+?)(?: \w+:[^`]*)?`", table.ann("/help").text)
    assert "jump" in examples
    assert set(examples) - rig.commands.keys() == set()


def test_every_command_has_a_topic_that_lists_its_options(new_table, rig):
    table = new_table(read_log=False)
    for name, options in rig.commands.items():
        r = table.ann("/help", topic=f"/{name}")
        assert not r.refused and f"/{name}" in r
        listed = re.findall(r"^([a-z_0-9]+)(?: \(required\))?: ", r.text, re.MULTILINE)
        assert set(listed) == set(options), name


@pytest.mark.parametrize(
    ("topic", "shown"), [("ship", "/ship add"), ("astrogation", "/jump"), ("jmup", "jump")]
)
def test_families_books_and_near_misses(table, topic, shown):
    assert shown in table.ann(f"/help topic:{topic}")


def test_help_works_in_a_dm(table):
    assert "/jump" in table.ann("/help", where="dm")
    assert "jump" in table.ann.suggest("/help topic:ump", where="dm")
