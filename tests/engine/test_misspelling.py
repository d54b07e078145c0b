"""An action that is given a misspelt name says what may have been meant."""

import pytest

from tests.harness.remote import SETUP


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("/jump course:Runn skill:14", "Run"),
        ("/jump course:Run skill:14 ship:Terne", "Tern"),
        ("/gm move to:Therre", "There"),
        ("/go to:Therre", "There"),
        ("/burn attack target:Terne thrust:1 skill:1", "Tern? For a ship that is not registered, add tons:"),
    ],
)
def test_the_refusal_offers_the_nearest_name(table, line, hint):
    for step in SETUP:
        table.gm(step)
    result = table.gm(line)
    assert result.refused and f"Did you mean {hint}" in result
