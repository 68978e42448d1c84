"""Join: nearby tables and a pasted invitation, then the wait for the host. Nothing here blocks."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from ufr_desktop.core.errors import BadInput
from ufr_desktop.network import limits
from ufr_desktop.network.discovery import NearbyTables
from ufr_desktop.network.invitation import Invitation, TableAddress
from ufr_desktop.network.joining.guest import Guest
from ufr_desktop.network.joining.known import known_tables
from ufr_desktop.network.lobby import LinkState, Tiding
from ufr_desktop.session.loop import Loop
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.network.table_card import TableCard
from ufr_desktop.ui.preferences import Preferences
from ufr_desktop.ui.widgets.basic import Dialog, Label, button, clear, column, describe, panel, row, scrolling

NAME = "network/name"  # in the preferences

_LOOKING = "Looking for tables on this network…"
_NONE = (
    "No table has been found on this network yet. One appears here as soon as its host presses Host. "
    "Some networks, such as a hotel's, hide their computers from each other: then ask for an invitation."
)
_PATIENCE_MS = 4000


class JoinDialog(Dialog):
    def __init__(
        self, loop: Loop, preferences: Preferences, joined: Callable[[Guest], object], parent: QWidget
    ) -> None:
        """The loop must outlast the dialog, as the guest that is handed to `joined` runs on it."""
        super().__init__("Join a game", parent)
        self._loop, self._preferences, self._joined = loop, preferences, joined
        self._guest: Guest | None = None
        self._nearby: NearbyTables | None = None
        self._listed: object = None
        self.cards: list[TableCard] = []
        self.name = QLineEdit(preferences.get(NAME, ""), maxLength=limits.NAME_LETTERS)
        self.name.setPlaceholderText("As the others will see it")
        self.pasted = QLineEdit(placeholderText="ufr://…", clearButtonEnabled=True)
        self.pasted.returnPressed.connect(self._join_pasted)
        describe(self.name, "Your name")
        describe(self.pasted, "Invitation")
        self.join_button = button("Join", self._join_pasted, "primary")
        self.problem = Label(role="warning", wrap=True)
        self.problem.hide()
        self.empty = Label(_LOOKING, "muted", wrap=True)
        self._tables = column(spacing=8)
        self.status, self.phrase = Label(wrap=True), Label(role="title", wrap=True)
        self.cancel = button("Cancel", self.give_up)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._choosing_page())
        self._pages.addWidget(self._waiting_page())
        self.fill(self._pages, size=(760, 560))
        self.finished.connect(self._stop)
        self.name.setFocus()

    def look_around(self) -> None:
        """List the nearby tables, and offer an invitation that has just been copied."""
        if self._nearby is None:
            self._nearby = NearbyTables(self._loop, self._list)
            QTimer.singleShot(_PATIENCE_MS, self, partial(self.empty.setText, _NONE))
        try:
            copied = Invitation.parse_all(QGuiApplication.clipboard().text())
        except BadInput:
            return
        if not self.pasted.text():
            self._fill_in(" ".join(invitation.link for invitation in copied))

    def join_with(self, text: str) -> None:
        self._fill_in(text)
        self._join_pasted()

    def give_up(self) -> None:
        guest, self._guest = self._guest, None
        if guest is not None:
            guest.close()
        self._pages.setCurrentIndex(0)
        self.look_around()

    def _choosing_page(self) -> QWidget:
        nearby = scrolling(column(self.empty, self._tables, None))
        layout = column(
            row(Label("Your name"), self.name, spacing=10),
            Label("Tables nearby", "heading"),
            nearby,
            Label("Or with an invitation", "heading"),
            row(self.pasted, self.join_button, button("Close", self.close)),
            self.problem,
            spacing=8,
        )
        layout.setStretchFactor(nearby, 1)
        return panel(layout)

    def _waiting_page(self) -> QWidget:
        for label in (self.status, self.phrase):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        return panel(column(None, self.status, self.phrase, row(None, self.cancel, None), None, spacing=18))

    def _fill_in(self, text: str) -> None:
        self.pasted.setText(text)
        self.pasted.setCursorPosition(0)

    def _list(self) -> None:
        tables = self._nearby.tables if self._nearby else []
        if tables == self._listed:
            return
        self._listed = tables
        clear(self._tables)
        self.cards = []
        mine = [known.invitations for known in known_tables()]
        for table in tables:
            address, lobby = table.address, table.lobby
            if lobby is None:
                text = f"The table at {address.hosts[0]} cannot be joined. {table.problem}"
                self._tables.addWidget(Label(text, "warning", wrap=True))
                continue
            held = next((held for held in mine if held[0].address.is_same_table(address)), [])
            go_back = partial(self._begin, [invitation.moved_to(address) for invitation in held])
            self.cards.append(TableCard(lobby, partial(self._knock, address), go_back if held else None))
            self._tables.addWidget(self.cards[-1])
        self.empty.setVisible(not tables)

    def _join_pasted(self) -> None:
        try:
            self._begin(Invitation.parse_all(self.pasted.text()))
        except BadInput as error:
            self._fail(str(error))

    def _knock(self, address: TableAddress, seats: tuple[SeatId, ...]) -> None:
        self._begin(address).knock(seats)

    def _begin(self, to: list[Invitation] | TableAddress) -> Guest:
        if self._guest is not None:
            self._guest.close()
        name = " ".join(self.name.text().split())
        self._preferences.put(NAME, name)
        self._guest = guest = Guest(self._loop, to, name)
        guest.listen(partial(self._hear, guest))
        self.problem.hide()
        self._wait("Calling the host…")
        return guest

    def _wait(self, status: str, phrase: str = "") -> None:
        self.status.setText(status)
        self.phrase.setText(phrase)
        self._pages.setCurrentIndex(1)

    def _hear(self, guest: Guest, tiding: Tiding) -> None:
        if guest is not self._guest or not isinstance(tiding, LinkState):
            return
        match tiding.stage:
            case "knocking":
                self._wait(
                    "Show this to the host, who admits you if their screen shows the same.", guest.phrase
                )
            case "ended":
                self._fail(tiding.text)
            case "joined":
                self._guest = None
                self.close()
                self._joined(guest)

    def _fail(self, cause: str) -> None:
        self.give_up()
        self.problem.setText(cause)
        self.problem.show()

    def _stop(self) -> None:
        for running in (self._guest, self._nearby):
            if running is not None:
                running.close()
        self._guest = self._nearby = None
