"""A board with its track, pieces and marks. Scene units are milepost spacings."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from PySide6.QtCore import QElapsedTimer, QObject, QPointF, QRectF, QTimer, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsScene

from ufr_desktop.boards.model import Board, Post, Section
from ufr_desktop.ui.board.display_list import DisplayList, Steps
from ufr_desktop.ui.board.layers import ShapeLayer, TagLayer
from ufr_desktop.ui.board.marks import Mark, Stain
from ufr_desktop.ui.board.pieces import Piece, Pieces
from ufr_desktop.ui.board.printing.artwork import artwork_of
from ufr_desktop.ui.board.track import DrawnTrack

Key = TypeVar("Key", bound=Hashable)


class BoardScene(QGraphicsScene):
    redrawn = Signal(list)  # the areas in which the tiles are out of date

    def __init__(self, board: Board, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.board = board
        self.artwork = artwork_of(board)
        self._track = DrawnTrack(self.artwork.posts)
        self._layers: dict[str, tuple[Mark, ...]] = {}
        self._shapes, self._pieces = ShapeLayer(self.artwork, 1), Pieces(self.artwork, 2)
        self._tags = TagLayer(self.artwork, 3, self._pieces.ground)
        self._stains: list[tuple[Stain, DisplayList]] = []
        self._animated = True
        self._clock, self._ticker = QElapsedTimer(), QTimer(self)
        self._ticker.setInterval(16)
        self._ticker.timeout.connect(self._tick)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setSceneRect(self.artwork.extent)
        for item in (self._shapes, self._pieces, self._tags):
            self.addItem(item)

    def point(self, post: Post) -> QPointF:
        return QPointF(self.artwork.posts.points[post])

    def nearest_post(self, at: QPointF, reach: float = math.inf) -> Post | None:
        return self.artwork.posts.nearest(at, reach)

    @property
    def track(self) -> Mapping[Section, str]:
        return self._track.colours

    def set_track(self, colours: Mapping[Section, str]) -> None:
        """All the track, with each section's colour key. Only what differs is drawn again."""
        if areas := self._track.replace(colours):
            self.redrawn.emit(areas)

    def paint_board(self, painter: QPainter, area: QRectF, zoom: float) -> Steps:
        """What the views keep in tiles: the print, the stains and the track."""
        return self.artwork.paint(painter, area, zoom, self._paint_play(painter, area, zoom))

    def _paint_play(self, painter: QPainter, area: QRectF, zoom: float) -> Steps:
        for _, display_list in self._stains:
            yield from display_list.paint(painter, area, zoom)
        yield from self._track.paint(painter, area, zoom)

    @property
    def animated(self) -> bool:
        return self._animated

    def set_animated(self, animated: bool) -> None:
        """For the pieces, and for the views' zooming and travelling."""
        self._animated = animated
        if not animated:
            self._pieces.move_on(math.inf)

    @property
    def pieces(self) -> Mapping[Hashable, Piece]:
        return self._pieces.pieces

    @property
    def gliding(self) -> bool:
        return bool(self._pieces.glides)

    def set_pieces(
        self, pieces: Mapping[Key, Piece], paths: Mapping[Key, Sequence[Post]] | None = None
    ) -> None:
        """All the pieces. One with a path glides along it to its milepost; the others are just there."""
        ways = paths.items() if paths and self._animated else ()
        self._pieces.replace(dict(pieces.items()), dict(ways))
        if self.gliding and not self._ticker.isActive():
            self._clock.start()
            self._ticker.start()

    def _tick(self) -> None:
        self._pieces.move_on(self._clock.restart() / 1000)
        if not self.gliding:
            self._ticker.stop()

    def layer(self, name: str) -> tuple[Mark, ...]:
        return self._layers.get(name, ())

    def set_layer(self, name: str, marks: Iterable[Mark]) -> None:
        """Replace the marks kept under a name of the caller's choosing."""
        marks = tuple(marks)
        if marks == self.layer(name):
            return
        self._layers[name] = marks
        if not marks:
            del self._layers[name]
        every = sorted(
            (mark for layer in self._layers.values() for mark in layer), key=lambda mark: -mark.depth
        )
        self._shapes.marks = tuple(every)
        self._tags.notes = tuple(note for mark in reversed(every) for note in mark.notes(self.artwork))
        self._shapes.update()
        self._stain([mark for mark in every if isinstance(mark, Stain)])

    def _stain(self, stains: list[Stain]) -> None:
        kept = [pair for pair in self._stains if pair[0] in stains]
        gone = [pair for pair in self._stains if pair[0] not in stains]
        new = [
            (stain, stain.display_list(self.artwork))
            for stain in stains
            if all(stain != old for old, _ in kept)
        ]
        self._stains = kept + new
        if areas := [display_list.bounds for _, display_list in gone + new]:
            self.redrawn.emit(areas)

    def clear_layer(self, name: str) -> None:
        self.set_layer(name, ())
