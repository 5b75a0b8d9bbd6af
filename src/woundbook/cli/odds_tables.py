"""Figures in columns."""

from collections.abc import Sequence

from woundbook.cli.console import Console


def draw_table(
    console: Console, rows: Sequence[Sequence[str]], headings: Sequence[int] = (0,)
) -> None:
    """Columns that do not fit go into a second table below."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    parts: list[list[int]] = [[]]
    for column in range(1, len(widths)):
        if (
            parts[-1]
            and widths[0] + sum(widths[c] + 1 for c in (*parts[-1], column)) > console.width - 2
        ):
            parts.append([])
        parts[-1].append(column)
    gap = 2 if sum(widths) + 2 * len(widths) <= console.width else 1
    for part in parts:
        for number, row in enumerate(rows):
            cells = "".join(row[column].rjust(widths[column] + gap) for column in part)
            console.line(f"  {row[0]:<{widths[0]}}{cells}", "strong" if number in headings else "")
        console.say()
