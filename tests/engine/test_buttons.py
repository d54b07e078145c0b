import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine import custom_ids

PREVIEW = "/jump course:Sol-Tau skill:14 preview:true"
OPTIONS = st.dictionaries(
    st.text(max_size=8).filter(lambda name: name not in custom_ids.ENTRY_OPTIONS),
    st.text('a|@"é🚀', max_size=60) | st.integers(-99, 99),
    max_size=4,
) | st.dictionaries(st.sampled_from(sorted(custom_ids.ENTRY_OPTIONS)), st.integers(0, 2**50))


@given(st.integers(1, 10**6), st.none() | st.integers(0, 10**6), OPTIONS)
def test_an_id_fits_and_gives_back_all_that_it_was_given(epoch, turn, options):
    custom_id, stashed = custom_ids.encode("secret", "ship show", epoch, turn, options)
    pressed = custom_ids.decode(custom_id)
    assert len(custom_id) <= 100
    if stashed:
        pressed = pressed._replace(options=orjson.loads(dict([stashed])[pressed.stash_key]))
    assert (pressed.verb, pressed.epoch) == ("ship show", epoch)
    assert custom_ids.decipher("secret", pressed) == (turn, options)


def test_a_button_acts_once(table):
    preview = table.ann(PREVIEW)
    assert table.ann.click("Roll it", on=preview).has(target=15).public
    assert table.ann.click("Roll it", on=preview).refused


def test_buttons_outlive_a_restart_however_long_their_options(table, rig):
    short = table.ann(PREVIEW)
    long = table.ann("/check skill:12 preview:true", reason="é" * 90)
    rig.restart()
    table.ann.click("Roll it", on=short).has(target=15)
    assert "é" * 90 in table.ann.click("Roll it", on=long).has(target=12)


def test_a_button_goes_stale_when_its_ship_moves_on(table):
    table.ann("/ship add name:Kestrel")
    preview = table.ann(PREVIEW)
    table.ann('/jump course:Sol-Tau skill:14 dice:"3 3 4"')
    assert table.ann.click("Roll it", on=preview).refused


def test_a_button_keeps_to_the_ship_and_course_that_it_showed(table):
    table.ann("/ship add name:Kestrel")
    table.ann("/ship add name:Merlin")
    preview = table.ann(PREVIEW)
    table.ann("/ship use ship:Merlin")
    table.gm("/course edit course:Sol-Tau name:Milk")
    r = table.ann.click("Roll it", on=preview).has(target=15)
    assert "Kestrel" in r and "Merlin" not in r


@pytest.mark.parametrize(
    "custom_id",
    [
        "nonsense",
        "no such verb|{epoch}||",
        "check|x||",
        'check|{epoch}||"skill":',
        "check|{epoch}||@expired",
        'check|{epoch}||"skill":"many"',
        'check|0||"skill":12',
    ],
)
def test_an_id_that_means_nothing_now_is_refused(table, custom_id):
    (message,) = table.ann("/check skill:12 preview:true").messages
    epoch = custom_ids.decode(message.buttons[0]["custom_id"]).epoch
    assert table.ann.press(message, custom_id.format(epoch=epoch)).refused
