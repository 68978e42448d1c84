"""What stays above the game until it is settled: a lost link, a knock, a motion, an empty seat, the end."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from ufr_desktop.core.errors import BadInput
from ufr_desktop.network.lobby import Knock, Motion
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.message import Buttons
from ufr_desktop.ui.network import seat_words
from ufr_desktop.ui.network.shared_game import SharedGame
from ufr_desktop.ui.widgets.basic import Label, button, column, row, set_role

_MOST_KNOCKS = 3  # shown at once
_WITHDRAW = "Withdraw"


class Matter(NamedTuple):
    key: object  # a row keeps its buttons for as long as this and its words stay the same
    text: str
    buttons: Buttons
    role: str = "notice"
    phrase: str = ""


class TableHooks(NamedTuple):
    show_lobby: Callable[[], object]
    leave: Callable[[], object]
    open_file: Callable[[Path], object]


def knocks(table: SharedGame) -> list[Matter]:
    hosted = table.hosted
    if hosted is None:
        return []

    def admit(knock: Knock) -> None:
        try:
            hosted.admit(knock.id)
        except BadInput as error:
            table.controller.notify(str(error))

    def matter(knock: Knock) -> Matter:
        wish = f"to play {seat_words.seats_name(table.lobby, knock.seats)}" if knock.seats else "to watch"
        text = f"{knock.name or 'Someone'} asks {wish}. Admit them if their screen shows:"
        buttons = {"Admit": partial(admit, knock), "Refuse": partial(hosted.refuse, knock.id)}
        return Matter(("knock", knock.id), text, buttons, phrase=knock.phrase)

    return [matter(knock) for knock in hosted.knocks[:_MOST_KNOCKS]]


def matters(table: SharedGame, hooks: TableHooks) -> list[Matter]:
    guest, lobby = table.guest, table.lobby
    if guest is not None and table.copy is not None:
        opening = partial(hooks.open_file, table.copy)
        return [Matter("copy", f"Your copy is in {table.copy}.", {"Open it": opening})]
    if guest is not None and guest.link.stage == "ended":
        return [Matter("link", guest.link.text, {"Leave the table": hooks.leave}, "alarm")]
    if guest is not None and not table.linked:
        text = f"{guest.link.text} Trying again. Your seat and orders are kept."
        return [Matter("link", text, {}, "alarm")]
    found = knocks(table)
    if guest is not None and guest.phrase:
        found.append(
            Matter("knock", "The host will admit you if their screen shows:", {}, phrase=guest.phrase)
        )
    if lobby.motion is not None:
        found.append(_motion(table, lobby.motion))
    if guest is not None and table.controller.status.finished:
        text = "The game is over, and nothing in it is secret now. The host has the only save."
        found.append(Matter("copy", text, {"Keep a copy": table.keep_copy}))
    return found + _absent(table, hooks)


def _motion(table: SharedGame, motion: Motion) -> Matter:
    vote = partial(table.gathering.vote, motion.id)
    if table.must_vote:
        buttons = {"Agree": partial(vote, True), "Refuse": partial(vote, False)}
        return Matter(("motion", motion.id), motion.text, buttons)
    text = f"{motion.text} Waiting for {seat_words.people_at(table.lobby, motion.waiting)} to agree."
    withdraw = {_WITHDRAW: partial(vote, False)} if table.gathering.held else {}
    return Matter(("motion", motion.id), text, withdraw)


def _absent(table: SharedGame, hooks: TableHooks) -> list[Matter]:
    controller, lobby = table.controller, table.lobby
    if controller.decision is None or controller.replaying:
        return []
    asked = SeatId.deciding(controller.decision)
    buttons = {"Seats…": hooks.show_lobby} if table.hosted else {}
    for place in seat_words.places(lobby):
        first = place[0]
        if any(seat.seat == asked for seat in place) and first.holder in ("open", "away"):
            name = seat_words.place_name(lobby, place)
            why = "Nobody has taken that seat yet" if first.holder == "open" else f"{first.name} is away"
            return [Matter("absent", f"The game waits for {name}. {why}.", buttons)]
    return []


class MatterRow(QFrame):
    def __init__(self, matter: Matter) -> None:
        super().__init__()
        self.matter = matter
        set_role(self, matter.role)
        self.label = Label(matter.text, wrap=not matter.phrase)
        self.phrase = Label(matter.phrase, "warning", wrap=True)
        self.buttons: dict[str, QPushButton] = {}
        for name, choice in matter.buttons.items():
            expected = not self.buttons and name != _WITHDRAW
            self.buttons[name] = button(name, choice, "primary" if expected else "")
            self.buttons[name].setFocusPolicy(Qt.FocusPolicy.TabFocus)
        words = column(self.label, self.phrase, spacing=0)
        layout = row(words, *self.buttons.values())
        layout.setContentsMargins(10, 4, 6, 4)
        layout.setStretchFactor(words, 1)
        self.setLayout(layout)
        self.phrase.setVisible(bool(matter.phrase))

    def shows(self, matter: Matter) -> bool:
        return self.matter._replace(buttons={}) == matter._replace(buttons={})


class MatterRows(QWidget):
    """Takes no room while there is nothing to settle."""

    def __init__(self, table: SharedGame, find: Callable[[], list[Matter]]) -> None:
        super().__init__()
        self.rows: list[MatterRow] = []
        self._find = find
        self._layout = column(spacing=2)
        self.setLayout(self._layout)
        table.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        before = self.rows
        self.rows = [
            next((old for old in before if old.shows(matter)), None) or MatterRow(matter)
            for matter in self._find()
        ]
        if self.rows == before:
            return
        for old in before:
            self._layout.removeWidget(old)
            if old not in self.rows:
                old.hide()
                old.deleteLater()
        for shown in self.rows:
            self._layout.addWidget(shown)
