"""A board on paper: a PDF with a guide, the map over several sheets, and the cards to cut out."""

import math
import string
from collections.abc import Callable, Generator, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPageLayout, QPageSize, QPainter, QPdfWriter

from ufr_desktop.boards.model import Board, Demand
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import FileKind, check_replaceable, first_bytes, write_file
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted
from ufr_desktop.crayon.cards.board_events import event_cards
from ufr_desktop.crayon.cards.event_cards import EventCard
from ufr_desktop.ui.art import fonts, icons
from ufr_desktop.ui.art.colours import INK, pen
from ufr_desktop.ui.board.display_list import Steps, grown
from ufr_desktop.ui.board.lending import lent_to
from ufr_desktop.ui.board.picture import scene_picture
from ufr_desktop.ui.board.printing.style import STYLES
from ufr_desktop.ui.board.scene import BoardScene
from ufr_desktop.ui.crayon.boards.scenery import event_icon

PAPERS = {"a4": QPageSize.PageSizeId.A4, "a3": QPageSize.PageSizeId.A3, "letter": QPageSize.PageSizeId.Letter}
SPACINGS = (4, 25)  # millimetres between mileposts
MOST_SHEETS = 200
PDF = FileKind("a PDF", lambda path: first_bytes(path, 5) == b"%PDF-")

_DOTS = 10  # to a millimetre; all lengths below are in these
_MARGIN = 100
_OVERLAP = 50  # of each sheet's map under the next, to glue
_CARD = QSizeF(620, 620)
_ZOOM = 26  # at which the lettering is laid out
_SHARPNESS = 0.8  # pixels to a dot: about 200 to the inch
_Align = Qt.AlignmentFlag


def _words(
    painter: QPainter,
    box: QRectF,
    text: str,
    face: Callable[[float], QFont],
    size: float,
    align: _Align = _Align.AlignLeft,
) -> None:
    """As large as fits, up to `size`."""
    flags = int(align | _Align.AlignVCenter) | Qt.TextFlag.TextWordWrap
    while size > 14:
        needed = QFontMetricsF(face(size), painter.device()).boundingRect(box, flags, text)
        if needed.width() <= box.width() and needed.height() <= box.height():
            break
        size *= 0.92
    painter.setFont(face(size))
    painter.drawText(box, flags, text)


