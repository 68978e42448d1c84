"""The standings above the tabs or, in a low window, as one of them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QTabWidget, QWidget

from ufr_desktop.ui.widgets.basic import column, scrolling

_ROOM_FOR_TABS = 170  # pixels
_TAB_BAR = 40


class Sidebar(QWidget):
    def __init__(self, standings: QWidget) -> None:
        super().__init__()
        self._standings = standings
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.tabBar().setStyleSheet("QTabBar::tab { padding: 5px 6px; }")
        self._in_tab = column(None, margin=2)
        self._page = scrolling(self._in_tab)
        self._page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._page.setParent(self)
        self._page.hide()
        self._column = column(standings, self.tabs, spacing=2, margin=4)
        self._column.setStretchFactor(self.tabs, 1)
        self.setLayout(self._column)
        self.setMinimumSize(266, 1)

    def bring_forward(self, part: QWidget) -> None:
        """Open its tab, if it lies in one."""
        for page in map(self.tabs.widget, range(self.tabs.count())):
            if page is part or (page and page.isAncestorOf(part)):
                self.tabs.setCurrentWidget(page)

    def fit(self, usual: int, now: int) -> None:
        """Given its usual height, and what a long question leaves of that."""
        needed = self._standings.heightForWidth(self.width() - 8)
        low = usual - needed < _ROOM_FOR_TABS or now - needed < _TAB_BAR
        if low == (self.tabs.indexOf(self._page) >= 0):
            return
        if low:
            self._in_tab.insertWidget(0, self._standings)
            self.tabs.addTab(self._page, "Goal")
        else:
            self.tabs.removeTab(self.tabs.indexOf(self._page))
            self._column.insertWidget(0, self._standings)
        self._standings.show()
