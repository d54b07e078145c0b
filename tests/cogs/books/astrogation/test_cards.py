"""The book's busiest short cards, with a whole crew."""

import pytest

JUMP = "/jump course:Run time:1 equipment:1"


@pytest.mark.parametrize(
    ("line", "named"),
    [
        (
            f'{JUMP} dice:"3 3 4 3 3 3 6 6 3"',
            ["−1 at ½ to ¾ of Reach", "+1 Piloting assist", "−1 Engineer assist"],
        ),
        (f'{JUMP} dice:"4 4 4 3 3 3 3 3 3 4 5"', ["met Malf 12", "300 pc short", "+1 time", "+1 equipment"]),
        (f'{JUMP} dice:"6 6 6 3 3 3 3 3 3 4 2 3"', ["close to a comet", "+1 Engineer assist"]),
        ('/transit distance:4 time:1 equipment:1 dice:"3 3 3 3 3 4"', ["−1 distance", "pilot 10 vs 14"]),
        ('/microjump distance:3 time:1 dice:"3 3 3 3 3 4"', ["Engineer 14, −2 drive Reach", "+1 time"]),
    ],
)
def test_a_short_card_fits_a_phone_and_names_its_modifiers(kestrel, line, named):
    kestrel.ann("/crew add name:Iri astrogation:16 navigation:14 station:astrogator")
    kestrel.ann("/crew assign name:Iri station:navigator")
    kestrel.ann("/crew add name:Bo piloting:14 station:pilot")
    kestrel.ann("/crew add name:Vey engineer:14 station:engineer")
    r = kestrel.ann(line)
    assert r.height <= 9 and all(text in r for text in named), r.text
