"""The Solar System from above, with the track of a transit."""

import math

from bot.pictures.canvas import TOP, WIDTH, Canvas
from bot.pictures.layout import XY
from bot.pictures.style import BLUE, FAINT, GREY, ORANGE, SMALL, TEXT, WHITE, YELLOW
from rules.space import sky

HEIGHT = 860
_RADIUS = (HEIGHT - TOP) / 2 - 45


def draw(title: str, origin: str, goal: str, days: float) -> Canvas:
    """A trip among one planet's moons is drawn around that planet."""
    families = {sky.PARENTS.get(body, body) for body in (origin, goal)}
    hub = families.pop() if len(families) == 1 else None
    moons = [moon for moon, parent in sky.PARENTS.items() if parent == hub]
    ends, others = (origin, goal), moons if hub else [*sky.PLANETS, "Ceres"]
    centre = sky.position_au(hub, days) if hub else (0, 0, 0)
    offsets = {body: _offset(body, centre, days) for body in (*ends, *others)}
    zoom = _RADIUS / max(math.hypot(*offsets[origin]), math.hypot(*offsets[goal]))
    canvas, middle = Canvas(HEIGHT), (WIDTH / 2, (HEIGHT + TOP) / 2)
    at = {body: (middle[0] + x * zoom, middle[1] - y * zoom) for body, (x, y) in offsets.items()}
    shown = [body for body in at if 14 < math.dist(at[body], middle) <= _RADIUS + 30 or body in ends]
    for body in shown:
        canvas.circle(middle, math.dist(at[body], middle), None, FAINT)
    canvas.circle(middle, 10, WHITE if hub else YELLOW)
    canvas.arrow(at[origin], at[goal], ORANGE)
    for body in reversed(shown):
        canvas.circle(at[body], *((11, BLUE) if body in ends else (6, GREY)))
        canvas.keep_clear(at[body], 11)
    canvas.frame(title)
    for body in shown:
        colour, size = (WHITE, TEXT) if body in ends else (GREY, SMALL)
        avoid = [at[end] for end in ends if end != body]
        canvas.label(at[body], body, colour, size, gap=16, avoid=avoid, insist=body in ends)
    if hub not in ends:
        canvas.label(middle, hub or "Sun", GREY, SMALL, gap=14)
    return canvas


def _offset(body: str, centre: tuple[float, float, float], days: float) -> XY:
    x, y, _ = sky.position_au(body, days)
    return x - centre[0], y - centre[1]
