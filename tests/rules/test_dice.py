import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import MOST_ENTERED, Dice, read_faces
from rules.errors import Refusal


@pytest.mark.parametrize("text", ["3 3 4", "3,3,4", " 3, 3 ,4 ", "3，3，4", "３ ３ ４", "3\u00a03 4."])
def test_faces_are_split_by_spaces_or_commas(text):
    assert read_faces(text) == [3, 3, 4]


@pytest.mark.parametrize(
    "text",
    ["3d6", "three", "3 -1", "3.5", "3+4", "9" * 5000, "1 " * (MOST_ENTERED + 1)],
    ids=lambda text: text[:8],
)
def test_anything_else_is_refused(text):
    with pytest.raises(Refusal):
        read_faces(text)


@given(st.text() | st.text("0123456789٣²½ ,.-"))
def test_any_text_gives_faces_or_a_refusal(text):
    try:
        faces = read_faces(text)
    except Refusal:
        return
    assert all(face >= 0 for face in faces)


def test_entered_faces_come_first_and_the_rest_are_rolled():
    dice = Dice([6, 1], random.Random(1))
    assert dice.roll(5) == (6, 1, *Dice(source=random.Random(1)).roll(3))
    assert (dice.used, dice.unused) == ((6, 1), ())


def test_spare_faces_are_kept_to_be_named():
    dice = Dice([1, 2, 3, 4, 99])
    dice.roll(3)
    assert (dice.used, dice.unused) == ((1, 2, 3), (4, 99))


@pytest.mark.parametrize("sides", [6, 12, 100])
def test_a_face_that_the_die_lacks_is_refused(sides):
    assert Dice([1, sides]).roll(2, sides) == (1, sides)
    for face in (0, sides + 1):
        with pytest.raises(Refusal, match=f"d{sides}"):
            Dice([face]).die(sides)


@pytest.mark.parametrize("sides", [6, 12])
def test_a_die_shows_every_face_and_no_other(sides):
    assert set(Dice(source=random.Random(0)).roll(500, sides)) == set(range(1, sides + 1))


def test_unseeded_dice_come_from_the_operating_system(monkeypatch):
    monkeypatch.setattr(random.SystemRandom, "randrange", lambda self, sides: sides - 1)
    assert Dice().roll(20) == (6,) * 20
