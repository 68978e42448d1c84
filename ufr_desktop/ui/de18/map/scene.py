"""The map as a scene: two cached items for each hex, with routes between them and marks on top."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QStyleOptionGraphicsItem, QWidget

from ufr_desktop.de18.map import geometry
from ufr_desktop.de18.map.board import EDGE_TOWARDS, HEXES, column_and_row, opposite
from ufr_desktop.de18.map.tiles import piece_at
from ufr_desktop.de18.state import De18State, Stop
from ufr_desktop.ui.art.colours import faded, pen
from ufr_desktop.ui.de18.inks import BAIZE, ROUTES, WHITE, write
from ufr_desktop.ui.de18.map import shapes, tile_art
from ufr_desktop.ui.de18.map.faces import HexFace, faces
from ufr_desktop.ui.de18.marks import Marks
from ufr_desktop.ui.widgets.theme import BRASS, CREAM

SIDE = 100  # a hex's side in the scene
_BOARD = QRectF(-1.6, -0.6, 17.9, 23.4)  # in sides
BOUNDS = QRectF(_BOARD.topLeft() * SIDE, _BOARD.size() * SIDE)
_HEX = QRectF(-1.1, -1.35, 2.2, 2.7)
_RING = "#e6148c"

Painting = Callable[[QPainter], None]


class _Layer(QGraphicsItem):
    def __init__(self, box: QRectF, depth: int, at: QPointF, cached: bool = False) -> None:
        super().__init__()
        self._box = box
        self._painting: Painting | None = None
        self.setScale(SIDE)
        self.setPos(at)
        self.setZValue(depth)
        if cached:
            self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def draw(self, painting: Painting) -> None:
        self._painting = painting
        self.update()

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        if self._painting:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._painting(painter)


def centre(at: str) -> QPointF:
    return QPointF(*geometry.centre(at)) * SIDE


class MapScene(QGraphicsScene):
    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.faces: dict[str, HexFace] = {}
        self.marks = Marks()
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setBackgroundBrush(QColor(BAIZE))
        self._hexes = {at: [_Layer(_HEX, depth, centre(at), cached=True) for depth in (1, 5)] for at in HEXES}
        self._frame, self._routes, self._veil, self._rings = (
            _Layer(_BOARD, depth, QPointF()) for depth in (0, 2, 3, 4)
        )
        for layer in (self._frame, self._routes, self._veil, self._rings):
            self.addItem(layer)
        for layers in self._hexes.values():
            for layer in layers:
                self.addItem(layer)
        self._frame.draw(_paint_frame)

    def show(self, state: De18State, marks: Marks) -> None:
        before, self.faces = self.faces, faces(state, marks.trial)
        for at, face in self.faces.items():
            if face != before.get(at):
                ground, stops = self._hexes[at]
                ground.draw(partial(tile_art.paint_ground, face=face))
                stops.draw(partial(tile_art.paint_stops, face=face))
        if marks != self.marks or self.faces != before:
            self.marks = marks
            self._routes.draw(partial(_paint_routes, paths=[self._path(line) for line in marks.lines]))
            self._veil.draw(partial(_paint_hex_marks, marks=marks))
            self._rings.draw(partial(_paint_rings, path=self._around(marks.stops)))

    def stop_at(self, point: QPointF) -> Stop | None:
        """The hex at a point of the scene, with its nearest city."""
        at = geometry.hex_at((point.x() / SIDE, point.y() / SIDE))
        if at is None:
            return None
        offset = (point - centre(at)) / SIDE
        return Stop(at, shapes.city_near(self.faces[at].track, complex(offset.x(), offset.y())))

    def picture(self, width: int) -> QImage:
        height = round(width * BOUNDS.height() / BOUNDS.width())
        image = QImage(width, height, QImage.Format.Format_RGB32)
        image.fill(QColor(BAIZE))
        with QPainter(image) as painter:
            self.render(painter, QRectF(image.rect()), BOUNDS)
        return image

    def _around(self, stops: Iterable[Stop]) -> QPainterPath:
        """The rims of cities and off-board areas."""
        path = QPainterPath()
        for at, city in stops:
            spaces = shapes.spaces(self.faces[at].track, city)
            for space in spaces:
                path.addEllipse(centre(at) / SIDE + shapes.point(space), shapes.SPACE, shapes.SPACE)
            if not spaces:
                path.addEllipse(centre(at) / SIDE, 0.75, 0.75)
        return path

    def _path(self, line: Sequence[str]) -> QPainterPath:
        sides: list[list[int]] = [[] for _ in line]
        for place in range(len(line) - 1):
            side = EDGE_TOWARDS[line[place], line[place + 1]]
            sides[place].append(side)
            sides[place + 1].append(opposite(side))
        path = QPainterPath()
        for at, used in zip(line, sides, strict=True):
            track = self.faces[at].track
            if used and (number := piece_at(track, used[0])) is not None:
                path.addPath(shapes.path_of(track, number, used).translated(*geometry.centre(at)))
        return path


def _outline(at: str) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(shapes.OUTLINE.translated(*geometry.centre(at)))
    path.closeSubpath()
    return path


def _paint_frame(painter: QPainter) -> None:
    """The title and the coordinates."""
    write(painter, "18DE", QPointF(1.9, 1.7), 1.5, BRASS, face="display")
    write(painter, "Germany", QPointF(1.9, 2.95), 0.66, CREAM, face="display")
    painter.setPen(pen(faded(BRASS, 0.7), 0.03))
    painter.drawLine(QPointF(0.1, 2.48), QPointF(3.7, 2.48))
    ink = faded(CREAM, 0.5)
    for column in sorted({at[0] for at in HEXES}):
        write(painter, column, QPointF(geometry.centre(f"{column}1")[0], -0.3), 0.38, ink)
    for row in sorted({column_and_row(at)[1] for at in HEXES}):
        write(painter, str(row), QPointF(-1.28, geometry.centre(f"A{row}")[1]), 0.36, ink)


def _paint_routes(painter: QPainter, paths: Sequence[QPainterPath]) -> None:
    for number, path in enumerate(paths):
        tile_art.stroke(painter, path, WHITE, 0.34)
        painter.strokePath(path, pen(ROUTES[number % len(ROUTES)], 0.24))


def _paint_hex_marks(painter: QPainter, marks: Marks) -> None:
    if marks.hexes:
        veil = QPainterPath()
        for at in HEXES.keys() - marks.hexes:
            veil.addPath(_outline(at))
        painter.fillPath(veil, faded(BAIZE, 0.22))
    for at in marks.hexes:
        painter.strokePath(_outline(at), pen(WHITE, 0.06))
    for at in marks.recent:
        painter.strokePath(_outline(at), pen(_RING, 0.06, (2, 2.5)))
    if marks.trial:
        painter.strokePath(_outline(marks.trial.hex), pen(_RING, 0.11))


def _paint_rings(painter: QPainter, path: QPainterPath) -> None:
    painter.strokePath(path, pen(WHITE, 0.4))
    painter.strokePath(path, pen(_RING, 0.3))
