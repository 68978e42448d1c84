"""How the parts are arranged, in one window or on either of two monitors."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QSplitter, QTabWidget, QWidget

from ufr_desktop.ui.de18.banner import De18Banner
from ufr_desktop.ui.de18.finances.bank import LoanTrack, PieceSupply, TileSupply, TrainTable
from ufr_desktop.ui.de18.finances.earnings import EarningsSheet
from ufr_desktop.ui.de18.finances.market import PriceTrack
from ufr_desktop.ui.de18.finances.sheets import CompanySheet, PlayerSheet
from ufr_desktop.ui.de18.map.scene import MapScene
from ufr_desktop.ui.de18.map.stage import De18Stage
from ufr_desktop.ui.de18.map.view import MapView
from ufr_desktop.ui.de18.panel import DecisionPanel
from ufr_desktop.ui.de18.turn import Turn
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import column, panel, scrolling
from ufr_desktop.ui.widgets.log import LogView

_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
_ROOMY = (1500, 830)  # the size of window above which the print grows
_PAGES: dict[str, tuple[Callable[[Turn], QWidget], ...]] = {
    "Finances": (CompanySheet, PlayerSheet, LoanTrack, TrainTable, PieceSupply),
    "Earnings": (EarningsSheet,),
    "Tiles": (TileSupply,),
}
_STYLE = """
QWidget {{ font-size: {size:.1f}pt; }}
QLabel[role="title"] {{ font-size: {title:.1f}pt; }}
QLabel[role="strong"] {{ font-weight: 700; }}
QLabel[role="small"] {{ color: {theme.MUTED}; font-size: {small:.1f}pt; }}
QLabel[role="route"] {{ color: white; font-weight: 700; border-radius: 4px; padding: 2px 6px; }}
QTabBar::tab {{ padding: 2px 12px; }}
QPlainTextEdit {{ font-size: {small:.1f}pt; }}
QFrame[role="plate"] {{ background: {theme.CARD}; border-bottom: 1px solid {theme.LINE}; }}
QFrame[role="advice"] {{ background: {theme.GLOW}; border: 1px solid {theme.BRASS}; border-radius: 6px; }}
QFrame[role="trying"] {{ background: {theme.GLOW}; border: 2px dashed {theme.OXBLOOD}; }}
QPushButton[role="step"], QPushButton[role="buy"], QPushButton[role="sell"] {{ padding: 2px 8px; }}
QPushButton[role="quiet"] {{ padding: 2px 4px; }}
QPushButton[role="buy"] {{ color: {theme.GREEN}; font-weight: 700; }}
QPushButton[role="sell"] {{ color: {theme.OXBLOOD}; }}
"""


class De18Layout(QWidget):
    """What one window shows: the "map", the "finances", or with no side both. Each has the decision."""

    def __init__(self, turn: Turn, scene: MapScene, side: str = "", facing: Qt.Edge | None = None) -> None:
        super().__init__()
        self.side = side
        self.view = None if side == "finances" else MapView(scene, turn)
        self.panel = DecisionPanel(turn)
        self._growth = 0.0
        self._restyle(1)
        self.panel.setMinimumWidth(300)
        log = LogView(turn.controller)
        order = -1 if facing is Qt.Edge.LeftEdge else 1  # the decision lies toward the other monitor
        if side == "map" and self.view:
            deciding = _split("log", _DOWN, {self.panel: 72, log: 28})
            whole = _headed(turn, _split(f"map{order}", _ACROSS, {self.view: 70, deciding: 30}, order))
        else:
            sheets = _split("log", _DOWN, {_finances(turn): 83, log: 17})
            shares: dict[QWidget, int] = (
                {self.panel: 39, sheets: 61} if self.view else {sheets: 70, self.panel: 30}
            )
            whole = _headed(turn, _split(f"money{order}", _ACROSS, shares, order), prices=True)
            whole = _split("map", _ACROSS, {self.view: 37, whole: 63}) if self.view else whole
        self.setLayout(column(whole))
        self.stage = De18Stage(turn.controller, self, self.view, scene) if self.view else None
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = min(self.width() / _ROOMY[0], self.height() / _ROOMY[1])
        self._restyle(max(1.0, round(room**0.8, 1)))

    def _restyle(self, growth: float) -> None:
        if growth != self._growth:
            self._growth, size = growth, growth * QApplication.font().pointSizeF()
            self.setStyleSheet(_STYLE.format(theme=theme, size=size, title=1.25 * size, small=0.9 * size))
            self.panel.ensurePolished()
            self.panel.refresh()


def _finances(turn: Turn) -> QTabWidget:
    tabs = QTabWidget()
    tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
    for title, kinds in _PAGES.items():
        area = scrolling(column(*(kind(turn) for kind in kinds), None, spacing=6, margin=6))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        tabs.addTab(area, title)
    return tabs


def _headed(turn: Turn, body: QWidget, prices: bool = False) -> QWidget:
    layout = column(De18Banner(turn), *([PriceTrack(turn)] if prices else []), body, spacing=0)
    layout.setStretchFactor(body, 1)
    return panel(layout)


def _split(name: str, way: Qt.Orientation, shares: dict[QWidget, int], order: int = 1) -> QSplitter:
    splitter = QSplitter(way)
    splitter.setObjectName(f"18de-{name}")
    splitter.setChildrenCollapsible(False)
    parts = list(shares.items())[::order]
    for widget, _ in parts:
        splitter.addWidget(widget)
    splitter.setSizes([100 * share for _, share in parts])
    return splitter
