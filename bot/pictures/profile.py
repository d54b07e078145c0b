"""A burn trip's speed over time. Burns last minutes and coasts days, so each phase gets a readable width."""

from collections.abc import Sequence

from bot.pictures.canvas import WIDTH, Canvas
from bot.pictures.style import BLUE, FAINT, GREY, ORANGE, SMALL

HEIGHT, TOP, FLOOR, SIDE = 520, 175, 400, 40
Phase = tuple[str, str, float, float]  # its name, how long it lasts, and its first and last speeds


def draw(title: str, top_speed: str, phases: Sequence[Phase]) -> Canvas:
    canvas, fastest = Canvas(HEIGHT), max(max(phase[2:]) for phase in phases)
    widths = [2 if first == last else 1 for _, _, first, last in phases]
    canvas.frame(title)
    left: float = SIDE
    for (name, lasts, *speeds), share in zip(phases, widths, strict=True):
        right = left + (WIDTH - 2 * SIDE) * share / sum(widths)
        first, last = (FLOOR - (FLOOR - TOP) * speed / fastest for speed in speeds)
        colour, fill = (BLUE, FAINT) if share > 1 else (ORANGE, "#4d3a10")
        canvas.polygon([(left, FLOOR), (left, first), (right, last), (right, FLOOR)], fill)
        canvas.line([(left, first), (right, last)], colour, 7)
        canvas.text(((left + right) / 2, FLOOR + 34), name, colour, align=0.5)
        canvas.text(((left + right) / 2, FLOOR + 80), lasts, size=SMALL, align=0.5)
        left = right
    canvas.line([(SIDE, FLOOR), (WIDTH - SIDE, FLOOR)], GREY, 2)
    canvas.text((WIDTH / 2, TOP - 34), top_speed, align=0.5)
    canvas.text((WIDTH - 20, 88), "time is not to scale", GREY, SMALL, align=1)
    return canvas
