"""Picking who sits in a seat, at set-up and in mid-game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from ufr_desktop.bots.characters import BY_SEED, CHARACTERS, joined, parts
from ufr_desktop.core.realm import Realm
from ufr_desktop.session.seats import Seat, partner_name
from ufr_desktop.ui.art import colours, icons
from ufr_desktop.ui.message import hms
from ufr_desktop.ui.widgets.basic import Card, Dialog, Label, button, grid, row

if TYPE_CHECKING:
    from ufr_desktop.ui.controller import Controller

LEVELS = ("easy", "normal", "hard")
LONGEST_NAME = 24
_PERSON, _NOBODY = "person", "nobody"
IN_MID_GAME = ("", *CHARACTERS)
AT_SET_UP = (BY_SEED, *IN_MID_GAME)


class SeatPicker(QWidget):
    """A person with a name, or a computer of some level. A partner's seat may also stay empty."""

    changed = Signal()

    def __init__(
        self,
        what: str,
        seat: Seat | None,
        partner: bool = False,
        named: bool = True,
        characters: Sequence[str] = (),
    ) -> None:
        """`characters` has the keys of those on offer, the usual one first."""
        super().__init__()
        self.kind = QComboBox()
        if partner:
            self.kind.addItem("No partner", _NOBODY)
        self.kind.addItem(icons.icon("person"), "Person", _PERSON)
        for level in LEVELS:
            self.kind.addItem(icons.icon("computer"), f"Computer, {level}", level)
        self.kind.setAccessibleName(what)
        self.name = QLineEdit(placeholderText="Name", maxLength=LONGEST_NAME)
        self.name.setAccessibleName(f"{what}: name")
        self.name.setMinimumWidth(90)
        self.character = _character_box(characters)
        self.character.setAccessibleName(f"{what}: character")
        policy = self.name.sizePolicy()
        policy.setRetainSizeWhenHidden(named and not characters)
        self.name.setSizePolicy(policy)
        self._named = named
        self.setLayout(row(self.kind, self.name, self.character))
        if characters:  # the name and the character take each other's place
            self.name.setMinimumWidth(self.character.sizeHint().width())
            self.character.setSizePolicy(policy)
            self.setMinimumWidth(self.kind.sizeHint().width() + self.name.minimumWidth() + 6)
        strength, key = parts(_NOBODY if seat is None else seat.level or _PERSON)
        self.kind.setCurrentIndex(max(0, self.kind.findData(strength)))
        if strength in LEVELS and characters:
            self.character.setCurrentIndex(max(0, self.character.findData(key)))
        self.name.setText(seat.name if seat and seat.level is None else "")
        self.kind.currentIndexChanged.connect(self._kind_changed)
        self._kind_changed()

    def seat(self, unnamed: str) -> Seat | None:
        kind = self.kind.currentData()
        if kind == _PERSON:
            return Seat(" ".join(self.name.text().split()) or unnamed)
        return None if kind == _NOBODY else Seat(unnamed, joined(kind, self.character.currentData() or ""))

    def _kind_changed(self) -> None:
        self.name.setVisible(self._named and self.kind.currentData() == _PERSON)
        self.character.setVisible(self.character.count() > 0 and self.kind.currentData() in LEVELS)
        self.changed.emit()


def _character_box(keys: Sequence[str]) -> QComboBox:
    box = QComboBox()
    for key in keys:
        if character := CHARACTERS.get(key):
            words, emblem = character.name, character.emblem
            about = f"The {character.calling}. {character.about}"
        elif key:
            words, emblem, about = "Any character", "dice", "The game's seed chooses one."
        else:
            words, emblem, about = "No character", "computer", "It plays with no leaning."
        box.addItem(icons.icon(emblem), words, key)
        box.setItemData(box.count() - 1, about, Qt.ItemDataRole.ToolTipRole)
    box.currentIndexChanged.connect(lambda: box.setToolTip(box.currentData(Qt.ItemDataRole.ToolTipRole)))
    return box


class SeatsDialog(Dialog):
    """People leave marathons, so any seat can change hands at any time."""

    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__("Seats", parent)
        self._controller = controller
        paired = len(controller.status.sides) == 2
        offered = IN_MID_GAME if any(controller.status.sides) else ()  # 18DE has no realms, nor characters
        self.pickers: list[tuple[SeatPicker, SeatPicker | None]] = []
        table = grid(14, 6)
        table.addWidget(Label("Played by", "muted"), 0, 2)
        if paired:
            table.addWidget(Label("EuroRails partner", "muted"), 0, 3)
        for player, name in enumerate(controller.names):
            first = controller.seat(player)
            second = controller.seat(player, controller.status.sides[-1])
            main = SeatPicker(f"{name} is played by", first, characters=offered)
            other = None if second == first else second
            partner = SeatPicker(partner_name(name), other, True, characters=offered) if paired else None
            self.pickers.append((main, partner))
            swatch = Label()
            swatch.setPixmap(colours.swatch_pixmap(controller.colours[player], 20))
            for place, widget in enumerate((swatch, Label(name[:LONGEST_NAME], "heading"), main, partner)):
                if widget is not None:
                    table.addWidget(widget, player + 1, place)
        times = ", ".join(f"{person} {hms(seconds)}" for person, seconds in controller.clock.used.items())
        self.apply = button("Change seats", self._apply, "primary")
        self.apply.setDefault(True)
        self.fill(
            Label(
                "Hand a seat to another person or to the computer. The game goes on from where it is, "
                "and the log tells of the change.",
                wrap=True,
            ),
            Card(table),
            *([Label(f"Time used: {times}", "muted", wrap=True)] if times else []),
            row(None, button("Cancel", self.close), self.apply),
        )

    def _apply(self) -> None:
        controller = self._controller
        seats: dict[tuple[int, str], Seat] = {}
        for player, (main, partner) in enumerate(self.pickers):
            seats |= seats_of(player, controller.names[player], main, partner)
        self.close()
        controller.set_seats(seats)


def seats_of(
    player: int, name: str, main: SeatPicker, partner: SeatPicker | None
) -> dict[tuple[int, str], Seat]:
    """UFR-1: a company is one player, or a team with one for each realm."""
    first, second = main.seat(name), partner.seat(partner_name(name)) if partner else None
    assert first is not None
    return {(player, ""): first} | ({(player, Realm.EURORAILS.value): second} if second else {})
