"""A poster of a game: its boards side by side, under the winner's name and over its story."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter

from ufr_desktop.session.report import Report, Tale
from ufr_desktop.ui.art import colours, fonts
from ufr_desktop.ui.controller import Controller
from ufr_desktop.ui.screens.game_screen import GameScreen
from ufr_desktop.ui.widgets import theme

_Align = Qt.AlignmentFlag
# In pixels.
_BOARD_WIDTH = 2000  # of the widest board
_MARGIN, _GAP = 110, 60
_HEAD = 290
_LINE = 54
_MOST_ROWS = 6


def draw_poster(screen: GameScreen, report: Report, headline: str, subtitle: str) -> QImage:
    boards = _level([screen.picture(side.key, _BOARD_WIDTH) for side in screen.boards])
    standings = Tale("Standings", report.headings, list(report.figures.items()))
    tales = [standings, *(tale for tale in report.tales[:1] if tale.rows)]
    foot = _LINE * (1 + max(min(len(tale.rows), _MOST_ROWS) for tale in tales))
    inner = sum(board.width() for board in boards) + _GAP * (len(boards) - 1)
    height = _HEAD + boards[0].height() + _GAP + foot + _MARGIN
    poster = QImage(inner + 2 * _MARGIN, height, QImage.Format.Format_RGB32)
    poster.fill(QColor(theme.PAPER))
    with QPainter(poster) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for inset, width in ((30, 10), (50, 3)):
            painter.setPen(colours.pen(theme.OXBLOOD, width))
            painter.drawRect(poster.rect().adjusted(inset, inset, -inset, -inset))
        middle = _Align.AlignHCenter
        _write(painter, QRectF(_MARGIN, 76, inner, 130), headline, fonts.display(104), theme.OXBLOOD, middle)
        _write(
            painter,
            QRectF(_MARGIN, 200, inner, 64),
            subtitle,
            fonts.serif(44, italic=True),
            theme.INK,
            middle,
        )
        left = _MARGIN
        for board in boards:
            painter.drawImage(left, _HEAD, board)
            left += board.width() + _GAP
        width_of_each = (inner - 2 * _GAP * (len(tales) - 1)) / len(tales)
        for place, tale in enumerate(tales):
            corner = _MARGIN + place * (width_of_each + 2 * _GAP), height - _MARGIN - foot
            _draw_tale(painter, screen.controller, tale, QRectF(*corner, width_of_each, _LINE))
    return poster


def _level(boards: Sequence[QImage]) -> list[QImage]:
    height = min(board.height() for board in boards)
    return [board.scaledToHeight(height, Qt.TransformationMode.SmoothTransformation) for board in boards]


def _draw_tale(painter: QPainter, controller: Controller, tale: Tale, line: QRectF) -> None:
    """The names have what room the columns leave."""
    rows, font = tale.rows[:_MOST_ROWS], fonts.text(34)
    painter.setFont(font)
    lines = [tale.headings, *(cells for _, cells in rows)]
    widths = [
        _GAP / 2
        + max(
            painter.fontMetrics().horizontalAdvance(text)
            for cells in lines
            for text in cells[across : across + 1]
        )
        for across in range(len(tale.headings))
    ]
    names = line.adjusted(0, 0, -sum(widths), 0)
    _write(painter, names, tale.title, fonts.display(38), theme.OXBLOOD)
    painter.setPen(colours.pen(theme.LINE, 2))
    painter.drawLine(line.bottomLeft(), line.bottomRight())
    for down, (player, _) in enumerate(rows, start=1):
        box = names.translated(0, down * _LINE)
        colours.paint_swatch(painter, controller.colours[player], QRectF(box.left(), box.top() + 7, 40, 40))
        _write(
            painter, box.adjusted(54, 0, 0, 0), controller.names[player], fonts.text(36, bold=True), theme.INK
        )
    for down, cells in enumerate(lines):
        for across, text in enumerate(cells):
            box = QRectF(
                names.right() + sum(widths[:across]), line.top() + down * _LINE, widths[across], _LINE
            )
            _write(painter, box, text, font, theme.INK if down else theme.MUTED, _Align.AlignRight)


def _write(
    painter: QPainter,
    box: QRectF,
    text: str,
    font: QFont,
    ink: str,
    align: Qt.AlignmentFlag = _Align.AlignLeft,
) -> None:
    painter.setFont(font)
    painter.setPen(QColor(ink))
    line = painter.fontMetrics().elidedText(
        " ".join(text.split()), Qt.TextElideMode.ElideRight, int(box.width())
    )
    painter.drawText(box, align | _Align.AlignVCenter, line)
