"""The price track, with each company's token in price order (DE-16, DE-18)."""

from collections import Counter

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from ufr_desktop.de18.components import PRICES
from ufr_desktop.de18.market import prices
from ufr_desktop.de18.steps.stock.founding import HIGHEST_BID, LOWEST_BID, starting_cell
from ufr_desktop.ui.art.colours import pen
from ufr_desktop.ui.de18.finances.drawing import FinanceDrawing
from ufr_desktop.ui.de18.inks import paint_token
from ufr_desktop.ui.de18.turn import Turn
from ufr_desktop.ui.de18.words import about_company
from ufr_desktop.ui.widgets import theme

_ZONES = {"liquidation": ("#d9776b", "Liq"), "acquisition": ("#c9c2b4", "Acq")}
_STARTING = "#f7e7b4"


class PriceTrack(FinanceDrawing):
    def __init__(self, turn: Turn) -> None:
        super().__init__(turn, "Price track")

    def wanted_height(self) -> float:
        return 1.1 * self.em + 5.2 * self._radius(self.width())

    def facts(self) -> object:
        return self.state.in_price_order()

    def _radius(self, width: int) -> float:
        return min(0.46 * width / len(PRICES), 0.75 * self.em)

    def draw(self, painter: QPainter) -> None:
        em, width, radius = self.em, (self.width() - 1) / len(PRICES), self._radius(self.width())
        for cell, price in enumerate(PRICES):
            box = QRectF(0.5 + cell * width, 0.5, width, self.height() - 1)
            starting = starting_cell(LOWEST_BID) <= cell <= starting_cell(HIGHEST_BID)
            fill, name = _ZONES.get(prices.zone(cell), (_STARTING if starting else theme.CARD, str(price)))
            painter.setPen(pen(theme.LINE, 1))
            painter.setBrush(QColor(fill))
            painter.drawRect(box)
            head = QRectF(box.x() - width, 1, 3 * width, em)
            self.text(painter, head, name, bold=True, size=min(0.95, 0.56 * width / em))
            about = prices.cell_name(cell).capitalize()
            if starting:
                about += ": a company can start here"
            self.tips.append((box, about))
        companies = self.state.in_price_order()
        stacked = Counter(company.cell for company in companies)
        below = stacked.copy()
        for company in reversed(companies):  # the first to arrive is on top
            below[company.cell] -= 1
            gap = min(2 * radius, 3 * radius / max(1, stacked[company.cell] - 1))
            at = QPointF((company.cell + 0.5) * width + 0.5, 1.05 * em + radius + gap * below[company.cell])
            paint_token(painter, company.id, at, radius)
            box = QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius)
            self.tips.append((box, about_company(self.state, company)))
