"""The tools' buttons, down the left of the window."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QIcon, QKeySequence, QPainter, QPixmap
from PySide6.QtWidgets import QScrollArea, QToolButton

from ufr_desktop.boards.model import Terrain
from ufr_desktop.core.realm import Realm
from ufr_desktop.ui.art import icons, symbols
from ufr_desktop.ui.board.printing.style import STYLES
from ufr_desktop.ui.editor.map.catalogue import GROUPS, ToolEntry
from ufr_desktop.ui.editor.map.wet_paint import paint_cell
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import Label, column, grid, panel, tip

_ACROSS = 3
_BUTTON = QSize(66, 54)
_STYLE = f"""QToolButton {{ border: 1px solid transparent; border-radius: 5px; font-size: 10pt; }}
QToolButton:hover, QToolButton:focus {{ border-color: {theme.MUTED}; }}
QToolButton:checked {{ background: {theme.GLOW}; border-color: {theme.OXBLOOD}; }}"""


def _icon(picture: Terrain | str | None) -> QIcon:
    if picture is not None and not isinstance(picture, Terrain):
        return icons.icon(picture, theme.INK)
    pixmap = QPixmap(96, 96)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(48, 48)
        painter.scale(77, 77)
        paint_cell(STYLES[Realm.IRON_DRAGON], picture, "", False, painter)
        if picture:
            painter.scale(1.4, 1.4)
            symbols.SYMBOLS[picture](painter)
    return QIcon(pixmap)


class Toolbox(QScrollArea):
    chosen = Signal(object)  # a `ToolEntry`

    def __init__(self) -> None:
        super().__init__()
        self.tools: dict[str, QAction] = {}
        self._group = QActionGroup(self)
        self._realm: Realm | None = None
        self.setWidgetResizable(True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(_ACROSS * _BUTTON.width() + 22)
        self.setStyleSheet(_STYLE)

    def show_realm(self, realm: Realm) -> None:
        """The tools that its rules have a use for. The chosen one stays, if it is among them."""
        if realm is self._realm:
            return
        self._realm, checked = realm, self._group.checkedAction()
        was = checked.text() if checked else "Select"
        for action in self.tools.values():
            self._group.removeAction(action)
            action.deleteLater()
        self.tools, layout = {}, column(spacing=1, margin=5)
        for heading, entries in GROUPS.items():
            buttons = grid(0, 0)
            for place, entry in enumerate(entry for entry in entries if entry.realm in (None, realm)):
                buttons.addWidget(self._button(entry), *divmod(place, _ACROSS))
            buttons.setColumnStretch(_ACROSS, 1)
            if heading:
                layout.addWidget(Label(heading, "muted"))
            layout.addLayout(buttons)
        layout.addStretch(1)
        self.setWidget(panel(layout))
        self.tools.get(was, self.tools["Select"]).trigger()

    def _button(self, entry: ToolEntry) -> QToolButton:
        self.tools[entry.name] = action = QAction(_icon(entry.picture), entry.name, self, checkable=True)
        action.setShortcut(QKeySequence(entry.key))
        action.setToolTip(tip(f"{entry.hint}\nKey: {entry.key}" if entry.key else entry.hint))
        action.triggered.connect(partial(self._choose, entry))
        self._group.addAction(action)
        button = QToolButton()
        button.setDefaultAction(action)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setIconSize(QSize(30, 30))
        button.setFixedSize(_BUTTON)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return button

    def _choose(self, entry: ToolEntry, _: bool = True) -> None:
        self.chosen.emit(entry)
