"""Results that apply late, in any order, keep every credit and every ton."""

from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from rules import Dice, Give, Orbiting, RemoveFromHold, ShipState, Situation, apply
from rules.space.effects import Elapse
from rules.space.hold import Charge, hold_of, schedule, stow

AMOUNTS = st.integers(1, 100_000).map(lambda thousandths: Decimal(thousandths) / 1000)


def stocked(item, tons=0):
    return apply(ShipState(place=Orbiting(system="s0")), [stow(item, Decimal(100), Decimal(tons))])


@given(st.lists(st.tuples(st.sampled_from(["ab", "ba", "a", "b"]), AMOUNTS), max_size=12), st.randoms())
def test_a_payment_that_applies_late_becomes_a_debt_and_makes_no_money(orders, random):
    ships = {ref: stocked("credits") for ref in "ab"}
    then = {ref: Situation(ship, ref=ref) for ref, ship in ships.items()}
    held = []
    for (payer, *payee), amount in orders:
        move = Give("credits", amount, then[payee[0]]) if payee else RemoveFromHold("credits", amount)
        result = move.resolve(then[payer], Dice())
        held.append({payer: result.effects, **result.others})
    random.shuffle(held)
    for effects in held:
        ships |= {ref: apply(ships[ref], each) for ref, each in effects.items()}
    purses = [hold_of(ship).item("credits") for ship in ships.values()]
    spent = sum(amount for who, amount in orders if len(who) == 1)
    assert sum(purse.amount - purse.owed for purse in purses) == 200 - spent
    assert all(min(purse.amount, purse.owed) == 0 for purse in purses)


@given(AMOUNTS)
def test_a_gift_keeps_every_ton(amount):
    ours, theirs = stocked("Ore", 7), stocked("Ore", 11)
    result = Give("Ore", amount, Situation(theirs, ref="b")).resolve(Situation(ours, ref="a"), Dice())
    assert hold_of(apply(ours, result.effects)).tons + hold_of(apply(theirs, result.others["b"])).tons == 18


@given(st.lists(st.integers(0, 500), max_size=30))
def test_a_charge_does_not_depend_on_how_time_is_cut_up(tenths):
    ship = apply(stocked("Air"), [schedule(Charge(name="Air", item="Air", amount=3, every_hours=2.4))])
    later = apply(ship, [Elapse(each / 10) for each in tenths])
    assert hold_of(later).item("Air").balance == 100 - 3 * (sum(tenths) // 24)
