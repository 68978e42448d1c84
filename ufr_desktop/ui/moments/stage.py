"""Shows moments one after another, where they hide the least. It never takes a key or holds up a move."""

from collections.abc import Callable, Iterable

import numpy as np
from PySide6.QtCore import QElapsedTimer, QEvent, QObject, QPoint, QRect, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QGuiApplication
from PySide6.QtWidgets import QWidget

from ufr_desktop.ui.controller import Change, Controller
from ufr_desktop.ui.moments import speaker
from ufr_desktop.ui.moments.clear_ground import Worth, clearest, worth
from ufr_desktop.ui.moments.flourish import Flourish
from ufr_desktop.ui.moments.moment import Moment, hurried
from ufr_desktop.ui.moments.plaque import Plaque
from ufr_desktop.ui.moments.sounds import Sound

_BEAT_MS = 100
_APART_MS = 700  # between one plaque and the next
_PATIENCE_MS = 1800  # that a plaque waits for pieces to arrive
_READING_MS = (2200, 18)  # for any plaque, and for each letter
_ROOM_FOR_ONE = 130_000  # square pixels of board
_MOST_ON_SHOW, _MOST_PASSING, _MOST_IN_LINE = 4, 2, 12


class MomentStage(QObject):
    """A game's screen subclasses it, to say what its moments are and what lies on its boards."""

    def __init__(self, controller: Controller, table: QWidget, boards: QWidget) -> None:
        super().__init__(table)
        self._controller, self._table, self._boards = controller, table, boards
        self.plaques: dict[Plaque, int] = {}  # each with the time from which it has been read
        self.in_line: list[Moment] = []
        self._clock, self._next = QElapsedTimer(), 0
        self._clock.start()
        self._beat = QTimer(self, interval=_BEAT_MS)
        self._beat.timeout.connect(self._go_on)
        self._settling = QTimer(self, singleShot=True, interval=250)
        self._settling.timeout.connect(self.make_way)
        self._asked = self._asking()
        boards.installEventFilter(self)
        controller.changed.connect(self._changed)

    # What a game says

    def moments_of(self, change: Change) -> Iterable[Moment]:
        raise NotImplementedError

    def sounds_of(self, change: Change) -> Iterable[Sound]:
        """Those of plain moves, which have no plaque."""
        raise NotImplementedError

    def things(self) -> Worth:
        """What is on the boards, in the table's coordinates."""
        raise NotImplementedError

    def spot(self, moment: Moment) -> tuple[QWidget, Callable[[], QPoint] | None]:
        """The moment's board and, if it has a place there, where that is in the widget."""
        raise NotImplementedError

    def is_over(self, moment: Moment) -> bool:
        return False

    @property
    def moving(self) -> bool:
        return False

    # Showing and putting away

    @property
    def moments(self) -> list[Moment]:
        return [plaque.moment for plaque in self.plaques] + self.in_line

    def put_away(self, which: Callable[[Moment], bool] = lambda _: True) -> None:
        self.in_line = [moment for moment in self.in_line if not which(moment)]
        for plaque in [plaque for plaque in self.plaques if which(plaque.moment)]:
            self._remove(plaque)

    def board_moved(self) -> None:
        if self.plaques:
            self._settling.start()

    def make_way(self) -> None:
        for plaque in self.plaques:
            self._place(plaque)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A click or a key shows that somebody is there, and so has seen what has lain long enough."""
        if watched is self._boards and event.type() is QEvent.Type.Resize:
            self.make_way()
        elif watched is not self._boards and self._is_input(watched, event):
            for plaque in self._read():
                self._remove(plaque)
        return False

    def _is_input(self, window: QObject, event: QEvent) -> bool:
        """Keys reach the active window, whichever monitor they are meant for."""
        if event.type() is QEvent.Type.MouseButtonRelease:
            return window is self._table.window().windowHandle()
        return event.type() is QEvent.Type.KeyPress

    def _asking(self) -> set[str]:
        """The people here whom the table waits for."""
        controller, status = self._controller, self._controller.status
        return {
            controller.person(*seat)
            for seat in status.asked
            if controller.holds(seat) and seat not in status.ready
        }

    def _changed(self, change: Change) -> None:
        controller, asked_before = self._controller, self._asked
        self._asked = self._asking()
        if change.cause == "undo" or (change.cause == "jump" and not change.events):
            self.put_away()
        quick = hurried(controller, change)
        for moment in self.moments_of(change):
            if moment.waits or not quick:
                self.in_line.append(moment)
        stale = [moment for moment in self.in_line if not moment.waits][:-_MOST_PASSING]
        self.in_line = [moment for moment in self.in_line if moment not in stale][-_MOST_IN_LINE:]
        self.put_away(self.is_over)
        sounds = [] if quick else list(self.sounds_of(change))
        if change.cause == "act" and self._asked - asked_before:
            sounds.append(Sound.YOUR_TURN)
        for sound in sounds:
            speaker.play(sound, controller.preferences.volume)
        if self.moments:
            self._beat.start()
            self._go_on()
            self.board_moved()

    def _read(self) -> list[Plaque]:
        return [plaque for plaque, read in self.plaques.items() if read <= self._clock.elapsed()]

    def _go_on(self) -> None:
        for plaque in self._read():
            if not plaque.moment.waits:
                self._remove(plaque)
        animated, now = self._controller.preferences.animation, self._clock.elapsed()
        most = min(max(self._boards.width() * self._boards.height() // _ROOM_FOR_ONE, 1), _MOST_ON_SHOW)
        if not self.in_line:
            self._next = max(self._next, now)
        while self.in_line and (not animated or now >= self._next + _PATIENCE_MS * self.moving):
            passing = [plaque for plaque in self.plaques if not plaque.moment.waits]
            if passing and (len(self.plaques) >= most or len(passing) >= _MOST_PASSING):
                self._remove(passing[0])
            if len(self.plaques) >= most:
                self.in_line = [moment for moment in self.in_line if moment.waits]
                break
            self._show(self.in_line.pop(0), animated)
            self._next = now + _APART_MS
        if not self.moments:
            self._beat.stop()

    def _show(self, moment: Moment, animated: bool) -> None:
        plaque = Plaque(moment, self._table, animated)
        plaque.clicked.connect(self._clicked)
        self._place(plaque)
        self.plaques[plaque] = self._clock.elapsed() + _READING_MS[0] + _READING_MS[1] * len(moment.text)
        board, point = self.spot(moment)
        if animated and (point or moment.flourish == "confetti"):
            Flourish(moment, board, point)
        plaque.show()
        speaker.play(moment.sound, self._controller.preferences.volume)
        if moment.waits:
            for window in QGuiApplication.topLevelWindows():
                window.installEventFilter(self)
        if moment.waits and QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(plaque, plaque.accessibleName()))

    def _clicked(self) -> None:
        self._remove(next(plaque for plaque in self.plaques if plaque is self.sender()))

    def _remove(self, plaque: Plaque) -> None:
        del self.plaques[plaque]
        plaque.hide()
        plaque.deleteLater()

    def _place(self, plaque: Plaque) -> None:
        area = QRect(self._boards.mapTo(self._table, QPoint()), self._boards.size()).adjusted(4, 4, -2, -2)
        others = worth((other.geometry() for other in self.plaques if other is not plaque), 1000)
        board = self.spot(plaque.moment)[0]
        near = board.mapTo(self._table, board.rect().topRight())
        now = plaque.pos() if plaque in self.plaques else None
        plaque.move(clearest(plaque.size(), area, np.vstack([self.things(), others]), near, now))
