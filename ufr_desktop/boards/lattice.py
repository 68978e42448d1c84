"""The hexagonal lattice (ER-1). Rows run downward, and odd rows sit half a step to the right."""

import math

Cell = tuple[int, int]  # column, row
Point = tuple[float, float]  # x to the right and y downward, in milepost spacings

ROW_HEIGHT = math.sqrt(3) / 2


def point(cell: Cell) -> Point:
    column, row = cell
    return column + 0.5 * (row % 2), row * ROW_HEIGHT


def around(cell: Cell) -> tuple[Cell, ...]:
    """The six neighbours, clockwise from the right."""
    column, row = cell
    left = column - 1 + row % 2
    return (
        (column + 1, row),
        (left + 1, row + 1),
        (left, row + 1),
        (column - 1, row),
        (left, row - 1),
        (left + 1, row - 1),
    )


def distance(a: Cell, b: Cell) -> int:
    down = b[1] - a[1]
    across = (b[0] - b[1] // 2) - (a[0] - a[1] // 2)
    return max(abs(across), abs(down), abs(across + down))
