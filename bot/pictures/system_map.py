"""One system from above: its places on their orbits, and a ship among them."""

import math
from collections.abc import Sequence

from bot.pictures import layout
from bot.pictures.canvas import TOP, WIDTH, Canvas
from bot.pictures.layout import XY, toward
from bot.pictures.scenes import Body, Track
from bot.pictures.style import BLUE, FAINT, GREEN, GREY, SMALL, YELLOW

HEIGHT, FOOT = 960, 56
_MIDDLE = (WIDTH / 2, (HEIGHT + TOP - FOOT) / 2)
_RADIUS = (HEIGHT - TOP - FOOT) / 2 - 70
_BESIDE = 26  # how far from a place a ship is drawn when it is there
_CLEAR_OF = 60  # and the least distance when it is not
_BEYOND_A_TRIP = 2  # the map of a trip reaches this many times as far out as its farther end


def draw(title: str, bodies: Sequence[Body], track: Track | None, star: bool) -> Canvas:
    """`bodies` come most important first. With no `star`, the one at the centre is a planet."""
    ends = [end for end in (track.origin, track.goal) if end is not None] if track else []
    orbits = {number: body.polar[0] for number, body in enumerate(bodies) if body.polar}
    if len(ends) == 2 and all(end in orbits for end in ends):
        farthest = max(orbits[end] for end in ends) * _BEYOND_A_TRIP
        orbits = {number: au for number, au in orbits.items() if au <= farthest}
    ship_au = orbits[ends[0]] + track.away_au if track and ends[0] in orbits else 0
    scale, compressed = layout.radial_scale([*orbits.values(), ship_au])
    loose = [number for number, body in enumerate(bodies) if not body.polar]
    radius = _RADIUS * (0.75 if loose else 1)
    polars = {number: body.polar for number, body in enumerate(bodies) if body.polar and number in orbits}
    at = {number: _around(scale(au) * radius, angle) for number, (au, angle) in polars.items()}
    at |= {number: _around(_RADIUS, 1 + math.tau * turn / len(loose)) for turn, number in enumerate(loose)}

    canvas = Canvas(HEIGHT)
    for au in orbits.values():
        canvas.circle(_MIDDLE, scale(au) * radius, None, FAINT)
    if star:
        canvas.circle(_MIDDLE, 16, YELLOW)
        canvas.keep_clear(_MIDDLE, 16)
    ship = _ship_at(track, at, scale(ship_au) * radius) if track else None
    if track and ship:
        if track.origin is not None:
            canvas.line([at[track.origin], ship], GREEN, 5)
        if track.goal is not None:
            canvas.dashes(ship, at[track.goal], GREEN, 14, 10, 5)
    for number in sorted(at, reverse=True):
        size, colour = (14, BLUE) if number in ends else (9, GREY)
        canvas.dot(at[number], size, colour, charted=number not in loose)
    canvas.frame(title, FOOT)
    if loose:
        canvas.dot((34, HEIGHT - FOOT / 2), 9, GREY, charted=False)
        canvas.text((58, HEIGHT - FOOT / 2), "orbit not charted", GREY, SMALL)
    if compressed:
        canvas.text((WIDTH - 20, HEIGHT - FOOT / 2), "log scale", GREY, SMALL, align=1)
    if ship:
        canvas.ship(ship)
        canvas.keep_clear(ship, 18)
    for end in ends:
        canvas.keep_clear(at[end], 14)
    spots = [*at.values(), *([ship] if ship else [])]
    for end in ends:
        canvas.label(at[end], bodies[end].name, gap=20, avoid=_near(at[end], spots), insist=True)
    if track and ship:
        canvas.label(ship, track.ship, GREEN, gap=24, avoid=_near(ship, spots), insist=True)
    others = [number for number in sorted(at) if number not in ends]
    for number in others:
        canvas.keep_clear(at[number], 9)
    for number in others:
        canvas.label(at[number], bodies[number].name, GREY, SMALL, gap=14)
    return canvas


def _near(at: XY, spots: list[XY]) -> list[XY]:
    """The spots that a label at this point might cover."""
    return [spot for spot in spots if 0 < math.dist(at, spot) < WIDTH / 5]


def _around(distance: float, angle: float) -> XY:
    return toward(_MIDDLE, -angle, distance)


def _ship_at(track: Track, at: dict[int, XY], from_middle: float) -> XY:
    """Where to draw the ship. Near only one place it has no known bearing, so it goes on the far side of that place."""
    (x, y), *rest = (at[end] for end in (track.origin, track.goal) if end is not None)
    if rest:
        return x + (rest[0][0] - x) * track.share, y + (rest[0][1] - y) * track.share
    orbit = math.dist((x, y), _MIDDLE)
    distance = max(from_middle, orbit + _CLEAR_OF) if track.away_au else orbit + _BESIDE
    return _around(distance, math.atan2(_MIDDLE[1] - y, x - _MIDDLE[0]))
