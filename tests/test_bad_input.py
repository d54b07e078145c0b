"""Every command in the tree, given awkward values, answers with a card or a clear refusal.

The rig fails any step that breaks one of Discord's limits, logs an error or apologises for one.
"""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from bot.catalog import CATALOG
from tests.harness import ClientRefusal, composer, samples
from tests.harness.composer import ATTACHMENT, BOOLEAN, INTEGER, NUMBER, STRING
from tests.harness.standin.state import COMMAND

TEXTS = [
    "",
    " \t\u200b",
    "NaN",
    "-inf",
    "1e999",
    "-1",
    "0",
    "²³",
    "٣ ٣ ٤",
    "\u202eمرحبا שלום 🚀👩\u200d🚀\ufe0f '; DROP TABLE ship; -- %_ \ufdd4gm\ufdd5x\ufdd5\x00\n=1+1",
    "**a** `b` ||c|| [d](https://e.example) @everyone <@902> <@&4> \\",
    "#1.0",
    "9999-12-31 23:59",
    "0001-01-01",
]
UNKNOWN = "Qzxv"
NOT_NAMES = ["", "#1.0"]  # a command may handle these itself, before it looks a name up
FILES = [
    b"",
    b"\xff\xfe\x00",
    b"[" * 100_000,
    b"PK\x03\x04",
    b'{"format": 1}',
    b"name\n" + b"x" * 200_000,
    b'"',
]


def awkward(spec):
    """Values for one option. Some are past what Discord's own client would send."""
    kind = spec["type"]
    if kind == STRING:
        longest = spec.get("max_length", 100 if spec.get("choices") else 6000)
        return [
            *TEXTS,
            *(filler * longest for filler in "*9ﷺ"),
            *(c["value"] for c in spec.get("choices", ())),
        ]
    if kind in (INTEGER, NUMBER):
        edges = [spec[key] for key in ("min_value", "max_value") if key in spec]
        unreal = ["NaN", "inf", "-inf", 1e308, 5e-324] * (
            kind == NUMBER
        )  # discord.py reads the text as floats
        return [*edges, 0, -1, 2**53, *unreal]
    if kind == ATTACHMENT:
        return [("*_*.csv", content) for content in FILES]
    return [True, False] if kind == BOOLEAN else []


def edges(spec):
    """Only values that are allowed, so that several together get past validation."""
    if "choices" in spec:
        return [choice["value"] for choice in spec["choices"]]
    return [spec[key] for key in ("min_value", "max_value") if key in spec] or [True, False] * (
        spec["type"] == BOOLEAN
    )


def send(table, who, command, options, forced):
    """`forced` values replace what the client composed, as a modified client's would."""
    rig = table.rig
    specs = rig.commands[command]
    files = {name: value for name, value in forced.items() if specs[name]["type"] == ATTACHMENT}
    data = composer.command_data(rig.discord, table.server, command, options | files)
    level = data
    for _ in command.split()[1:]:
        level = level["options"][0]
    raw = {name: value for name, value in forced.items() if name not in files}
    level["options"] = [option for option in level["options"] if option["name"] not in raw]
    level["options"] += [
        {"name": name, "type": specs[name]["type"], "value": value} for name, value in raw.items()
    ]
    exchange, messages = rig.interact(who, table.server, "table", COMMAND, data)
    result = table.record(who, "table", messages)
    assert result.text or exchange.form, f"/{command} with {forced} said nothing"
    return result


@pytest.fixture
def stage(new_table):
    table = new_table(read_log=False)
    samples.play(table, *samples.STAGE)
    return table


def is_new(seen, *key):
    new = key not in seen
    seen.add(key)
    return new


def model_refuses(command, name, value):
    """Whether the value fails validation, and so never reaches the command's own code."""
    try:
        CATALOG.commands[command].model_validate({name: value})
    except ValidationError as error:
        return any(problem["loc"][:1] == (name,) for problem in error.errors())
    return False


def test_every_option_takes_every_awkward_value(rig, stage):
    """A value is sent once for each piece of code that it can reach.

    Options that commands share are tried once for each book. A value that validation refuses is sent only once.
    Options that refuse nonsense in the same words share one look-up or parser, so only the first gets every text.
    """
    rewind, tried, invalid, look_ups = rig.checkpoint(stage), set(), set(), set()
    for command, specs in rig.commands.items():
        rewind()
        rig.now += 600  # refills the rate limit
        samples.play(stage, *samples.FIRST.get(command, ()))
        ready, usual = rig.checkpoint(stage), samples.usual(command, specs)

        def attempt(name, value, command=command, usual=usual, ready=ready):
            result = send(stage, "gm", command, usual, {name: value})
            if CATALOG.handlers[command].act and not result.refused:
                ready()
            return result

        for name, spec in specs.items():
            if not is_new(tried, CATALOG.commands[command].rulebook, name, spec["description"]):
                continue
            values = awkward(spec)
            if spec["type"] == STRING and "choices" not in spec:
                answer = attempt(name, UNKNOWN)
                if (
                    answer.refused
                    and UNKNOWN in answer
                    and not is_new(look_ups, answer.text, len(values[-1]))
                ):
                    values = NOT_NAMES
            for value in values:
                refused = spec["type"] != ATTACHMENT and model_refuses(command, name, value)
                if not refused or is_new(invalid, spec["type"], value):
                    attempt(name, value)
    assert len(tried) > len(rig.commands)


@pytest.fixture
def to_stage(rig, stage):
    return rig.checkpoint(stage)


@settings(max_examples=40)
@given(data=st.data())
def test_extremes_in_any_order_leave_a_campaign_that_shows_and_restores(rig, stage, to_stage, data):
    table, commands = stage, rig.commands
    to_stage()
    rig.now += 600  # refills the rate limit
    chance = data.draw(st.randoms(use_true_random=True))
    for command in chance.sample(sorted(commands), 18):
        specs = commands[command]
        pools = {name: edges(spec) or awkward(spec) for name, spec in specs.items() if chance.random() < 0.4}
        forced = {
            name: chance.choice(pool)
            for name, pool in pools.items()
            if pool and (edges(specs[name]) or chance.random() < 0.2)
        }
        result = send(
            table, chance.choice(["gm", "gm", "ann"]), command, samples.usual(command, specs), forced
        )
        if result.buttons and not command.startswith("campaign"):
            with contextlib.suppress(ClientRefusal):
                getattr(table, result.actor).click(chance.choice(result.buttons), on=result)
    for line in ("/ship list", "/log", "/gm queue"):
        assert not table.gm(line).refused
    (export,) = table.gm("/campaign export").files.items()
    assert "Confirm import" in table.gm("/campaign import", file=export).buttons
