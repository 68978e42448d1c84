"""The list of companies or players in a new-game dialog."""

from functools import partial

from msgspec import Struct
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from ufr_desktop.bots.characters import BY_SEED, joined, parts
from ufr_desktop.session.seats import Seat
from ufr_desktop.ui.art import colours, icons
from ufr_desktop.ui.art.colours import COMPANY_COLOURS
from ufr_desktop.ui.screens.setup.seats import AT_SET_UP, LONGEST_NAME, SeatPicker, seats_of
from ufr_desktop.ui.widgets.basic import Card, Label, button, column, describe, grid, row
from ufr_desktop.ui.widgets.theme import MUTED

MOST = len(COMPANY_COLOURS)


class RosterEntry(Struct, frozen=True):
    """A row, as it is remembered for the next game. An empty name takes the row's default."""

    name: str = ""
    colour: str = ""
    seat: Seat = Seat("")
    partner: Seat | None = None


class RosterRow:
    def __init__(self, number: int, entry: RosterEntry, companies: bool) -> None:
        what = f"{'Company' if companies else 'Player'} {number}"
        self.colour = QComboBox()
        for key in COMPANY_COLOURS:
            self.colour.addItem(colours.swatch(key), key.title(), key)
        self.colour.setCurrentIndex(max(0, self.colour.findData(entry.colour)))
        self.colour.setAccessibleName(f"{what}: colour")
        self.name = QLineEdit(entry.name[:LONGEST_NAME], maxLength=LONGEST_NAME, placeholderText=what)
        self.name.setAccessibleName(f"{what}: name")
        self.name.setMinimumWidth(110)
        characters = AT_SET_UP if companies else ()
        self.seat = SeatPicker(f"{what} is played by", entry.seat, named=companies, characters=characters)
        self.partner = SeatPicker(f"{what}: EuroRails partner", entry.partner, True, characters=characters)
        self.remove = button("", lambda: None, "quiet")
        self.remove.setIcon(icons.icon("close", MUTED))
        self.remove.setFixedWidth(28)
        describe(self.remove, f"Remove {what.lower()}", "Remove")

    @property
    def title(self) -> str:
        return " ".join(self.name.text().split()) or self.name.placeholderText()

    @property
    def entry(self) -> RosterEntry:
        partner = self.partner.seat("")
        if partner is not None and partner.level is None:
            partner = Seat(self.partner.name.text())
        return RosterEntry(
            self.name.text(), self.colour.currentData(), self.seat.seat("") or Seat(""), partner
        )


class Roster(Card):
    """With `companies`, each row has a colour and may be a team; without, it is just a player."""

    changed = Signal()  # the rows, or whether a person or a computer plays one

    def __init__(self, entries: list[RosterEntry], companies: bool, fewest: int) -> None:
        self._grid = grid(12, 6)
        noun = "company" if companies else "player"
        self.add = button(f"Add a {noun}", self._add)
        self.add.setIcon(icons.icon("add"))
        super().__init__(column(self._grid, row(self.add, None), None, spacing=10))
        self.rows: list[RosterRow] = []
        self._companies = companies
        self._fewest = fewest
        self._teams = companies
        self._parts: list[QWidget] = []
        self._show(entries[:MOST] + [RosterEntry()] * (fewest - len(entries)))

    @property
    def entries(self) -> list[RosterEntry]:
        return [line.entry for line in self.rows]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(line.title for line in self.rows)

    @property
    def seats(self) -> dict[tuple[int, str], Seat]:
        seats: dict[tuple[int, str], Seat] = {}
        for player, line in enumerate(self.rows):
            seats |= seats_of(player, line.title, line.seat, line.partner if self._teams else None)
        return seats

    def show_entries(self, entries: list[RosterEntry]) -> None:
        if entries != self.entries:
            self._show(entries)

    def allow_teams(self, teams: bool) -> None:
        if teams != self._teams:
            self._teams = teams
            self._show(self.entries)

    def _add(self) -> None:
        entries = self.entries
        strength, key = parts(entries[-1].seat.level or "")
        self._show([*entries, RosterEntry(seat=Seat("", joined(strength, key and BY_SEED) or None))])
        self.rows[-1].name.setFocus()

    def _remove(self, index: int) -> None:
        self._show([entry for place, entry in enumerate(self.entries) if place != index])

    def _show(self, entries: list[RosterEntry]) -> None:
        for old in self._parts:
            self._grid.removeWidget(old)
            old.hide()
            old.deleteLater()
        self.rows = [
            RosterRow(number, entry, self._companies) for number, entry in enumerate(entries, start=1)
        ]
        headings = ["Colour", "Company" if self._companies else "Name", "Played by", "EuroRails partner", ""]
        lines: list[list[QWidget]] = [[Label(text, "muted") for text in headings]]
        lines += [[line.colour, line.name, line.seat, line.partner, line.remove] for line in self.rows]
        self._parts = [widget for line in lines for widget in line]
        shown = (self._companies, True, True, self._teams, True)
        for down, line in enumerate(lines):
            for across, widget in enumerate(line):
                self._grid.addWidget(widget, down, across)
                widget.setVisible(shown[across])
        for before, after in zip(self._parts, [*self._parts[1:], self.add], strict=True):
            QWidget.setTabOrder(before, after)
        self._grid.setColumnStretch(1, 1)
        for index, roster_row in enumerate(self.rows):
            roster_row.remove.clicked.connect(partial(self._remove, index))
            roster_row.remove.setEnabled(len(self.rows) > self._fewest)
            roster_row.colour.activated.connect(partial(self._recolour, roster_row))
            roster_row.seat.changed.connect(self.changed)
            roster_row.partner.changed.connect(self.changed)
        self.add.setEnabled(len(self.rows) < MOST)
        self._recolour(None)
        self.changed.emit()

    def _recolour(self, chosen: RosterRow | None, index: int = 0) -> None:
        """No two rows share a colour: the one that had it first takes a free one."""
        taken: list[int] = []
        for line in sorted(self.rows, key=lambda line: line is not chosen):
            if line.colour.currentIndex() in taken:
                used = {other.colour.currentIndex() for other in self.rows}
                line.colour.setCurrentIndex(min(set(range(MOST)) - used))
            taken.append(line.colour.currentIndex())
            if self._companies:
                line.name.setPlaceholderText(line.colour.currentText())
