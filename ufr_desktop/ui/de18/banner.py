"""The round, the phase, and who is still to come."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from ufr_desktop.de18.components import COLOURS
from ufr_desktop.de18.steps.rounds import round_name
from ufr_desktop.ui.art import colours, fonts
from ufr_desktop.ui.de18.finances.drawing import LEFT, FinanceDrawing
from ufr_desktop.ui.de18.inks import TILE, paint_token
from ufr_desktop.ui.de18.turn import Turn
from ufr_desktop.ui.de18.words import about_company
from ufr_desktop.ui.widgets import theme


class De18Banner(FinanceDrawing):
    def __init__(self, turn: Turn) -> None:
        super().__init__(turn, "Round")

    def wanted_height(self) -> float:
        return 1.9 * self.em

    def facts(self) -> object:
        state = self.state
        turn = state.question and state.question.player, state.turns.passed, state.auction
        return state.round, state.phase, state.queue, state.acting, state.companies, turn

    def draw(self, painter: QPainter) -> None:
        state, em = self.state, self.em
        painter.fillRect(self.rect(), QColor(theme.WALNUT))
        title = round_name(state.round) if state.question else "Final position"
        painter.setFont(fonts.display(0.95 * em))
        painter.setPen(QColor(theme.BRASS))
        painter.drawText(QRectF(self.rect()).adjusted(0.6 * em, 0, 0, 0), LEFT, title)
        x = 1.3 * em + painter.fontMetrics().horizontalAdvance(title)
        x = self._chip(painter, x, f"Phase {state.phase}", TILE[COLOURS[state.era.colour]], theme.INK)
        if state.question is None:
            return
        if state.last_round:
            x = self._chip(painter, x, f"Ends after {state.last_round}", theme.OXBLOOD, theme.CREAM)
        if state.round.kind in ("OR", "MR", "AR"):
            self._companies(painter, x + 0.5 * em)
        else:
            self._players(painter, x + 0.5 * em, state.question.player)

    def _chip(self, painter: QPainter, x: float, text: str, fill: str, ink: str) -> float:
        painter.setFont(self.face(bold=True)[0])
        box = QRectF(
            x, 0.35 * self.em, painter.fontMetrics().horizontalAdvance(text) + self.em, 1.2 * self.em
        )
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(box, 4, 4)
        self.text(painter, box, text, ink=ink, bold=True)
        return box.right() + 0.4 * self.em

    def _companies(self, painter: QPainter, x: float) -> None:
        state, em = self.state, self.em
        order = [state.companies[name] for name in (state.acting, *state.queue) if name in state.companies]
        gap = min(1.6 * em, (self.width() - x - em) / max(1, len(order)))
        for place, company in reversed(list(enumerate(order))):
            acting = company.id == state.acting
            apart = 0.3 * em if place > 0 else 0
            at = QPointF(x + 0.8 * em + place * gap + apart, self.height() / 2)
            paint_token(painter, company.id, at, (0.85 if acting else 0.66) * em)
            self.tips.append((QRectF(at.x() - gap / 2, 0, gap, self.height()), about_company(state, company)))

    def _players(self, painter: QPainter, x: float, asked: int) -> None:
        """Those who have passed, or are out of the auction, are faded."""
        state, em = self.state, self.em
        seats = state.clockwise(0)
        width = min(6 * em, (self.width() - x) / len(seats))
        for place, seat in enumerate(seats):
            box = QRectF(x + place * width, 0.3 * em, width - 2, 1.3 * em)
            out = seat not in state.auction.bidders if state.auction.lot else seat in state.turns.passed
            painter.setOpacity(0.45 if out and seat != asked else 1)
            if seat == asked:
                painter.setPen(colours.pen(theme.BRASS, 1.5))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(box, 4, 4)
            swatch = QRectF(box.x() + 0.2 * em, box.y() + 0.2 * em, 0.9 * em, 0.9 * em)
            colours.paint_swatch(painter, self.turn.controller.colours[seat], swatch)
            self.text(
                painter,
                box.adjusted(1.25 * em, 0, 0, 0),
                state.name(seat),
                LEFT,
                theme.CREAM,
                bold=seat == asked,
            )
            self.tips.append((box, f"{state.name(seat)} has passed" if out else state.name(seat)))