class Printout:
    def __init__(self, board: Board, paper: str, spacing: float) -> None:
        """`spacing` is in millimetres. The paper is turned whichever way takes fewer sheets."""
        if not SPACINGS[0] <= spacing <= SPACINGS[1]:
            raise BadInput(
                f"Mileposts can be printed {SPACINGS[0]} to {SPACINGS[1]} mm apart, not {spacing:g}."
            )
        self._board, self._scene, self._scale = board, lent_to(self, BoardScene(board)), spacing * _DOTS
        self._paper = QPageSize(PAPERS[paper])
        self._extent = self._scene.sceneRect()
        upright = self._paper.size(QPageSize.Unit.Millimeter) * _DOTS
        self._page = min(upright, upright.transposed(), key=lambda page: math.prod(self._tiling(page)))
        self.columns, self.rows = self._tiling(self._page)
        self._cards: list[Callable[[QPainter, QRectF], None]] = [
            *(partial(self._demand_card, number, card) for number, card in board.cards.items()),
            *(partial(self._event_card, card) for card in event_cards(board).values()),
        ]
        self._across = int((self._page.width() - 2 * _MARGIN) // _CARD.width())
        self._on_a_page = self._across * int((self._page.height() - 2 * _MARGIN) // _CARD.height())
        self.pages = 1 + self.columns * self.rows + math.ceil(len(self._cards) / self._on_a_page)

    def _step(self, page: QSizeF) -> QSizeF:
        """The part of the board that is a sheet's own."""
        return (page - QSizeF(1, 1) * (2 * _MARGIN + _OVERLAP)) / self._scale

    def _tiling(self, page: QSizeF) -> tuple[int, int]:
        step, spare = self._step(page), _OVERLAP / self._scale
        return (
            max(1, math.ceil((self._extent.width() - spare) / step.width())),
            max(1, math.ceil((self._extent.height() - spare) / step.height())),
        )

    def in_words(self) -> str:
        size, sheets = self._extent.size() * self._scale / _DOTS / 10, self.columns * self.rows
        cards = counted(self.pages - 1 - sheets, "page")
        board = f"a board of {size.width():.0f} by {size.height():.0f} cm"
        return f"{board} on {counted(sheets, 'sheet')}, and {cards} of cards."

    def write(self, path: Path) -> Generator[int, None, None]:
        """Yields often, with the number of pages done. The file appears whole, at the end."""
        if (sheets := self.columns * self.rows) > MOST_SHEETS:
            raise BadInput(
                f"That would take {sheets} sheets, over the limit of {MOST_SHEETS}. Print it smaller."
            )
        check_replaceable(path, PDF)
        buffer = QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        pdf = QPdfWriter(buffer)
        pdf.setTitle(self._board.name)
        pdf.setResolution(round(25.4 * _DOTS))
        wide = self._page.width() > self._page.height()
        turned = QPageLayout.Orientation.Landscape if wide else QPageLayout.Orientation.Portrait
        pdf.setPageLayout(QPageLayout(self._paper, turned, QMarginsF()))
        pages: list[Callable[[QPainter], Steps]] = [
            self._guide,
            *(
                partial(self._sheet, column, row)
                for row in range(self.rows)
                for column in range(self.columns)
            ),
            *(partial(self._card_page, first) for first in range(0, len(self._cards), self._on_a_page)),
        ]
        with QPainter(pdf) as painter:
            for done, page in enumerate(pages):
                if done:
                    pdf.newPage()
                painter.setPen(QColor(INK))
                yield from (done for _ in page(painter))
        write_file(path, bytes(buffer.data().data()), PDF)

    def _label(self, column: int, row: int) -> str:
        return f"{string.ascii_uppercase[row % 26] * (1 + row // 26)}{column + 1}"

    def _guide(self, painter: QPainter) -> Steps:
        page = grown(QRectF(QPointF(), self._page), -1.5 * _MARGIN)
        _words(
            painter, QRectF(page.topLeft(), QSizeF(page.width(), 130)), self._board.name, fonts.display, 100
        )
        how = (
            f"This is {self.in_words()} Print at actual size. Cut each sheet along its top and left "
            "edge, and glue it over the strip beyond the marks on its neighbours."
        )
        _words(painter, QRectF(page.left(), page.top() + 140, page.width(), 170), how, fonts.serif, 42)
        room = page.adjusted(0, 340, 0, 0)
        whole = QRectF(
            room.topLeft(), self._extent.size().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        yield
        painter.drawImage(whole, scene_picture(self._scene, 1400, 1400))
        step = self._step(self._page) * (whole.width() / self._extent.width())
        painter.setPen(pen(INK, 4))
        for row in range(self.rows):
            for column in range(self.columns):
                cell = (
                    QRectF(whole.topLeft() + QPointF(column * step.width(), row * step.height()), step)
                    & whole
                )
                painter.drawRect(cell)
                plate = QRectF(cell.topLeft(), QSizeF(90, 56))
                painter.fillRect(plate, QColor("white"))
                _words(painter, plate, self._label(column, row), fonts.display, 44, _Align.AlignHCenter)
        yield

    def _sheet(self, column: int, row: int, painter: QPainter) -> Steps:
        step, spare = self._step(self._page), _OVERLAP / self._scale
        corner = self._extent.topLeft() + QPointF(column * step.width(), row * step.height())
        area = QRectF(corner, step + QSizeF(spare, spare)) & self._extent
        box = QRectF(QPointF(_MARGIN, _MARGIN), area.size() * self._scale)
        image = QImage((box.size() * _SHARPNESS).toSize(), QImage.Format.Format_RGB32)
        ratio = self._scale * _SHARPNESS / _ZOOM
        image.setDevicePixelRatio(ratio)
        with QPainter(image) as on_image:
            on_image.scale(_ZOOM, _ZOOM)
            on_image.translate(-area.topLeft())
            yield from self._scene.paint_board(on_image, area, _ZOOM)
        image.setDevicePixelRatio(1)
        painter.drawImage(box, image)
        _words(
            painter,
            QRectF(_MARGIN, 50, box.width(), 44),
            f"{self._label(column, row)}  {self._board.name}",
            fonts.text,
            32,
        )
        painter.setPen(pen(INK, 2))
        if column + 1 < self.columns:
            for y in (box.top() - 35, box.bottom() + 5):
                painter.drawLine(QPointF(box.right() - _OVERLAP, y), QPointF(box.right() - _OVERLAP, y + 30))
        if row + 1 < self.rows:
            for x in (box.left() - 35, box.right() + 5):
                painter.drawLine(
                    QPointF(x, box.bottom() - _OVERLAP), QPointF(x + 30, box.bottom() - _OVERLAP)
                )

    def _card_page(self, first: int, painter: QPainter) -> Steps:
        for place, card in enumerate(self._cards[first : first + self._on_a_page]):
            down, across = divmod(place, self._across)
            box = QRectF(QPointF(_MARGIN + across * _CARD.width(), _MARGIN + down * _CARD.height()), _CARD)
            painter.setPen(pen("#b0a690", 1))
            painter.drawRect(box)
            painter.setPen(pen(STYLES[self._board.realm].trim, 5))
            painter.drawRoundedRect(grown(box, -25), 20, 20)
            painter.setPen(QColor(INK))
            card(painter, grown(box, -50))
            yield

    def _footer(self, painter: QPainter, box: QRectF, number: int) -> None:
        foot = QRectF(box.left(), box.bottom() - 36, box.width(), 40)
        _words(painter, foot.adjusted(0, 0, -90, 0), self._board.name, fonts.map_face, 28)
        _words(painter, foot, str(number), fonts.map_face, 32, _Align.AlignRight)

    def _demand_card(self, number: int, demands: Sequence[Demand], painter: QPainter, box: QRectF) -> None:
        unit = " GP" if self._board.realm is Realm.IRON_DRAGON else "M"
        for place, demand in enumerate(demands):
            line = QRectF(box.left(), box.top() + 160 * place, box.width(), 150)
            symbol = good.symbol if (good := self._board.goods.get(demand.load)) else demand.load
            icons.paint(
                painter, symbol, QRectF(line.left(), line.top() + 25, 100, 100), icons.good_colour(symbol)
            )
            _words(
                painter, line.adjusted(120, 10, -130, -72), demand.city, partial(fonts.serif, bold=True), 50
            )
            _words(painter, line.adjusted(120, 78, -130, -12), demand.load, fonts.serif, 42)
            _words(
                painter,
                line.adjusted(395, 40, 0, -40),
                f"{demand.payoff}{unit}".replace(" ", "\xa0"),
                fonts.display,
                46,
                _Align.AlignRight,
            )
        self._footer(painter, box, number)

    def _event_card(self, card: EventCard, painter: QPainter, box: QRectF) -> None:
        icons.paint(
            painter,
            event_icon(card),
            QRectF(box.left(), box.top(), box.width(), 120),
            STYLES[self._board.realm].trim,
        )
        _words(
            painter,
            QRectF(box.left(), box.top() + 125, box.width(), 90),
            card.title,
            fonts.display,
            48,
            _Align.AlignHCenter,
        )
        lasts = " It lasts until the end of the drawer's next turn." if card.lasting else ""
        _words(painter, box.adjusted(0, 220, 0, -45), card.text + lasts, fonts.serif, 36, _Align.AlignHCenter)
        self._footer(painter, box, card.number)
