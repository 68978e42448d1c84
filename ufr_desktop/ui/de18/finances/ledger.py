"""A ruled sheet that fits its width: names are cut short first, then the print shrinks."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from ufr_desktop.ui.art import colours
from ufr_desktop.ui.de18.finances.drawing import CENTRE, LEFT, FinanceDrawing
from ufr_desktop.ui.de18.inks import paint_token
from ufr_desktop.ui.widgets import theme

_ROW = 1.25  # these are in ems
_PADDING = 0.42
_BADGE = 1.25


@dataclass(frozen=True)
class Cell:
    text: str = ""
    about: str = ""
    bold: bool = False
    ink: str = theme.INK
    token: str = ""  # a company's, before the text
    swatch: str = ""  # a player's colour, before the text
    tint: str = ""  # a player's colour, behind the text


@dataclass(frozen=True)
class Column:
    head: Cell
    align: Qt.AlignmentFlag = CENTRE
    least: float | None = None  # the ems that its text may be cut to; with 0 the column may go


@dataclass(frozen=True)
class SheetRow:
    cells: list[Cell]
    current: bool = False


class Ledger(FinanceDrawing):
    empty = ""  # shown when there are no rows

    def columns(self) -> list[Column]:
        raise NotImplementedError

    def rows(self) -> list[SheetRow]:
        raise NotImplementedError

    def count(self) -> int:
        raise NotImplementedError

    def facts(self) -> object:
        return self.rows()

    def wanted_height(self) -> float:
        return _ROW * self.em * (1 + max(1, self.count())) + 2

    def draw(self, painter: QPainter) -> None:
        columns, rows, height = self.columns(), self.rows(), _ROW * self.em
        widths, spare = self._widths(columns, rows)
        size = min(1.0, self.width() / sum(widths))
        painter.setPen(colours.pen(theme.LINE, 1))
        painter.setBrush(QColor(theme.CARD))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
        painter.drawLine(QPointF(1, height), QPointF(self.width() - 1, height))
        if not rows:
            self.text(painter, QRectF(0, height, self.width(), height), self.empty, ink=theme.MUTED)
        for number, line in enumerate([SheetRow([column.head for column in columns]), *rows]):
            if line.current or (number and number % 2 == 0):
                fill = QColor(theme.GLOW) if line.current else colours.faded(theme.LINE, 0.18)
                painter.fillRect(QRectF(1, number * height + 0.5, self.width() - 2, height), fill)
            x = 0.0
            for column, cell, width in zip(columns, line.cells, widths, strict=True):
                if width:
                    inset = min(spare / 2, 0.4 * self.em)
                    box = QRectF(x + inset, number * height + 0.5, width * size - 2 * inset, height)
                    self._draw_cell(painter, box, cell, column.align, size * (1 if number else 0.85))
                x += width * size

    def _widths(self, columns: list[Column], rows: list[SheetRow]) -> tuple[list[float], float]:
        """Each column's width, and the part of it that is to spare."""
        em, head, body = self.em, self.face(True, 0.85)[1], self.face(True)[1]
        wanted, least = [], []
        for place, column in enumerate(columns):
            cells = [line.cells[place] for line in rows]
            badge = _BADGE * em if any(cell.token or cell.swatch for cell in cells) else 0
            text = max((body.horizontalAdvance(cell.text) for cell in cells), default=0)
            text = max(text, head.horizontalAdvance(column.head.text) - badge)
            cut = text if column.least is None else min(text, column.least * em)
            wanted.append(badge + min(text, 12 * em) + _PADDING * em)
            least.append(badge + cut + _PADDING * em if cut or badge else 0)
        short = [0 if column.least == 0 else wanted[n] - least[n] for n, column in enumerate(columns)]
        share = min(1.0, max(0.0, self.width() - sum(least)) / max(sum(short), 1))
        least = [width + share * more for width, more in zip(least, short, strict=True)]
        for place in reversed([n for n, column in enumerate(columns) if column.least == 0]):
            more = min(wanted[place] - least[place], self.width() - sum(least))
            if more >= 0.7 * (wanted[place] - least[place]):  # most of it, or none
                least[place] += more
        spare = max(0.0, self.width() - sum(least)) / sum(map(bool, least))
        return [width and width + spare for width in least], spare

    def _draw_cell(
        self, painter: QPainter, box: QRectF, cell: Cell, align: Qt.AlignmentFlag, size: float
    ) -> None:
        em = self.em * size
        self.tips.append((box, cell.about))
        if cell.tint:
            painter.setPen(Qt.PenStyle.NoPen)
            for fill in (QColor(theme.CARD), colours.faded(colours.colour(cell.tint), 0.27)):
                painter.setBrush(fill)
                painter.drawRoundedRect(box.adjusted(1.5, 2, -1.5, -2), 3, 3)
        inside = box.adjusted(_PADDING * em / 2, 0, -_PADDING * em / 2, 0)
        badge = QRectF(inside.x(), box.center().y() - 0.58 * em, 1.16 * em, 1.16 * em)
        if cell.token:
            paint_token(painter, cell.token, badge.center(), badge.width() / 2)
        elif cell.swatch:
            colours.paint_swatch(painter, cell.swatch, badge.adjusted(2, 2, -2, -2))
        if cell.token or cell.swatch:
            inside.setLeft(inside.x() + _BADGE * em)
            align = LEFT
        if inside.width() > 2.5 * em or not cell.token:
            self.text(painter, inside, cell.text, align, cell.ink, bold=cell.bold, size=size)
