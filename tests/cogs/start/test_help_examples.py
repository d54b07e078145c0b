import re

import pytest

from tests.harness import samples

CREWED = ("ann> /ship add name:Kestrel", "ann> /crew add name:Iri astrogation:14 station:astrogator")
# The steps, then what ann's help must say.
CAMPAIGNS = {
    "new": ((), "/jump course:Sol-Tau"),
    "no chart": (("gm> /chart clear",), "/crew add"),
    "started": (("gm> /gm start game:traveller",), "Press Join"),
    "own chart": (
        ("gm> /gm start game:gurps chart:blank", "gm> /chart generate systems:4", *CREWED),
        "/go to:",
    ),
    "strict, two ships": (
        (*CREWED, "bob> /ship add name:Raider", "gm> /gm rule name:trust value:strict"),
        "Kestrel",
    ),
    "in trouble": ((*CREWED, "gm> /gm set add:adrift"), "Kestrel is adrift. Rescue it"),
}


@pytest.mark.parametrize("campaign", CAMPAIGNS)
def test_every_example_runs_for_its_reader(rig, new_table, campaign):
    table, (steps, words) = new_table(read_log=False), CAMPAIGNS[campaign]
    samples.play(table, *steps)
    assert words in table.ann("/help")
    rewind = rig.checkpoint(table)
    for reader in (table.ann, table.gm):
        for example in set(re.findall(r"`/([^`]+)`", reader("/help").text)):
            verb, *pairs = re.split(r" (\w+):", example)
            assert not reader.command(verb, dict(zip(pairs[::2], pairs[1::2], strict=True))).refused, example
            rewind()
