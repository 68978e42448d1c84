"""A list of things to print, in order, of which a tile draws only those that it touches."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import QByteArray, QDataStream, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPolygonF
from shapely.geometry.base import BaseGeometry

from ufr_desktop.ui.art import colours

Draw = Callable[[QPainter, float], None]  # given the zoom: logical pixels to a milepost spacing
Steps = Iterator[None]  # work that can be put down wherever it yields

_CHUNK = 48  # points; Qt strokes the whole of a line even where it is out of sight


def shared(work: Steps) -> Steps:
    """Carry on with work that others wait for too: whoever stops half way does not end it."""
    for _ in work:
        yield None


def grown(box: QRectF, by: float) -> QRectF:
    return box.adjusted(-by, -by, by, by)


def around(at: QPointF, radius: float) -> QRectF:
    return grown(QRectF(at, at), radius)


def area_of(box: QRectF) -> shapely.Polygon:
    return shapely.box(box.left(), box.top(), box.right(), box.bottom())


def array_of(points: Iterable[Sequence[float]]) -> NDArray[np.float64]:
    return np.fromiter(chain.from_iterable(points), float).reshape(-1, 2)


def polygon(points: Iterable[Sequence[float]] | NDArray[np.float64]) -> QPolygonF:
    """Qt reads the points as a stream far faster than it takes them one at a time."""
    xy, line = points if isinstance(points, np.ndarray) else array_of(points), QPolygonF()
    QDataStream(QByteArray(len(xy).to_bytes(4) + xy.astype(">f8").tobytes())) >> line
    return line


def lines_of(shape: BaseGeometry) -> Iterator[NDArray[np.float64]]:
    """The points of each line, or each ring of each polygon."""
    parts = shapely.get_parts(shapely.get_parts(shape))
    for line in (*shapely.get_rings(parts), *parts[shapely.get_dimensions(parts) == 1]):
        if len(points := shapely.get_coordinates(line)) > 1:
            yield points


def path_of(shape: BaseGeometry) -> QPainterPath:
    path = QPainterPath()
    for points in lines_of(shape):
        path.addPolygon(polygon(points))
    return path


class DisplayList:
    def __init__(self) -> None:
        self._draws: list[Draw] = []
        self._boxes: list[tuple[float, float, float, float]] = []
        self._index = np.empty((4, 0))

    def add(self, box: QRectF, draw: Draw) -> None:
        self._draws.append(draw)
        self._boxes.append((box.left(), box.top(), box.right(), box.bottom()))

    @property
    def bounds(self) -> QRectF:
        return polygon(corner for box in self._boxes for corner in (box[:2], box[2:])).boundingRect()

    def fill(self, shape: BaseGeometry, brush: QBrush | QColor) -> None:
        for part in shapely.get_parts(shape):
            self._fill(path_of(part), brush)

    def _fill(self, path: QPainterPath, brush: QBrush | QColor) -> None:
        self.add(path.boundingRect(), lambda painter, _: painter.fillPath(path, brush))

    def stroke(
        self,
        shape: BaseGeometry,
        colour: QColor | str,
        width: float,
        thinnest: float = 0.7,
        dashes: tuple[float, ...] = (),
    ) -> None:
        """`width` is in milepost spacings, and `thinnest` in pixels."""
        pen = colours.pen(colour, width, dashes)
        if not dashes and QColor(colour).alpha() < 255:
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)  # round ends would overlap and show

        def drawing(line: QPolygonF) -> Draw:
            def draw(painter: QPainter, zoom: float) -> None:
                pen.setWidthF(max(width, thinnest / zoom))
                painter.setPen(pen)
                painter.drawPolyline(line)

            return draw

        for points in lines_of(shape):
            for start in range(0, len(points) - 1, _CHUNK):
                line = polygon(points[start : start + _CHUNK + 1])
                self.add(grown(line.boundingRect(), width + thinnest * 0.2), drawing(line))

    def paint(self, painter: QPainter, area: QRectF, zoom: float) -> Steps:
        if self._index.shape[1] != len(self._boxes):
            self._index = np.array(self._boxes).T
        left, top, right, bottom = self._index
        seen = (
            (left <= area.right()) & (right >= area.left()) & (top <= area.bottom()) & (bottom >= area.top())
        )
        for number in np.flatnonzero(seen).tolist():
            self._draws[number](painter, zoom)
            yield
