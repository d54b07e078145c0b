"""The stand-in must notice each breach, or the tests that lean on it prove nothing."""

import pytest

from tests.harness.standin import limits


def row(*items):
    return {"type": 1, "components": list(items)}


def button(custom_id):
    return {"type": 2, "label": "Go", "custom_id": str(custom_id)}


def menu(count):
    options = [{"label": str(n), "value": str(n)} for n in range(count)]
    return {"type": 3, "custom_id": "menu", "options": options}


def node(name="jump", **more):
    return {"name": name, "description": "d" * 100, "type": 3} | more


@pytest.mark.parametrize(
    ("build", "most"),
    [
        (lambda n: {"content": "x" * n}, 2000),
        (lambda n: {"embeds": [{"title": "x" * n}]}, 256),
        (lambda n: {"embeds": [{"description": "x" * 3000}, {"description": "x" * n}]}, 3000),
        (lambda n: {"embeds": [{"fields": [{"name": "a", "value": "b"}] * n}]}, 25),
        (lambda n: {"embeds": [{"fields": [{"name": "a", "value": "x" * n}]}]}, 1024),
        (lambda n: {"embeds": [{"fields": [{"name": "a"[: 2 - n] + " ", "value": "b"}]}]}, 1),
        (lambda n: {"components": [row(button(i)) for i in range(n)]}, 5),
        (lambda n: {"components": [row(*map(button, range(n)))]}, 5),
        (lambda n: {"components": [row(button("same"))] * n}, 1),
        (lambda n: {"components": [row(button("x" * n))]}, 100),
        (lambda n: {"components": [row(menu(n))]}, 25),
    ],
)
def test_a_message_may_reach_a_limit_but_not_pass_it(build, most):
    assert not list(limits.message_breaches(build(most), {}))
    assert list(limits.message_breaches(build(most + 1), {}))


@pytest.mark.parametrize(
    ("build", "most"),
    [
        (lambda n: [node(f"c{i}") for i in range(n)], 100),
        (lambda n: [node("x" * n)], 32),
        (lambda n: [node(description="x" * n)], 100),
        (lambda n: [node(options=[node(f"o{i}") for i in range(n)])], 25),
        (lambda n: [node(options=[node(f"o{i}", required=i != 1) for i in range(n)])], 2),
        (lambda n: [node(options=[node(f"s{i}", options=list(map(node, "abc"))) for i in range(n)])], 19),
    ],
)
def test_a_command_tree_may_reach_a_limit_but_not_pass_it(build, most):
    assert not list(limits.tree_breaches(build(most)))
    assert list(limits.tree_breaches(build(most + 1)))
