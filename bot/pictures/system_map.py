"""One system from above: its places on their orbits, and a ship among them."""

import math
from collections.abc import Sequence

from bot.pictures import layout
from bot.pictures.canvas import BLUE, FAINT, GREEN, GREY, SMALL, TOP, WIDTH, XY, YELLOW, Canvas
from bot.pictures.scenes import Body, Track

HEIGHT, FOOT = 960, 56
_MIDDLE = (WIDTH / 2, (HEIGHT + TOP - FOOT) / 2)
_RADIUS = (HEIGHT - TOP - FOOT) / 2 - 70
_BESIDE, _CLEAR_OF = (
    26,
    60,
)  # how far from a place a ship is drawn when it is there, and at least when it is not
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
    at = {
        n: _around(scale(b.polar[0]) * radius, b.polar[1])
        for n, b in enumerate(bodies)
        if b.polar and n in orbits
    }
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
        if number in loose:
            canvas.square(at[number], size, colour)
        else:
            canvas.circle(at[number], size, colour)
    _frame(canvas, title, compressed=compressed, loose=bool(loose))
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
    """Those that a label might cover."""
    return [spot for spot in spots if 0 < math.dist(at, spot) < WIDTH / 5]


def _around(distance: float, angle: float) -> XY:
    return _MIDDLE[0] + distance * math.cos(angle), _MIDDLE[1] - distance * math.sin(angle)


def _ship_at(track: Track, at: dict[int, XY], from_middle: float) -> XY:
    """The chart has no bearing for a ship that is near only one place, so it is drawn outward of it."""
    (x, y), *rest = (at[end] for end in (track.origin, track.goal) if end is not None)
    if rest:
        return x + (rest[0][0] - x) * track.share, y + (rest[0][1] - y) * track.share
    orbit = math.dist((x, y), _MIDDLE)
    distance = max(from_middle, orbit + _CLEAR_OF) if track.away_au else orbit + _BESIDE
    return _around(distance, math.atan2(_MIDDLE[1] - y, x - _MIDDLE[0]))


def _frame(canvas: Canvas, title: str, *, compressed: bool, loose: bool) -> None:
    canvas.heading(title)
    canvas.clear((0, HEIGHT - FOOT, WIDTH, HEIGHT))
    y = HEIGHT - FOOT / 2
    if loose:
        canvas.square((34, y), 9, GREY)
        canvas.text((58, y), "orbit not charted", GREY, SMALL)
    if compressed:
        canvas.text((WIDTH - 20, y), "log scale", GREY, SMALL, align=1)
