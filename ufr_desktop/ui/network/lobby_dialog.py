"""The lobby: the seats, who holds them, the house rules, and for the host the invitations."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.text import listed
from ufr_desktop.network.invitation import Invitation
from ufr_desktop.network.lobby import LobbySeat, is_unnamed
from ufr_desktop.ui.network import matters, seat_words
from ufr_desktop.ui.network.seat_words import Place
from ufr_desktop.ui.network.shared_game import SharedGame
from ufr_desktop.ui.screens.setup.seats import LEVELS
from ufr_desktop.ui.widgets.basic import (
    Card,
    Dialog,
    ElidedLabel,
    Label,
    button,
    clear,
    column,
    describe,
    grid,
    literal,
    row,
    scrolling,
    set_role,
)

_HOW = (
    "People on this network press Join and pick an open seat. "
    "Anyone else needs that seat's invitation, which you copy and send to them alone."
)
_ROW = 38  # pixels
_ROLES = {"guest": "good", "away": "warning", "open": "muted"}

_Taker = Literal["host", "guest", "computer"]


class LobbyDialog(Dialog):
    def __init__(self, table: SharedGame, parent: QWidget) -> None:
        super().__init__("The table", parent)
        self._table = table
        self._shown: object = None
        self.buttons: dict[tuple[str, str], QPushButton] = {}  # by place and text
        self.holders: dict[str, Label] = {}  # by place
        self.rules = Label(role="muted", wrap=True)
        self.spectators = Label(wrap=True)
        self.note = Label(wrap=True)
        self.reach = Label(table.hosted.reach if table.hosted else "", wrap=True)
        self.knocks = matters.MatterRows(table, partial(matters.knocks, table))
        self.pasted = QLineEdit(placeholderText="Paste an invitation to play another seat at this screen")
        describe(self.pasted, "Another invitation")
        self.pasted.returnPressed.connect(self._add_seat)
        self._seats = grid(12, 4)
        self._seats.setColumnStretch(1, 4)
        self._seats.setColumnStretch(2, 5)
        seats = scrolling(column(Card(self._seats), self.spectators, None))
        self.done_button = button("To the game", self.close, "primary")
        if table.hosted:
            self.watch = button("Copy an invitation to watch", self._invite_spectator)
            below = column(
                Label(_HOW, wrap=True), self.reach, self.note, row(self.watch, None, self.done_button)
            )
            set_role(self.reach, "muted")
        else:
            adding = row(self.pasted, button("Add the seat", self._add_seat), self.done_button)
            below = column(self.note, adding)
        height = (330 if table.hosted else 230) + _ROW * len(seat_words.places(table.lobby))
        title = ElidedLabel(table.lobby.title, "title")
        self.fill(title, self.rules, self.knocks, seats, below, size=(800, height), stretch=seats)
        self.done_button.setFocus()
        table.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        table, lobby = self._table, self._table.lobby
        self.rules.setText(" · ".join(lobby.rules))
        self.spectators.setText(f"Watching: {listed(lobby.spectators)}" if lobby.spectators else "")
        if self._shown == (lobby.seats, table.gathering.held):
            return
        self._shown = lobby.seats, table.gathering.held
        clear(self._seats)
        for down in range(self._seats.rowCount()):  # a grid never loses a row
            self._seats.setRowMinimumHeight(down, 0)
        self.buttons, self.holders = {}, {}
        for down, place in enumerate(seat_words.places(lobby)):
            name, first = seat_words.place_name(lobby, place), place[0]
            self.holders[name] = ElidedLabel(self._holder(first), _ROLES.get(first.holder, ""))
            self._seats.setRowMinimumHeight(down, _ROW - 6)
            self._seats.addWidget(seat_words.swatch(first.seat, lobby), down, 0)
            self._seats.addWidget(ElidedLabel(name, "heading"), down, 1)
            self._seats.addWidget(self.holders[name], down, 2)
            for across, made in self._controls(place).items():
                made.setAccessibleName(f"{made.text()}: {name}")
                self.buttons[name, made.text()] = made
                self._seats.addWidget(made, down, across)

    def _holder(self, seat: LobbySeat) -> str:
        if seat.seat in self._table.gathering.held:
            return f"{seat.name}, at this screen"
        meant_for = "" if is_unnamed(seat.name, seat.company) else f", for {seat.name}"
        return {
            "host": f"{seat.name}, at the host's screen",
            "guest": f"{seat.name} is here",
            "away": f"{seat.name} is away",
            "open": f"Open{meant_for}",
            "computer": f"Computer, {seat.level}",
        }[seat.holder]

    def _controls(self, place: Place) -> dict[int, QPushButton]:
        """By column."""
        guest, holder = self._table.guest, place[0].holder
        if guest is not None:
            ask = partial(guest.knock, tuple(seat.seat for seat in place))
            return {4: button("Ask for this seat", partial(self._ask, ask))} if holder == "open" else {}
        change = button("Hand on", lambda: None, tip="Any invitation to this seat ends")
        change.setMenu(self._changes(place, change))
        if holder in ("host", "computer"):
            return {4: change}
        return {3: button("Copy invitation", partial(self._invite, place)), 4: change}

    def _ask(self, knock: Callable[[], object]) -> None:
        """The phrase shows above the game."""
        knock()
        self.close()

    # The host's

    def _changes(self, place: Place, parent: QWidget) -> QMenu:
        menu = QMenu(parent)
        self._offer_changes(menu, place)
        if len(place) > 1:
            menu.addSeparator()
            for seat in place:
                half = menu.addMenu(literal(f"{seat_words.realm_name(seat.seat)} alone"))
                if seat.holder in ("open", "away", "guest"):
                    half.addAction("Copy its invitation", partial(self._invite, (seat,)))
                self._offer_changes(half, (seat,))
        return menu

    def _offer_changes(self, menu: QMenu, place: Place) -> None:
        first = place[0]
        unseat = f"Unseat {first.name}, and " if first.holder == "guest" else ""
        ways: dict[str, tuple[_Taker, str]] = {"open it to a guest, with a new invitation": ("guest", "")}
        if first.holder != "host":
            ways["play it at this screen"] = ("host", "")
        ways |= {
            f"give it to the computer, {level}": ("computer", level)
            for level in LEVELS
            if level != first.level
        }
        for text, (to, level) in ways.items():
            words = unseat + text if unseat else text.capitalize()
            menu.addAction(literal(words), partial(self._hand_on, place, to, level))

    def _hand_on(self, place: Place, to: _Taker, level: str) -> None:
        hosted = self._table.hosted
        assert hosted is not None
        try:
            for seat in place:
                hosted.hand_on(seat.seat, to, level=level, even_if_present=seat.holder == "guest")
        except BadInput as error:
            self._tell(str(error), "warning")
        else:
            name = seat_words.place_name(self._table.lobby, place)
            self._tell(f"Any earlier invitation to {name} has ended.")

    def _invite(self, place: Place) -> None:
        assert self._table.hosted is not None
        self._copy([self._table.hosted.invitation(seat.seat) for seat in place])
        name = seat_words.seats_name(self._table.lobby, (seat.seat for seat in place))
        self._tell(f"The invitation to {name} is copied. Whoever has it can play that seat.")

    def _invite_spectator(self) -> None:
        assert self._table.hosted is not None
        self._copy([self._table.hosted.invitation(None)])
        self._tell("The invitation is copied. Whoever has it sees what is public, and can chat.")

    def _copy(self, invitations: list[Invitation]) -> None:
        QGuiApplication.clipboard().setText("\n".join(invitation.link for invitation in invitations))

    # A guest's

    def _add_seat(self) -> None:
        assert self._table.guest is not None
        try:
            self._table.guest.add_invitation(*Invitation.parse_all(self.pasted.text()))
        except BadInput as error:
            self._tell(str(error), "warning")
        else:
            self.pasted.clear()
            self._tell("")

    def _tell(self, text: str, role: str = "good") -> None:
        self.note.setText(text)
        set_role(self.note, role)
