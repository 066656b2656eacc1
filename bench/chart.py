"""A bar chart as SVG."""

from collections.abc import Mapping
from html import escape

from framework import duration

_WIDTH, _LABEL_WIDTH, _BAR_WIDTH, _ROW = 720, 180, 440, 24


def _text(x: float, y: float, content: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(content)}</text>'


def durations(title: str, groups: Mapping[str, Mapping[str, float]], highlight: str) -> str:
    """Seconds by group and bar. Each group has a scale of its own."""
    shapes = [_text(16, 28, f"{title} (shorter is better)", 'font-size="16" font-weight="bold"')]
    y = 40
    for group, bars in groups.items():
        shapes.append(_text(16, y + 20, group, 'font-weight="bold"'))
        y += _ROW + 4
        for name, seconds in bars.items():
            length = _BAR_WIDTH * seconds / max(bars.values())
            color = "#0969da" if name == highlight else "#afb8c1"
            shapes += [
                _text(_LABEL_WIDTH - 8, y + 14, name, 'text-anchor="end"'),
                f'<rect x="{_LABEL_WIDTH}" y="{y}" width="{length:.0f}" height="18"'
                f' fill="{color}"/>',
                _text(_LABEL_WIDTH + length + 6, y + 14, duration(seconds)),
            ]
            y += _ROW
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{y + 12}"'
        ' font-family="sans-serif" font-size="13">'
    )
    return "\n".join([head, '<rect width="100%" height="100%" fill="white"/>', *shapes, "</svg>\n"])
