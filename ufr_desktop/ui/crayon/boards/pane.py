"""A board's view, with the event cards that have just been drawn lying on it."""

from PySide6.QtCore import QEasingCurve, QPoint, QPropertyAnimation, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from ufr_desktop.crayon.cards.board_events import event_cards
from ufr_desktop.crayon.cards.event_cards import EventCard
from ufr_desktop.crayon.events import EventCardDrawn, EventCardEnded
from ufr_desktop.ui.art import colours, fonts, icons
from ufr_desktop.ui.board.tool import Tool
from ufr_desktop.ui.board.view import BoardView
from ufr_desktop.ui.controller import Change
from ufr_desktop.ui.crayon.boards.scenery import event_icon
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import column, describe

_WIDTH, _HEIGHT, _MARGIN = 168, 226, 10


class DrawnEvent(QWidget):
    """A click puts it away."""

    def __init__(self, card: EventCard, drawer: str, pane: "BoardPane") -> None:
        super().__init__(pane)
        self.card, self._drawer, self._pane = card, drawer, pane
        self.round = pane.side.view.table.round
        self.slide = QPropertyAnimation(self, b"pos", self)
        self.slide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.slide.setDuration(380)
        self.resize(_WIDTH, _HEIGHT)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        describe(self, f"Event: {card.title}. {card.text}", "Click to put it away.")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pane.put_away([self])

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect()).adjusted(1, 1, -4, -4)
        wrapped = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colours.faded("black", 0.3))
            painter.drawRoundedRect(box.translated(3, 3), 9, 9)
            painter.setPen(colours.pen(theme.OXBLOOD, 2.5))
            painter.setBrush(QColor(theme.CARD))
            painter.drawRoundedRect(box, 9, 9)
            icons.paint(
                painter, event_icon(self.card), QRectF(box.center().x() - 21, 9, 42, 42), theme.OXBLOOD
            )
            painter.setFont(fonts.display(14))
            title = painter.boundingRect(box.adjusted(6, 54, -6, 0), wrapped, self.card.title)
            painter.drawText(box.adjusted(6, 54, -6, 0), wrapped, self.card.title)
            painter.setPen(QColor(theme.INK))
            painter.setFont(fonts.text(14 if len(self.card.text) < 130 else 12))
            painter.drawText(box.adjusted(8, title.bottom() + 3, -8, -16), wrapped, self.card.text)
            painter.setPen(QColor(theme.MUTED))
            painter.setFont(fonts.text(12, italic=True))
            foot = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
            painter.drawText(
                box.adjusted(6, 0, -6, -4), foot, f"{self.card.number} · drawn by {self._drawer}"
            )


class BoardPane(QWidget):
    def __init__(self, side: RealmSide, tool: Tool) -> None:
        super().__init__()
        self.side, self.view = side, BoardView(side.scene)
        self.cards: list[DrawnEvent] = []
        self.view.set_tool(tool)
        self.setLayout(column(self.view))
        self.setMinimumWidth(220)
        side.controller.changed.connect(self._changed)

    def put_away(self, cards: list[DrawnEvent]) -> None:
        for card in list(cards):
            self.cards.remove(card)
            card.hide()
            card.deleteLater()
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _changed(self, change: Change) -> None:
        """A card stays until a person has played on in this realm, or everyone has had a turn to see it."""
        side, answered = self.side, change.decision
        played_on = (
            answered
            and answered.side == side.realm
            and answered.kind == "play"
            and side.is_person(answered.player)
        )
        if played_on or change.cause in ("undo", "jump"):
            self.put_away(self.cards)
        ended = {
            event.card
            for event in change.events
            if isinstance(event, EventCardEnded) and event.realm == side.realm
        }
        last_round = side.view.table.round - 1
        if stale := [drawn for drawn in self.cards if drawn.card.number in ended or drawn.round < last_round]:
            self.put_away(stale)
        for event in change.events:
            card = event_cards(side.board).get(event.card) if isinstance(event, EventCardDrawn) else None
            if card and event.realm == side.realm:
                self.cards.append(DrawnEvent(card, event.actor, self))
                self.put_away(self.cards[:-4])
                drawn = self.cards[-1]
                drawn.show()
                if change.animate:
                    drawn.slide.setStartValue(QPoint(drawn.x(), -_HEIGHT))
                    drawn.slide.setEndValue(drawn.pos())
                    drawn.slide.start()

    def _lay_out(self) -> None:
        room = max(self.width() - _WIDTH - 2 * _MARGIN, 0)
        stride = min(_WIDTH + 4, room // max(len(self.cards) - 1, 1))
        for index, card in enumerate(self.cards):
            card.slide.stop()
            card.move(_MARGIN + index * stride, _MARGIN)
