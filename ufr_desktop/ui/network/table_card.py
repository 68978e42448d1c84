"""A table that a visitor can see, with a button for each seat that is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton

from ufr_desktop.network.lobby import Lobby, is_unnamed
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.network import seat_words
from ufr_desktop.ui.network.seat_words import Place
from ufr_desktop.ui.widgets.basic import Card, ElidedLabel, Label, button, column, grid, row

Sit = Callable[[tuple[SeatId, ...]], object]  # with no seats, to watch


class TableCard(Card):
    def __init__(self, lobby: Lobby, sit: Sit, go_back: Callable[[], object] | None = None) -> None:
        """`go_back` is for someone who has a seat there already."""
        self.buttons: dict[str, QPushButton] = {}  # by the place's name
        self._lobby, self._sit = lobby, sit
        self.buttons["watch"] = button("Watch", partial(sit, ()), tip="See what is public, and chat")
        top = row(ElidedLabel(lobby.title, "title"), self.buttons["watch"])
        top.setStretch(0, 1)
        if go_back is not None:
            self.buttons["back"] = button("Back to my seat", go_back, "primary")
            top.addWidget(self.buttons["back"])
        seats = grid(8, 4)
        for down, company in enumerate(seat_words.companies(lobby.seats)):
            seats.addWidget(seat_words.swatch(company[0].seat, lobby), down, 0)
            seats.addWidget(ElidedLabel(company[0].company, "heading"), down, 1)
            seats.addWidget(ElidedLabel(_people(company)), down, 2)
            seats.addLayout(row(None, *self._offers(company)), down, 3)
        seats.setColumnStretch(1, 2)
        seats.setColumnStretch(2, 3)
        super().__init__(column(top, Label(" · ".join(lobby.rules), "muted", wrap=True), seats, spacing=4))

    def _offers(self, company: Place) -> list[QPushButton]:
        free = tuple(seat for seat in company if seat.holder == "open")
        if len(company) == 1:
            return [self._offer("Sit here", free, "primary")] if free else []
        role = "" if len(free) > 1 else "primary"
        halves = [self._offer(seat_words.realm_name(seat.seat), (seat,), role) for seat in free]
        return halves + ([self._offer("Both realms", free, "primary")] if len(free) > 1 else [])

    def _offer(self, text: str, place: Place, role: str) -> QPushButton:
        name = seat_words.place_name(self._lobby, place)
        self.buttons[name] = button(text, partial(self._sit, tuple(seat.seat for seat in place)), role)
        self.buttons[name].setAccessibleName(f"Play {name}")
        return self.buttons[name]


def _people(company: Place) -> str:
    words = []
    for seat in company:
        if seat.holder == "open":
            words.append("open" if is_unnamed(seat.name, seat.company) else f"open for {seat.name}")
        else:
            words.append("computer" if seat.holder == "computer" else seat.name)
    return " · ".join(dict.fromkeys(words))
