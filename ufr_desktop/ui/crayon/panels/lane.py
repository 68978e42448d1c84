"""The ship lane: the open sea between the boards, with each ship tied to its corner and its ferry port."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from ufr_desktop.assist.crayon.voyages import voyages
from ufr_desktop.core.realm import Realm
from ufr_desktop.ui.art import colours, fonts, icons
from ufr_desktop.ui.board import marks
from ufr_desktop.ui.board.view import BoardView
from ufr_desktop.ui.controller import Change
from ufr_desktop.ui.crayon.panels.lane_card import COURSE_Y, ShipCard
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.crayon.trip_editor import CrayonController
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import column, scrolling

_BUSY, _EMPTY = 204, 58  # widths
_MARGIN = 12  # room for the ties
_HEADING = 30


class ShipLane(QWidget):
    def __init__(
        self,
        controller: CrayonController,
        sides: Mapping[Realm, RealmSide],
        views: Mapping[Realm, BoardView],
        facing: Qt.Edge | None,
    ) -> None:
        super().__init__()
        self._controller, self._sides, self._views = controller, sides, views
        self._mirrored = facing is not None and (Realm.EURORAILS in views) == (facing is Qt.Edge.RightEdge)
        self.cards: dict[int, ShipCard] = {}
        self._column = column(None, spacing=6)
        self._column.setContentsMargins(_MARGIN, 0, _MARGIN, 6)
        self._scroll = scrolling(self._column)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for widget in (self._scroll.viewport(), self._scroll.widget() or self):
            widget.setAutoFillBackground(False)
        layout = column(self._scroll)
        layout.setContentsMargins(0, _HEADING, 0, 0)
        self.setLayout(layout)
        self.setAccessibleName("Ship lane")
        for signal in (
            *(view.moved for view in views.values()),
            self._scroll.verticalScrollBar().valueChanged,
        ):
            signal.connect(self._retie)
        controller.changed.connect(self._changed)
        self._changed(None)

    def sizeHint(self) -> QSize:
        return QSize(_BUSY if self.cards else _EMPTY, 400)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_sea(painter)
            for card in self.cards.values():
                self._paint_ties(painter, card)

    def _changed(self, change: Change | None) -> None:
        view = self._controller.view
        afloat = {voyage.company: voyage for voyage in voyages(view)}
        for company in set(self.cards) - set(afloat):
            card = self.cards.pop(company)
            self._column.removeWidget(card)
            card.hide()
            card.deleteLater()
            self._light(None)
        for place, (company, voyage) in enumerate(afloat.items()):
            if company in self.cards:
                self.cards[company].show_voyage(view, voyage, bool(change and change.animate))
            else:
                self.cards[company] = ShipCard(view, voyage, self._mirrored)
                self.cards[company].pointed.connect(self._light)
                self._column.insertWidget(place, self.cards[company])
        self.setFixedWidth(self.sizeHint().width())
        self._retie()

    def _retie(self) -> None:
        if self.cards:
            self.update()

    def _light(self, card: ShipCard | None) -> None:
        for realm, side in self._sides.items():
            lit = []
            if card is not None and realm in card.voyage.anchors:
                voyage = card.voyage
                name = f"{voyage.corner} corner" if realm is Realm.IRON_DRAGON else voyage.ferry_port
                colour = card.view.table.companies[voyage.company].colour
                lit.append(marks.Glow(voyage.anchors[realm], name, colour, "anchor"))
            side.scene.set_layer("anchors", lit)

    def _paint_sea(self, painter: QPainter) -> None:
        width, height = self.width(), self.height()
        depth = QLinearGradient(0, 0, width, 0)
        for at, tint in ((0, "#4f7f8c"), (0.5, "#24485c"), (1, "#4f7f8c")):
            depth.setColorAt(at, QColor(tint))
        painter.fillRect(self.rect(), depth)
        swell = QPainterPath()
        for line, y in enumerate(range(_HEADING + 14, height, 26)):
            for x in range(-20 + line % 2 * 26 + round(6 * math.sin(line * 2.1)), width, 52):
                swell.moveTo(x, y)
                swell.quadTo(x + 6, y + 5, x + 12, y)
                swell.quadTo(x + 18, y + 5, x + 24, y)
        painter.strokePath(swell, colours.pen(colours.faded("white", 0.18), 1))  # any wider is far slower
        painter.setPen(QColor(theme.CREAM))
        painter.setFont(fonts.display(15))
        if self.cards:
            painter.drawText(QRectF(0, 0, width, _HEADING), Qt.AlignmentFlag.AlignCenter, "The Ship Lane")
            return
        icons.paint(painter, "ship", QRectF(width / 2 - 17, 14, 34, 34), theme.CREAM)
        icons.paint(
            painter,
            "sea-dragon",
            QRectF(width / 2 - 17, height - 50, 34, 34),
            colours.faded(theme.CREAM, 0.5),
        )
        captions = ("The Ship Lane  ·  no ships at sea", "The Ship Lane")
        fitting = (text for text in captions if painter.fontMetrics().horizontalAdvance(text) < height - 110)
        painter.save()
        painter.translate(width / 2, height / 2)
        painter.rotate(-90)
        painter.drawText(
            QRectF(-height / 2, -15, height, 30),
            Qt.AlignmentFlag.AlignCenter,
            next(fitting, ""),
        )
        painter.restore()

    def _paint_ties(self, painter: QPainter, card: ShipCard) -> None:
        """A line from the ship's course to the lane's edge, level with its anchor on that board."""
        tint = colours.colour(card.view.table.companies[card.voyage.company].colour, on_dark=True)
        for realm, post in card.voyage.anchors.items():
            left = card.on_left(realm)
            start = QPointF(card.mapTo(self, QPoint(0 if left else card.width(), COURSE_Y)))
            view, y = self._views.get(realm), start.y()
            if view is not None and view.isVisible():
                y = min(
                    max(self.mapFromGlobal(view.mapToGlobal(view.post_point(post))).y(), 4), self.height() - 4
                )
            end = QPointF(0 if left else self.width(), y)
            middle = (start.x() + end.x()) / 2
            tie = QPainterPath(start)
            tie.cubicTo(QPointF(middle, start.y()), QPointF(middle, end.y()), end)
            painter.strokePath(tie, colours.pen(tint, 2))
            painter.setPen(colours.pen("white", 1))
            painter.setBrush(tint)
            painter.drawEllipse(end, 4.5, 4.5)
