"""One window or two, and which screen each is on. No change of screens may strand one."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QObject, QRect, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QDialog

from ufr_desktop.ui.message import Message
from ufr_desktop.ui.preferences import Preferences
from ufr_desktop.ui.widgets.basic import screen_of
from ufr_desktop.ui.windows.window import Window
from ufr_desktop.ui.windows.window_set import WindowSet

_TITLE_BAR = 32  # room for the frame, whose size is not known until the window is shown
_State = Qt.WindowState


def screens() -> list[QScreen]:
    """From left to right."""
    return sorted(
        QGuiApplication.screens(), key=lambda screen: (screen.geometry().x(), screen.geometry().y())
    )


class Monitors(QObject):
    def __init__(
        self,
        window_set: WindowSet,
        preferences: Preferences,
        new_window: Callable[[], Window],
        fill_windows: Callable[[], None],
        parent: QObject,
    ) -> None:
        """`fill_windows` is called whenever the windows, or the sides that they show, have changed."""
        super().__init__(parent)
        self.game_sides: list[str] = []  # the keys of the open game's sides
        self._window_set = window_set
        self._remembered = preferences
        self._new_window = new_window
        self._fill_windows = fill_windows
        self._screens = len(screens())
        self._settle = QTimer(self, singleShot=True, interval=300)  # the desktop moves windows first
        self._settle.timeout.connect(self.screens_changed)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._screen_came_or_went)
        app.screenRemoved.connect(self._screen_came_or_went)

    @property
    def _windows(self) -> list[Window]:
        return self._window_set.windows

    @property
    def two(self) -> bool:
        return len(self._windows) == 2

    @property
    def offer_two(self) -> bool:
        return len(screens()) > 1 or self.wanted

    @property
    def can_split(self) -> bool:
        return len(self.game_sides) == 2

    @property
    def full_screen(self) -> bool:
        return any(window.isFullScreen() for window in self._windows)

    @property
    def wanted(self) -> bool:
        """Whether two windows were last in use, and the screens that they had are here."""
        return 0 < self._remembered.get("windows/split_on", 0) <= len(screens())

    def sides(self) -> list[str]:
        """What each window shows, from left to right."""
        if not self.two or not self.game_sides:
            return [""]
        keys = self.game_sides
        return keys[::-1] if self._remembered.get("windows/swapped", False) else keys

    def show(self) -> None:
        self._place()

    def want(self, two: bool) -> None:
        """Choose the arrangement for the games opened from now on."""
        self._remembered.put("windows/split_on", min(len(screens()), 2) if two else 0)

    def arrange(self, two: bool | None = None, keep: Window | None = None) -> None:
        """Have the windows that the game and the screens allow, and fill them."""
        two = self.can_split and (self.wanted if two is None else two)
        if two == self.two:
            self._fill_windows()
            return
        self.remember()
        if two:
            self._windows.append(self._new_window())
        else:
            self._drop(self._windows[0] if keep is self._windows[1] else self._windows[1])
        self._fill_windows()
        self._place(stay=keep is not None)

    def split(self) -> None:
        self.want(True)
        self.arrange()

    def merge(self) -> None:
        self.want(False)
        self.arrange()

    def swap(self) -> None:
        self._remembered.put("windows/swapped", not self._remembered.get("windows/swapped", False))
        self._fill_windows()

    def set_full_screen(self, full: bool) -> None:
        self._remembered.put("windows/full_screen", full)
        shared = self.two and screen_of(self._windows[0]) is screen_of(self._windows[1])
        for window in [self._window_set.active] if shared and full else self._windows:
            state = window.windowState()  # on one screen, two full windows would hide one another
            window.setWindowState(
                state | _State.WindowFullScreen if full else state & ~_State.WindowFullScreen
            )

    def give_up(self, window: Window) -> None:
        """Closing one of two windows merges the table into the other."""
        # Two are still wanted next time, since people also quit by closing each window in turn.
        left, right = self._windows
        self.arrange(two=False, keep=right if window is left else left)

    def screens_changed(self) -> None:
        before, self._screens = self._screens, len(screens())
        was_two = self.two
        if self._screens and self.can_split and self.wanted != was_two:
            self.arrange()
        elif self._screens and (was_two or _stranded(self._windows[0])):
            self._place()
        if was_two and not self.two:
            self._window_set.post(Message("A monitor has gone, so the whole table is now in this window."))
        elif self.two and not was_two:
            self._window_set.post(Message("The second monitor is back."))
        elif before < 2 <= self._screens and self.can_split and not self.two:
            self._window_set.post(Message("There is a second monitor now.", buttons={"Use both": self.split}))

    def remember(self) -> None:
        if self._screens == len(screens()):
            for key, window in zip(self._keys(), self._windows, strict=True):
                if window.isVisible():
                    self._remembered.put_layout(key, window.saveGeometry())

    def _screen_came_or_went(self) -> None:
        self._settle.start()

    def _keys(self) -> list[str]:
        """Positions are remembered for each set of screens."""
        boxes = [screen.geometry() for screen in screens()]
        desktop = "_".join(f"{box.width()}x{box.height()}+{box.x()}+{box.y()}" for box in boxes)
        return [f"{desktop}/{name}" for name in (("left", "right") if self.two else ("one",))]

    def _drop(self, window: Window) -> None:
        """Its dialogs and its question move to the window that stays."""
        self._windows.remove(window)
        for dialog in window.findChildren(QDialog, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if dialog.isVisible():
                dialog.setParent(self._windows[0], dialog.windowFlags())
                dialog.show()
        if window.notice.message is not None:
            self._windows[0].notice.post(window.notice.message)
        window.empty()
        window.hide()
        window.deleteLater()

    def _place(self, stay: bool = False) -> None:
        full = self._remembered.get("windows/full_screen", False)
        homes = self._homes()
        for key, window, (home, own_screen) in zip(self._keys(), self._windows, homes, strict=True):
            if stay and len(screens()) > 1:
                continue
            window.setWindowState(_State.WindowNoState)
            if not window.restoreGeometry(self._remembered.layout(key)) or _stranded(window):
                window.setScreen(QGuiApplication.screenAt(home.center()) or screens()[0])
                window.setGeometry(home.adjusted(0, _TITLE_BAR, 0, 0))
                window.setWindowState(_State.WindowMaximized if own_screen else _State.WindowNoState)
            state = window.windowState() & ~_State.WindowFullScreen
            window.setWindowState(state | _State.WindowFullScreen if full and own_screen else state)
            window.show()

    def _homes(self) -> list[tuple[QRect, bool]]:
        """Each window's first place, and whether that is a screen of its own."""
        present = screens()
        current = screen_of(self._windows[0])
        index = present.index(current) if current in present else 0
        room = present[index].availableGeometry()
        if not self.two:
            return [(room, True)]
        if len(present) == 1:
            half = room.width() // 2
            return [(room.adjusted(0, 0, -half - 4, 0), False), (room.adjusted(half + 4, 0, 0, 0), False)]
        return [(screen.availableGeometry(), True) for screen in present[min(index, len(present) - 2) :][:2]]


def _stranded(window: Window) -> bool:
    return not any(screen.geometry().contains(window.geometry().center()) for screen in screens())
