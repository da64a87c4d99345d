"""Draws ratios as groups of bars."""

import math
from html import escape

COLOURS = ["#b8c4d0", "#2b6cb0", "#dd8a1a"]
LEFT, TOP, WIDTH, BAR, GAP = 120, 56, 560, 7, 8


def draw_ratios(rows: dict[str, list[float]], series: list[str], title: str) -> str:
    """An SVG with a group for each row, and a line at one."""
    halves = math.ceil(2 * max(max(ratios) for ratios in rows.values()))
    scale = 2 * WIDTH / halves
    pitch = BAR * len(series) + GAP
    bottom = TOP + pitch * len(rows)
    shapes = [f'<text x="{LEFT}" y="18" font-weight="bold">{escape(title)}</text>']

    for index, name in enumerate(series):
        x = LEFT + 110 * index
        shapes.append(f'<rect x="{x}" y="30" width="12" height="12" fill="{COLOURS[index]}"/>')
        shapes.append(f'<text x="{x + 17}" y="40">{escape(name)}</text>')
    for row, (name, ratios) in enumerate(rows.items()):
        y = TOP + pitch * row
        shapes.append(f'<text x="{LEFT - 8}" y="{y + 15}" text-anchor="end">{escape(name)}</text>')
        shapes += (
            f'<rect x="{LEFT}" y="{y + BAR * index}" width="{ratio * scale:.0f}" height="{BAR}"'
            f' fill="{COLOURS[index]}"/>'
            for index, ratio in enumerate(ratios)
        )
    for tick in (half / 2 for half in range(halves + 1)):
        x = round(LEFT + tick * scale)
        opacity = 1 if tick == 1 else 0.15
        shapes.append(f'<path d="M{x} {TOP - 4}V{bottom}" stroke="black" opacity="{opacity}"/>')
        shapes.append(f'<text x="{x}" y="{bottom + 14}" text-anchor="middle">{tick:g}</text>')

    size = f'width="{LEFT + WIDTH + 24}" height="{bottom + 24}"'
    start = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    )
    return "\n".join([start, f'<rect {size} fill="white"/>', *shapes, "</svg>\n"])
