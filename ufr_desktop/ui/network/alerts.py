"""Calls a player back to a window that they are not looking at."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QSystemTrayIcon, QWidget

from ufr_desktop.ui.art import icons

_SHOWN_MS = 15_000


class Alerts(QObject):
    def __init__(self, window: Callable[[], QWidget], parent: QObject) -> None:
        super().__init__(parent)
        self._window = window
        self._tray: QSystemTrayIcon | None = None
        self._put_away = QTimer(self, singleShot=True, interval=_SHOWN_MS)

    def call(self, headline: str, text: str) -> None:
        """Names go in the headline alone, since some desktops read the text as markup."""
        if QApplication.activeWindow() is None:
            QApplication.alert(self._window())
            self.show_on_desktop(headline, text)

    def show_on_desktop(self, headline: str, text: str) -> None:
        """Qt shows a notification only from an icon in the tray, so one is there for as long."""
        if not QSystemTrayIcon.isSystemTrayAvailable():
            return
        if self._tray is None:
            self._tray = QSystemTrayIcon(icons.application(), self)
            self._tray.messageClicked.connect(self._come_forward)
            self._tray.activated.connect(self._come_forward)
            self._put_away.timeout.connect(self._tray.hide)
        self._tray.show()
        self._tray.showMessage(headline, text, icons.application(), _SHOWN_MS)
        self._put_away.start()

    def _come_forward(self) -> None:
        window = self._window()
        if window.isMinimized():
            window.showNormal()
        window.raise_()
        window.activateWindow()
