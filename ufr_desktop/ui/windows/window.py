"""A window: menus and a slim bar on top, then the start screen or a table, with notices over it."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QFrame, QMainWindow, QMenuBar, QSizePolicy, QSplitter, QWidget

from ufr_desktop.ui.preferences import Preferences
from ufr_desktop.ui.widgets.basic import clear, column, panel, row, set_role
from ufr_desktop.ui.widgets.notice import Notice

TITLE = "Ultimate Fantasy Rails"


class WindowHooks(NamedTuple):
    """What a window cannot settle by itself."""

    show_rule: Callable[[str], object]  # when a notice's rule is asked for
    route_key: Callable[[Window, QKeyEvent], bool]  # before any widget has it: is the key dealt with?
    may_close: Callable[[Window], bool]
    open_file: Callable[[Path], object]  # when a game is dropped on the window


class Window(QMainWindow):
    def __init__(self, preferences: Preferences, hooks: WindowHooks) -> None:
        super().__init__()
        self.side = ""  # what it shows on two monitors
        self.content: QWidget | None = None
        self._preferences = preferences
        self._hooks = hooks
        self.menus = QMenuBar()
        self.menus.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self._controls = row()
        strip = QFrame()
        set_role(strip, "bar")
        self._strip = row(self.menus, self._controls, spacing=0)
        strip.setLayout(self._strip)
        self.setMenuWidget(strip)
        self._body = column(spacing=0)
        middle = panel(self._body)
        self.setCentralWidget(middle)
        self.notice = Notice(middle, hooks.show_rule)
        self.setAcceptDrops(True)
        self.setMinimumSize(640, 480)
        self.setWindowTitle(TITLE)

    def present(
        self,
        content: QWidget,
        side: str = "",
        controls: QWidget | None = None,
        above: QWidget | None = None,
        below: QWidget | None = None,
    ) -> None:
        self.empty()
        self.side, self.content = side, content
        for part in (above, content, below):
            if part is not None:
                self._body.addWidget(part, 1 if part is content else 0)
        if controls is None:
            self._controls.addStretch(1)
        else:
            self._controls.addWidget(controls, 1)
            controls.show()
        self._strip.activate()  # now, or the content would be painted once at the wrong size
        for key, splitter in self._splitters():
            splitter.restoreState(self._preferences.layout(key))
        content.show()
        content.setFocus()
        self.notice.raise_()

    def put_on_top(self, bar: QWidget) -> None:
        """Above what is presented, and for as long."""
        self._body.insertWidget(0, bar)
        bar.show()

    def put_at_bottom(self, bar: QWidget) -> None:
        self._body.addWidget(bar)
        bar.show()

    def empty(self) -> None:
        """Remember the layout, and delete the widgets before their game can change again."""
        for key, splitter in self._splitters():
            if splitter.isVisible():
                self._preferences.put_layout(key, splitter.saveState())
        self.content = None
        clear(self._body)
        clear(self._controls)

    def showEvent(self, event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keys are seen here before any widget has them, since they may belong to the other window."""
        if isinstance(event, QKeyEvent) and QApplication.activePopupWidget() is None:
            return self._hooks.route_key(self, event)
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._hooks.may_close(self))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_game(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if name := _dropped_game(event):
            self._hooks.open_file(Path(name))

    def _splitters(self) -> list[tuple[str, QSplitter]]:
        if self.content is None:
            return []
        found = [self.content, *self.content.findChildren(QSplitter)]
        return [
            (f"{self.side or 'whole'}/{widget.objectName()}", widget)
            for widget in found
            if isinstance(widget, QSplitter) and widget.objectName()
        ]


def _dropped_game(event: QDropEvent) -> str:
    names = [url.toLocalFile() for url in event.mimeData().urls()]
    return next((name for name in names if name.lower().endswith((".ufr", ".json", ".ufrboard"))), "")
