"""What was played while this player was away."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from ufr_desktop.core.events import Event
from ufr_desktop.ui.controller import Controller
from ufr_desktop.ui.message import round_name
from ufr_desktop.ui.widgets.basic import Dialog, button, row


def missed(controller: Controller, seen: int) -> list[Event]:
    """The lines of the log after that step."""
    return [event for step, event in controller.all_events() if step > seen and event.text]


class SinceDialog(Dialog):
    def __init__(self, controller: Controller, seen: int, parent: QWidget) -> None:
        super().__init__("Since you were last here", parent)
        self.text = QPlainTextEdit(_story(missed(controller, seen)), readOnly=True)
        self.text.setAccessibleName("What has happened")

        def replay() -> None:
            self.close()
            controller.replay(seen)

        self.replay = button("Replay it on the board", replay)
        go_on = button("To the game", self.close, "primary")
        go_on.setDefault(True)
        self.fill(self.text, row(self.replay, None, go_on), size=(560, 420), stretch=self.text)
        go_on.setFocus()


def _story(events: list[Event]) -> str:
    lines: list[str] = []
    for before, event in zip([None, *events], events, strict=False):
        if before is None or before.round != event.round:
            lines += ["", round_name(event.round)]
        lines.append(f"•  {' '.join(event.text.split())}")
    return "\n".join(lines[1:])
