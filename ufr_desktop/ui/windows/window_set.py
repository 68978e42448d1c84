"""The open windows, and what appears over them: notices, dialogs and the manual."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar, cast

import shiboken6
from PySide6.QtWidgets import QDialog

from ufr_desktop.ui.message import Message
from ufr_desktop.ui.windows.window import Window

if TYPE_CHECKING:
    from ufr_desktop.ui.screens.manual import Manual

D = TypeVar("D", bound=QDialog)


class WindowSet:
    def __init__(self) -> None:
        self.windows: list[Window] = []  # from left to right
        self._dialogs: dict[str, QDialog] = {}

    @property
    def active(self) -> Window:
        return next((window for window in self.windows if window.isActiveWindow()), self.windows[0])

    def window_for(self, side: str) -> Window:
        return next((window for window in self.windows if window.side == side), self.active)

    def post(self, message: Message) -> None:
        """Show a notice to whoever last clicked."""
        self.active.notice.post(message)

    def close(self) -> None:
        for name in list(self._dialogs):
            self.close_dialog(name)
        windows, self.windows = self.windows, []
        for window in windows:
            window.close()
            window.deleteLater()

    # Dialogs

    def open_dialog(self, name: str, make: Callable[[Window], D], anew: bool = False) -> D:
        """Show a dialog over the active window, or raise it if it is open already."""
        if anew or self.dialog(name) is None:
            self.close_dialog(name)
            self._dialogs[name] = make(self.active)
        dialog = self._dialogs[name]
        dialog.show()
        dialog.raise_()
        dialog.activateWindow()
        return cast(D, dialog)

    def dialog(self, name: str) -> QDialog | None:
        dialog = self._dialogs.get(name)
        return dialog if dialog is not None and shiboken6.isValid(dialog) and dialog.isVisible() else None

    def close_dialog(self, name: str) -> None:
        if (dialog := self.dialog(name)) is not None:
            dialog.close()
        self._dialogs.pop(name, None)

    # Help

    def about(self) -> None:
        from ufr_desktop.ui.screens.about import About

        self.open_dialog("about", About)

    def show_rule(self, rule: str) -> None:
        self._manual().open_rule(rule)

    def help(self) -> None:
        """The rule that a notice cites, or else the players' guide."""
        cited = [window.notice.message.rule for window in self.windows if window.notice.message]
        if any(cited):
            self.show_rule(max(cited))
        else:
            self._manual()

    def _manual(self) -> Manual:
        from ufr_desktop.ui.screens.manual import Manual

        return self.open_dialog("manual", Manual)
