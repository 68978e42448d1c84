"""Where the mileposts are, and which one a point means. Scene units are milepost spacings."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from ufr_desktop.boards.model import Board, Post


class Posts:
    def __init__(self, board: Board) -> None:
        self.xy = np.array([post.at for post in board.posts], dtype=float).reshape(-1, 2)
        self._columns = np.array([post.cell[0] for post in board.posts])
        self.points = [QPointF(*post.at) for post in board.posts]

    def within(self, area: QRectF) -> list[Post]:
        x, y = self.xy.T
        inside = (x >= area.left()) & (x <= area.right()) & (y >= area.top()) & (y <= area.bottom())
        return [int(post) for post in np.flatnonzero(inside)]

    def nearest(self, at: QPointF, reach: float = math.inf) -> Post | None:
        away = np.hypot(*(self.xy - (at.x(), at.y())).T)
        return int(away.argmin()) if away.size and away.min() <= reach else None

    def next_to(self, post: Post, dx: float, dy: float) -> Post:
        """The nearest milepost in a direction, across any water; up and down zigzag along one column."""
        x, y = (self.xy - self.xy[post]).T
        ahead, aside = x * dx + y * dy, x * dy - y * dx
        cost = np.where(
            ahead > 0.6, ahead + 1.3 * np.abs(aside) + 0.01 * (self._columns != self._columns[post]), np.inf
        )
        return int(cost.argmin()) if np.isfinite(cost.min()) else post
