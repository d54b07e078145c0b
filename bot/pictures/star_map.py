"""The star map: true distance and bearing from one system, seen from above."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from bot.pictures import layout
from bot.pictures.canvas import (
    BLUE,
    FAINT,
    GREEN,
    GREY,
    NIGHT,
    ORANGE,
    RED,
    SMALL,
    WHITE,
    WIDTH,
    XY,
    YELLOW,
    Canvas,
)
from bot.pictures.scenes import Link, Star

HEIGHT, TOP, KEY, MARGIN = 1040, 60, 100, 50
MOST_LABELS, CROWDED = 150, 300
# Colour, dash and gap. No gap is a solid line.
STROKES = {
    "safe": (BLUE, 0, 0),
    "risky": (ORANGE, 18, 10),
    "dangerous": (RED, 6, 7),
    "unknown": (GREY, 3, 14),
}


def paint(title: str, stars: Sequence[Star], links: Sequence[Link]) -> bytes:
    return draw(title, stars, links).png()


def draw(title: str, stars: Sequence[Star], links: Sequence[Link]) -> Canvas:
    """`stars` come most important first, which is the order that they get labels in. The first is the centre."""
    canvas, distances = Canvas(HEIGHT), [star.polar[0] for star in stars if star.polar]
    scale, compressed = layout.radial_scale(distances)
    placed = {
        number: (
            scale(star.polar[0]) * math.cos(star.polar[1]),
            scale(star.polar[0]) * math.sin(star.polar[1]),
        )
        for number, star in enumerate(stars)
        if star.polar
    }
    layout.fill_in(placed, len(stars), ((link.first, link.second) for link in links))
    zoom, (left, top) = _fit(list(placed.values()))
    at = {number: (left + x * zoom, top - y * zoom) for number, (x, y) in placed.items()}
    rings = layout.ring_distances(max(distances), scale, compressed) if any(distances) else []
    for distance in rings:
        canvas.circle((left, top), scale(distance) * zoom, None, FAINT)
    for link in links:
        _stroke(canvas, at[link.first], at[link.second], link.risk, 1 if len(links) > CROWDED else 3)
    route = [(link.first, link.second) for link in links if link.chosen]
    foremost = {0, *chain(*route), *(number for number, star in enumerate(stars) if star.ships)}
    dot = (7, WHITE) if len(stars) <= CROWDED else (3 if len(stars) <= 5 * CROWDED else 2, GREY)
    for number, star in enumerate(stars):
        if number not in foremost:
            _marker(canvas, at[number], star, *dot)
    for first, second in route:
        canvas.line([at[first], at[second]], YELLOW, 9)
    if not stars[0].ships:
        canvas.circle(at[0], 13, None, WHITE)
    for number in sorted(foremost, reverse=True):
        _marker(canvas, at[number], stars[number])
    _frame(
        canvas,
        title,
        compressed,
        chosen=bool(route),
        loose=len(distances) < len(stars),
    )
    _labels(canvas, stars, links, at)
    for distance in rings:
        spots = (
            (left + scale(distance) * zoom * math.cos(turn), top + scale(distance) * zoom * math.sin(turn))
            for turn in range(1, 13)
        )
        any(canvas.label(spot, f"{distance:,g} pc", GREY, SMALL, gap=0) for spot in spots)
    return canvas


def _fit(points: list[XY]) -> tuple[float, XY]:
    """The zoom that fills the picture, and where the centre then falls."""
    xs, ys = [x for x, _ in points], [y for _, y in points]
    room = WIDTH - 2 * MARGIN, HEIGHT - TOP - KEY - 2 * MARGIN
    zoom = min(room[0] / max(max(xs) - min(xs), 0.6), room[1] / max(max(ys) - min(ys), 0.6))
    return zoom, (
        WIDTH / 2 - zoom * (min(xs) + max(xs)) / 2,
        (TOP + HEIGHT - KEY) / 2 + zoom * (min(ys) + max(ys)) / 2,
    )


def _stroke(canvas: Canvas, start: XY, end: XY, risk: str, width: int) -> None:
    colour, dash, gap = STROKES[risk]
    if gap:
        stretch = max(
            1, math.dist(start, end) / (dash + gap) / (6 if width == 1 else 60)
        )  # bounds the work a course
        canvas.dashes(start, end, colour, dash * stretch, gap * stretch, width)
    else:
        canvas.line([start, end], colour, width)


def _marker(canvas: Canvas, at: XY, star: Star, size: int = 7, colour: str = WHITE) -> None:
    x, y = at
    if star.ships:
        canvas.polygon([(x, y - 17), (x + 15, y + 11), (x - 15, y + 11)], GREEN, NIGHT)
    elif star.polar:
        canvas.circle(at, size, colour)
    else:
        canvas.polygon(
            [(x - size, y - size), (x + size, y - size), (x + size, y + size), (x - size, y + size)],
            NIGHT,
            colour,
        )


def _labels(canvas: Canvas, stars: Sequence[Star], links: Sequence[Link], at: dict[int, XY]) -> None:
    linked = defaultdict(list)
    for link in links:
        linked[link.first].append(at[link.second])
        linked[link.second].append(at[link.first])
    for x, y in (at[number] for number in range(min(len(stars), 60 if len(stars) <= CROWDED else 1))):
        canvas.reserve((x - 7, y - 7, x + 7, y + 7))
    for number, star in enumerate(stars[:MOST_LABELS]):
        gap = 18 if star.ships or not number else 11
        canvas.label(at[number], star.name, gap=gap, avoid=linked[number][:12])
        if star.ships:
            more = f" +{len(star.ships) - 1}" * (len(star.ships) > 1)
            canvas.label(at[number], star.ships[0][:16] + more, GREEN, gap=gap, avoid=linked[number][:12])


def _frame(canvas: Canvas, title: str, compressed: bool, *, chosen: bool, loose: bool) -> None:
    canvas.clear((0, 0, WIDTH, TOP))
    canvas.clear((0, HEIGHT - KEY, WIDTH, HEIGHT))
    canvas.text((20, TOP / 2), title + " (log scale)" * compressed, size=30)
    x, y = 20.0, HEIGHT - KEY + 28
    for risk in STROKES:
        _stroke(canvas, (x, y), (x + 62, y), risk, 4)
        x += canvas.text((x + 72, y), risk, size=SMALL) + 108
    x, y = 34, y + 44
    marks = [("ship", Star("", None, [""])), *[("no coordinates", Star("", None))] * loose]
    for name, star in marks:
        _marker(canvas, (x, y), star)
        x += canvas.text((x + 24, y), name, size=SMALL) + 74
    if chosen:
        canvas.line([(x - 14, y), (x + 48, y)], YELLOW, 9)
        canvas.text((x + 58, y), "route", size=SMALL)
