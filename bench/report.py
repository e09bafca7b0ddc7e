"""The results as a Markdown table and as a chart."""

import math
import re
from html import escape

from measure import Result

HEADINGS = ["Work", "Ours", "Cost", "Against", "Cost", "Ratio (range)"]


def cost(value: float, unit: str) -> str:
    return f"{value:.{1 if value < 1000 else 0}f} {unit}"


def cells(result: Result) -> list[str]:
    unit = result.group.unit
    row = [result.group.name, result.ours, cost(result.our_cost, unit)]
    if result.theirs is None:
        return [*row, "", "", ""]
    ratio = f"{result.ratio:.2f}"
    if result.lowest < result.highest:
        ratio += f" ({result.lowest:.2f}-{result.highest:.2f})"
    return [*row, result.theirs, cost(result.their_cost, unit), ratio]


def table(results: list[Result]) -> str:
    rows = [HEADINGS, *map(cells, results)]
    widths = [max(map(len, column)) for column in zip(*rows)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(
        "| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows
    )


def chart(results: list[Result]) -> str:
    """A bar from 1 to each ratio of times against uuids, on a log scale."""
    shown = [
        result
        for result in results
        if re.match("uuid|created_at", result.theirs or "")
        and result.group.unit != "bytes"
    ]
    bottom = 50 + 22 * len(shown)

    def x(ratio: float) -> int:
        return round(600 + 75 * math.log2(ratio))

    def text(left: int, y: int, content: str, anchor: str = "start") -> str:
        return (
            f'<text x="{left}" y="{y}" text-anchor="{anchor}">{escape(content)}</text>'
        )

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 {bottom + 30}"'
        ' font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(
            500,
            24,
            "Times as fast as PostgreSQL's own, with the range of the rounds",
            "middle",
        ),
    ]
    for tick in (1, 2, 4, 8, 16):
        parts.append(f'<path d="M{x(tick)} 40V{bottom}" stroke="#ccc"/>')
        parts.append(text(x(tick), bottom + 18, f"{tick}×", "middle"))
    for row, result in enumerate(shown):
        y = 48 + 22 * row
        low, median, high = map(x, (result.lowest, result.ratio, result.highest))
        label = f"{result.group.name}: {result.ours} vs {result.theirs}"
        parts += [
            text(510, y + 12, label, "end"),
            f'<path d="M{x(1)} {y + 8}H{median}" stroke="#5b94c4" stroke-width="16"/>',
            f'<path d="M{low} {y + 8}H{high}" stroke="black" stroke-width="2"/>',
            text(max(high, x(1)) + 6, y + 12, f"{result.ratio:.2f}"),
        ]
    return "\n".join([*parts, "</svg>\n"])
