"""Starts Qt and runs the windows until the last one closes."""

import gc
import os
import signal
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import NoReturn

from PySide6.QtCore import (
    QEvent,
    QMessageLogContext,
    QTimer,
    QtMsgType,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from ufr_desktop import __version__
from ufr_desktop.ui.art import icons
from ufr_desktop.ui.display import no_platform
from ufr_desktop.ui.preferences import Preferences
from ufr_desktop.ui.screens.title import backdrop
from ufr_desktop.ui.widgets.theme import apply_theme
from ufr_desktop.ui.windows.menus import SCALES
from ufr_desktop.ui.windows.window import TITLE
from ufr_desktop.ui.windows.window_manager import WindowManager

_SCALE = "QT_SCALE_FACTOR"
_STARTING_MS = 4000


class _Application(QApplication):
    manager: WindowManager | None = None

    def event(self, event: QEvent) -> bool:
        if self.manager is not None and self.manager.windows:
            if isinstance(event, QFileOpenEvent):  # how macOS passes a double-clicked file or link
                self.manager.open_url(event.url())
                return True
            if event.type() == QEvent.Type.Quit and not self.manager.quit():
                event.ignore()
                return True
        return super().event(event)


def run(
    game: Path | None,
    two_monitors: bool,
    give_up: Callable[[str], NoReturn],
    lesson: str = "",
    invitation: str = "",
) -> int:
    """If Qt cannot start, `give_up` gets the cause."""
    app = _start_qt(give_up)
    gc.disable()  # for the first seconds, in which nearly all that is made will last
    QTimer.singleShot(_STARTING_MS, gc.enable)
    if game is None and not lesson:
        backdrop.read_ahead()
    app.manager = manager = WindowManager(game, lesson)

    def stop() -> None:
        if manager.windows:
            manager.close()
        app.closeAllWindows()  # the board editor's

    def report(error: BaseException) -> None:
        if (window := app.activeWindow()) is not None and window.inherits("EditorWindow"):
            from ufr_desktop.ui.editor import launching

            launching.report(error)
        else:
            manager.report(error)

    _watch_over(app, report, stop)
    if two_monitors:
        manager.monitors.want(True)
    if invitation:
        QTimer.singleShot(0, manager, partial(manager.network.join_with, invitation))
    try:
        return app.exec()
    finally:
        gc.enable()  # the windows may close sooner, in a program that goes on


def run_editor(folder: Path, give_up: Callable[[str], NoReturn]) -> None:
    """The board editor alone. Raises `BadInput` if the folder cannot be opened."""
    from ufr_desktop.ui.editor import launching

    app = _start_qt(give_up)
    apply_theme(app)
    launching.open_editor(folder)
    _watch_over(app, launching.report, app.closeAllWindows)
    app.exec()


def _watch_over(
    app: QApplication, report: Callable[[BaseException], object], stop: Callable[[], object]
) -> None:
    """An error that nothing caught is reported, and a signal stops the program in good order."""

    def survive(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        report(error)

    sys.excepthook = survive
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, app, stop))
    heartbeat = QTimer(app, interval=250)  # Python handles a signal only while it runs
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()


def _start_qt(give_up: Callable[[str], NoReturn]) -> _Application:
    """Qt takes its scale only as it starts, so on an unscaled 4K screen it starts twice."""

    def while_starting(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:  # Qt aborts once this returns
            give_up(no_platform() if sys.platform == "linux" else message)

    scale = Preferences().scale
    if scale in SCALES:
        os.environ.setdefault(_SCALE, str(scale / 100))
    qInstallMessageHandler(while_starting)
    app = _Application(["ufr"])
    if (
        _SCALE not in os.environ
        and min((min(screen.size().width(), screen.size().height()) for screen in app.screens()), default=0)
        >= 2000
    ):
        app.shutdown()
        os.environ[_SCALE] = "2"
        app = _Application(["ufr"])
    qInstallMessageHandler(None)
    app.setApplicationName(TITLE)
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("ultimate-fantasy-rails")
    app.setWindowIcon(icons.application())
    return app
