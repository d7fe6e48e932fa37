"""A bar chart of ratios, as SVG."""

from html import escape

WIDTH, LEFT, TOP, ROW = 760, 330, 44, 28


def bar_chart(title: str, ratios: dict[str, float]) -> str:
    """Draws one bar for each ratio, and a line at 1."""
    scale = (WIDTH - LEFT - 60) / max(1.0, *ratios.values())
    bottom = TOP + ROW * len(ratios)
    shapes = [f'<text x="{LEFT}" y="26" font-weight="bold">{escape(title)}</text>']
    for row, (name, ratio) in enumerate(ratios.items()):
        y, length = TOP + ROW * row, round(ratio * scale)
        shapes += [
            f'<text x="{LEFT - 8}" y="{y + 15}" text-anchor="end">{escape(name)}</text>',
            f'<rect x="{LEFT}" y="{y}" width="{length}" height="20" fill="#5b9bd5"/>',
            f'<text x="{LEFT + length + 6}" y="{y + 15}">{ratio:.1f}x</text>',
        ]
    shapes.append(f'<path d="M{LEFT + round(scale)} {TOP - 6}V{bottom}" stroke="black"/>')
    start = f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 12}"'
    font = 'font-family="sans-serif" font-size="13"'
    return "\n".join([f"{start} {font}>", '<rect width="100%" height="100%" fill="white"/>', *shapes, "</svg>\n"])
