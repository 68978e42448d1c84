"""The Club night dialog: a new game for up to six pairs, seated from one list of names."""

from itertools import cycle
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon.options import COLOURS, GOALS, PRESETS, Options
from ufr_desktop.session.seats import Seat
from ufr_desktop.ui.screens.setup.club_list import COMPUTER, LONGEST_LIST, Pair, read_club_list
from ufr_desktop.ui.screens.setup.crayon import CrayonDialog
from ufr_desktop.ui.screens.setup.dialog import SetupHooks
from ufr_desktop.ui.screens.setup.roster import RosterEntry
from ufr_desktop.ui.widgets.basic import Label, column, describe

_EXAMPLE = "Type or paste the names:\n\nAnn & Bea\nCarl, Dora\n\nor one to a line."
_PAUSE_MS = 300  # in the typing, after which the pairs are shown
_NO_NAMES = "Type or paste tonight's names first."


class ClubDialog(CrayonDialog):
    remembered_as, heading = "club", "Club night"
    goals = tuple(goal for goal, targets in GOALS.items() if len(targets) == 2)

    def __init__(self, hooks: SetupHooks, parent: QWidget) -> None:
        self._trouble = ""  # with the list
        super().__init__(hooks, parent)
        self.names = QPlainTextEdit(placeholderText=_EXAMPLE, tabChangesFocus=True)
        describe(self.names, "Tonight's names", "The first of a pair runs Iron Dragon, the second EuroRails.")
        self.reading = Label(role="muted", wrap=True)
        for widget in (self.names, self.reading):
            widget.setFixedWidth(210)
        self.table_row.insertLayout(0, column(self.names, self.reading, spacing=4))
        self.names.setPlainText(self.recalled("names", str, "")[:LONGEST_LIST])
        self._typing = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._typing.timeout.connect(self._read)
        self.names.textChanged.connect(self._typing.start)
        self.names.selectAll()
        self.names.setFocus()
        if not self.recalled("roster", list[RosterEntry], []):
            self._read()
            self.two_monitors.setChecked(hooks.monitors.offer_two)

    def first_options(self) -> Options:
        options = super().first_options() if self.recalled("names", str, "") else Options.for_goal("evening")
        return replace(options, **PRESETS["Club night"])

    def to_recall(self) -> dict[str, Any]:
        return {**super().to_recall(), "names": self.names.toPlainText()}

    def name(self) -> str:
        return self.heading

    def start(self) -> None:
        if self._typing.isActive():
            self._read()
        named = any(entry.seat.name for entry in self.roster.entries)
        if trouble := self._trouble or ("" if named else _NO_NAMES):
            self.complain(trouble)
        else:
            super().start()

    def _read(self) -> None:
        self._typing.stop()
        try:
            pairs, headings = read_club_list(self.names.toPlainText())
        except BadInput as error:
            self._trouble = str(error)
        else:
            self._trouble = ""
            self.roster.show_entries(list(map(_entry, pairs, cycle(COLOURS))) or [_entry(Pair(("", "")), "")])
            self.reading.setText(_in_words(pairs, headings))
        self.complain(self._trouble)


def _entry(pair: Pair, colour: str) -> RosterEntry:
    first, *second = (
        Seat("", "normal") if name.casefold() == COMPUTER else Seat(name) for name in pair.people
    )
    colour = pair.company.casefold() if pair.company.casefold() in COLOURS else colour
    return RosterEntry(pair.company, colour, first, second[0] if second else None)


def _in_words(pairs: list[Pair], headings: list[str]) -> str:
    alone = [pair.people[0] for pair in pairs if len(pair.people) == 1]
    words = [f"{counted(len(pairs) - len(alone), 'pair')}."] if len(pairs) > len(alone) else []
    if alone:
        words.append(f"{listed(alone)} will play both realms.")
    if headings:
        words.append(f"Not a name: “{headings[0][:40]}”.")
    return " ".join(words)
