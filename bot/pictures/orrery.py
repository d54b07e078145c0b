"""The Solar System from above, with the track of a transit."""

import math

from bot.pictures.canvas import BLUE, FAINT, GREY, ORANGE, SMALL, TEXT, TOP, WHITE, WIDTH, XY, YELLOW, Canvas
from rules.space import sky

HEIGHT = 860
_RADIUS = (HEIGHT - TOP) / 2 - 45


def draw(title: str, origin: str, goal: str, days: float) -> Canvas:
    """A trip among one planet's moons is drawn around that planet."""
    families = {sky.PARENTS.get(body, body) for body in (origin, goal)}
    hub = families.pop() if len(families) == 1 else None
    others = (
        [moon for moon, parent in sky.PARENTS.items() if parent == hub] if hub else [*sky.PLANETS, "Ceres"]
    )
    centre = sky.position_au(hub, days) if hub else (0, 0, 0)
    offsets = {body: _offset(body, centre, days) for body in (origin, goal, *others)}
    zoom = _RADIUS / max(math.hypot(*offsets[origin]), math.hypot(*offsets[goal]))
    canvas, middle = Canvas(HEIGHT), (WIDTH / 2, (HEIGHT + TOP) / 2)
    at = {body: (middle[0] + x * zoom, middle[1] - y * zoom) for body, (x, y) in offsets.items()}
    shown = [
        body for body in at if 14 < math.dist(at[body], middle) <= _RADIUS + 30 or body in (origin, goal)
    ]
    for body in shown:
        canvas.circle(middle, math.dist(at[body], middle), None, FAINT)
    canvas.circle(middle, 10, WHITE if hub else YELLOW)
    canvas.arrow(at[origin], at[goal], ORANGE)
    for body in reversed(shown):
        canvas.circle(at[body], *((11, BLUE) if body in (origin, goal) else (6, GREY)))
        canvas.keep_clear(at[body], 11)
    canvas.heading(title)
    for body in shown:
        canvas.label(
            at[body],
            body,
            *((WHITE, TEXT) if body in (origin, goal) else (GREY, SMALL)),
            gap=16,
            avoid=[at[end] for end in (origin, goal) if end != body],
            insist=body in (origin, goal),
        )
    if hub not in (origin, goal):
        canvas.label(middle, hub or "Sun", GREY, SMALL, gap=14)
    return canvas


def _offset(body: str, centre: tuple[float, float, float], days: float) -> XY:
    x, y, _ = sky.position_au(body, days)
    return x - centre[0], y - centre[1]
