"""The legal tiles for a hex, floating beside it."""

from functools import partial

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QLayout, QPushButton, QWidget

from ufr_desktop.de18.actions import LayTile
from ufr_desktop.de18.components import PRIVATES
from ufr_desktop.ui.art.colours import pen
from ufr_desktop.ui.de18.inks import write
from ufr_desktop.ui.de18.map.faces import tile_face
from ufr_desktop.ui.de18.map.tile_art import paint_tile
from ufr_desktop.ui.de18.turn import Turn
from ufr_desktop.ui.de18.words import cost_of
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import button, clear, column, describe, grid, row, set_role

_ACROSS = 6


class TileButton(QAbstractButton):
    def __init__(self, lay: LayTile, chosen: bool) -> None:
        super().__init__()
        self.lay = lay
        self._chosen = chosen
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        name = f"Tile {lay.tile}" + (f" with a mine of the {PRIVATES[lay.mine].name}" if lay.mine else "")
        describe(self, name, f"{name}. Click again to turn it.")

    def sizeHint(self) -> QSize:
        em = self.fontMetrics().height()
        return QSize(round(3.1 * em), round(3.5 * em))

    def paintEvent(self, event: QPaintEvent) -> None:
        em, lay, across = self.height() / 3.5, self.lay, self.width() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._chosen:
                painter.setPen(pen(theme.OXBLOOD, 1.5))
                painter.setBrush(QColor(theme.GLOW))
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 5, 5)
            face = tile_face(lay.tile, lay.rotation, bool(lay.mine))
            paint_tile(painter, face, QPointF(across, 1.4 * em), 1.35 * em)
            write(painter, f"{lay.tile} {lay.mine}".strip(), QPointF(across, 3.02 * em), 0.72 * em)


class Chooser(QFrame):
    def __init__(self, turn: Turn, parent: QWidget) -> None:
        super().__init__(parent)
        self.tiles: list[TileButton] = []
        self.lay_button: QPushButton | None = None
        self._turn = turn
        self._parts = column(spacing=4, margin=6)
        self._parts.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(self._parts)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        set_role(self, "notice")
        self.refresh()

    def refresh(self) -> None:
        turn, laying = self._turn, self._turn.laying
        self.hide()
        clear(self._parts)
        self.tiles, self.lay_button = [], None
        if laying.choice is None:
            return
        tiles = grid(2, 2)
        for place, lay in enumerate(laying.tiles()):
            self.tiles.append(TileButton(lay, lay == laying.trial))
            self.tiles[-1].clicked.connect(partial(self._pick, lay))
            tiles.addWidget(self.tiles[-1], *divmod(place, _ACROSS))
        place, count = laying.rotation
        rotate = button(f"Turn {place + 1}/{count}", turn.rotate, tip="The next legal rotation (R)")
        rotate.setEnabled(count > 1)
        lay_it = partial(turn.choose, laying.choice)
        self.lay_button = button(f"Lay: {cost_of(laying.choice)}", lay_it, "primary", "Enter")
        for made in (rotate, self.lay_button):
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._parts.addLayout(row(None, tiles, None))
        self._parts.addLayout(row(rotate, self.lay_button))
        self.show()
        self.adjustSize()

    def _pick(self, lay: LayTile, checked: bool = False) -> None:
        self._turn.pick_tile(lay)
