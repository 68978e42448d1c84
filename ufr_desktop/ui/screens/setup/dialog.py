"""What the two new-game dialogs share."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

import msgspec
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from ufr_desktop.core.errors import BadInput, Refusal
from ufr_desktop.core.text import folded
from ufr_desktop.ui.preferences import Preferences
from ufr_desktop.ui.screens.setup.roster import Roster
from ufr_desktop.ui.widgets.basic import Dialog, Label, busy, button, describe, row

if TYPE_CHECKING:
    from ufr_desktop.games.launch import Launched

T = TypeVar("T")


class MonitorChoice(Protocol):
    @property
    def offer_two(self) -> bool: ...

    @property
    def wanted(self) -> bool: ...

    def want(self, two: bool) -> None: ...


class SetupHooks(NamedTuple):
    """What a new-game dialog needs from the program."""

    preferences: Preferences
    monitors: MonitorChoice
    show_rule: Callable[[str], object]
    unless_unsaved: Callable[[Callable[[], object]], bool]  # False if it has to ask first
    play: Callable[[Launched], object]


class NewGameDialog(Dialog):
    """Opens with the last game's choices, so that a regular table starts with one click."""

    roster: Roster

    def __init__(self, hooks: SetupHooks, parent: QWidget, game: str, title: str, two_monitors: str) -> None:
        super().__init__(title, parent)
        self.hooks = hooks
        self._game = game
        self.problem = Label(role="warning", wrap=True)
        self.problem.hide()
        self.two_monitors = QCheckBox("Two monitors")
        self.two_monitors.setChecked(hooks.monitors.wanted)
        describe(self.two_monitors, "Two monitors", two_monitors)
        self.start_button = button("Start the game", self.start, "primary")
        self.start_button.setDefault(True)

    def footer(self, *switches: QCheckBox) -> QLayout:
        return row(self.two_monitors, *switches, None, button("Cancel", self.close), self.start_button)

    def offer_two_monitors(self, possible: bool = True) -> None:
        self.two_monitors.setVisible(possible and self.hooks.monitors.offer_two)

    def recalled(self, key: str, kind: type[T], default: T) -> T:
        try:
            return msgspec.convert(self.hooks.preferences.get(f"new/{self._game}/{key}", None), kind)
        except msgspec.ValidationError:
            return default

    def to_recall(self) -> dict[str, Any]:
        """The choices that the next dialog starts from."""
        raise NotImplementedError

    def launch(self, title: str) -> Launched:
        """The new game, in a file of that name. Raises `BadInput` or `Refusal`."""
        raise NotImplementedError

    def name(self) -> str:
        """The start of the file's name."""
        raise NotImplementedError

    def start(self) -> None:
        if not self.hooks.unless_unsaved(self._start):
            self.complain("Another game is on the table. Answer the notice in its window first.")

    def complain(self, text: str) -> None:
        lines = text.splitlines()
        self.problem.setText(
            "\n".join([*lines[:6], f"… and {len(lines) - 6} more"] if len(lines) > 7 else lines)
        )
        self.problem.setVisible(bool(text))

    def _start(self) -> None:
        names = [folded(name) or name for name in self.roster.names]
        for name, key in zip(self.roster.names, names, strict=True):
            if names.count(key) > 1:
                self.complain(f"The name “{name}” is used twice.")
                return
        with busy():
            today = date.today()
            try:
                launched = self.launch(f"{self.name()}, {today.day} {today:%B}")
            except (BadInput, Refusal) as error:
                self.complain(str(error))
                return
            for key, value in self.to_recall().items():
                self.hooks.preferences.put(f"new/{self._game}/{key}", msgspec.to_builtins(value))
            if not self.two_monitors.isHidden():
                self.hooks.monitors.want(self.two_monitors.isChecked())
            self.close()
            self.hooks.play(launched)
