"""The short cuts that spare a panel trying every option change nothing that it offers."""

import pytest

from data.models.ship import Ship
from data.store.view import View
from tests.cogs.bridge.common import entries
from tests.harness import samples


def offered(table):
    (panel,) = table.ann("/bridge ship:Kestrel").messages
    return entries(panel, "actions")


@pytest.mark.parametrize("here", ["to:Sol", "to:Sol place:Mars distance:1"])
@pytest.mark.parametrize("there", ["to:Vega", "to:Sol place:Mars", "to:Sol place:Mars distance:2"])
def test_a_ship_alongside_is_found_among_more_than_a_menu_lists(table, here, there):
    table.ann("/hold add item:Ore amount:3")
    samples.play(table, f"gm> /gm move ship:Kestrel {here}")
    for number in range(26):
        samples.play(table, f"bob> /ship add name:Far{number}", f"gm> /gm move ship:Far{number} {there}")
    assert not {"/hold give", "/burn attack"} & set(offered(table).values())
    samples.play(table, "bob> /ship add name:Zephyr", f"gm> /gm move ship:Zephyr {here}")
    assert {"/hold give", "/burn attack"} <= set(offered(table).values())


def test_ships_at_another_port_are_not_read(table, monkeypatch):
    for number in range(6):
        samples.play(
            table, f"bob> /ship add name:Far{number}", f"gm> /gm move ship:Far{number} to:Sol place:Mars"
        )
    read, copy_of = set(), View.copy_of

    def noted(view, document):
        if isinstance(document, Ship):
            read.add(document.name)
        return copy_of(view, document)

    monkeypatch.setattr(View, "copy_of", noted)
    offered(table)
    assert read == {"Kestrel"}


@pytest.mark.parametrize("secret", ["/gm hide ship:Zephyr", "/gm move ship:Zephyr to:Sol hidden:true"])
def test_a_ship_that_is_secretly_alongside_changes_nothing(table, secret):
    alone = offered(table)
    table.bob("/ship add name:Zephyr")
    assert offered(table) != alone
    samples.play(table, f"gm> {secret}")
    assert offered(table) == alone
