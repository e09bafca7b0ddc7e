"""The results as a Markdown table and as a chart."""

import math
from html import escape
from typing import Optional

from measure import Result

HEADINGS = ["Work", "Ours", "Cost", "Against", "Cost", "Ratio (quartiles)", "Target"]


def cost(value: Optional[float], unit: str) -> str:
    if value is None:
        return ""
    return f"{value:.{1 if value < 100 else 0}f} {unit}"


def cells(result: Result) -> list[str]:
    match = result.match
    return [
        result.group.name,
        match.ours,
        cost(result.our_cost, result.group.unit),
        match.theirs or "",
        cost(result.their_cost, result.group.unit),
        "{1:.2f} ({0:.2f}-{2:.2f})".format(*result.quartiles) if match.theirs else "",
        f"{match.target:.2g} {result.verdict}" if match.target else "",
    ]


def table(results: list[Result]) -> str:
    rows = [HEADINGS, *map(cells, results)]
    widths = [max(map(len, column)) for column in zip(*rows)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(
        "| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows
    )


def chart(results: list[Result]) -> str:
    """A bar from 1 to each ratio against uuid or uuidv7(), on a log scale."""
    shown = [
        result
        for result in results
        if result.match.theirs in ("uuid", "uuidv7()") and result.group.unit != "bytes"
    ]
    bottom = 50 + 22 * len(shown)

    def x(ratio: float) -> int:
        return round(440 + 85 * math.log2(ratio))

    def text(left: int, y: int, content: str, anchor: str = "start") -> str:
        return (
            f'<text x="{left}" y="{y}" text-anchor="{anchor}">{escape(content)}</text>'
        )

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 880 {bottom + 30}"'
        ' font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(440, 24, "Times as fast as PostgreSQL's own, with quartiles", "middle"),
    ]
    for tick in (1, 2, 4, 8, 16):
        parts.append(f'<path d="M{x(tick)} 40V{bottom}" stroke="#ccc"/>')
        parts.append(text(x(tick), bottom + 18, f"{tick}×", "middle"))
    for row, result in enumerate(shown):
        y = 48 + 22 * row
        low, median, high = map(x, result.quartiles)
        match = result.match
        label = f"{result.group.name}: {match.ours} vs {match.theirs}"
        parts += [
            text(400, y + 12, label, "end"),
            f'<path d="M{x(1)} {y + 8}H{median}" stroke="#5b94c4" stroke-width="16"/>',
            f'<path d="M{low} {y + 8}H{high}" stroke="black" stroke-width="2"/>',
            text(max(high, x(1)) + 6, y + 12, f"{result.quartiles[1]:.2f}"),
        ]
    return "\n".join([*parts, "</svg>\n"])
