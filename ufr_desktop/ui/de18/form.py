"""The parts that a decision's panel is made of. A button is made only for an answer that the rules list."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLayout, QPushButton, QSpinBox, QVBoxLayout, QWidget

from ufr_desktop.core.text import listed
from ufr_desktop.de18.actions import Action
from ufr_desktop.de18.state import De18Company
from ufr_desktop.de18.steps.step_rules import LegalChoice
from ufr_desktop.ui.de18.inks import token_icon, token_pixmap
from ufr_desktop.ui.de18.turn import Turn
from ufr_desktop.ui.de18.words import about_company, summary
from ufr_desktop.ui.widgets.basic import Card, ElidedLabel, Label, Part, button, column, describe, row, tip
from ufr_desktop.ui.widgets.flow import Flow

A = TypeVar("A", bound=Action)
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class PriceBox(QSpinBox):
    """Steps through the legal prices. Any other may be typed, and the rules then say what is wrong."""

    def __init__(self, enter: Callable[[], object]) -> None:
        super().__init__(prefix="$", maximum=99_999)
        self.prices: Sequence[int] = ()
        self._enter = enter
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        describe(self, "Price")

    def stepBy(self, steps: int) -> None:
        here = (
            bisect_right(self.prices, self.value()) - 1
            if steps > 0
            else bisect_left(self.prices, self.value())
        )
        self.setValue(self.prices[min(max(here + steps, 0), len(self.prices) - 1)])

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the panel must not change a bid."""
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER:
            self.interpretText()
            self._enter()
        elif event.key() == Qt.Key.Key_Escape:
            self.clearFocus()
        else:
            super().keyPressEvent(event)


class Priced(QWidget):
    """One of some choices, at a price that the player names."""

    def __init__(
        self, turn: Turn, choices: Sequence[LegalChoice], verb: str, note: Callable[[int], str] | None
    ) -> None:
        super().__init__()
        self.choices = choices
        self.which = QComboBox()
        self.amount = PriceBox(self.submit)
        self.button = button(verb, self.submit)
        self._turn = turn
        self._note = note
        self._noted = Label(role="muted", wrap=True)
        less, more = (
            button(sign, partial(self.amount.stepBy, by), "step") for sign, by in (("−", -1), ("+", 1))
        )
        for made, name in ((less, "Lower the price"), (more, "Raise the price")):
            made.setAutoRepeat(True)
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            describe(made, name, name)
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.which.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.which.setMaxVisibleItems(15)
        self.which.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.which.setAccessibleName(f"{verb}: which")
        line = row(less, self.amount, more, self.button, None, spacing=3)
        self.setLayout(column(self.which, line, self._noted, spacing=4))
        self.which.hide()
        self._noted.setVisible(note is not None)
        self.amount.valueChanged.connect(self._annotate)
        self.which.currentIndexChanged.connect(self._reprice)
        self._reprice()
        self._annotate()

    @property
    def choice(self) -> LegalChoice:
        return self.choices[max(0, self.which.currentIndex())]

    def name(self, names: Iterable[tuple[str, str]]) -> None:
        """List the choices, each as a company and a text."""
        for company, text in names:
            self.which.addItem(token_icon(company), text)
        self.which.show()

    def submit(self) -> None:
        self._turn.choose(self.choice, self.amount.value())

    def _reprice(self) -> None:
        self.amount.prices = prices = self.choice.prices
        if self.amount.value() not in prices:
            self.amount.setValue(prices[0])

    def _annotate(self) -> None:
        if self._note:
            self._noted.setText(self._note(self.amount.value()))


class Form:
    """One decision's panel while it is being written. For onlookers it has the facts and no buttons."""

    def __init__(self, turn: Turn, body: QVBoxLayout, bar: QLayout, em: int) -> None:
        self.turn = turn
        self.state = turn.state
        self.keys: dict[str, QPushButton] = {}
        self.answers: dict[Action, QPushButton] = {}
        self.prices: list[Priced] = []
        self.amount: PriceBox | None = None  # the one that the arrow keys change
        self.bar = bar  # the row of buttons that stays in view
        self._body = body
        self._em = em

    def each(self, kind: type[A]) -> Iterator[tuple[A, LegalChoice]]:
        return ((choice.action, choice) for choice in self.turn.choices if isinstance(choice.action, kind))

    def add(self, part: QWidget | QLayout) -> None:
        if isinstance(part, QLayout):
            self._body.addLayout(part)
        else:
            self._body.addWidget(part)

    def say(self, text: str, role: str = "") -> None:
        if text:
            self.add(Label(text, role, wrap=True))

    def hint(self, text: str) -> None:
        """How to answer; onlookers do not see it."""
        if self.turn.choices:
            self.say(text, "muted")

    def card(self, *parts: Part) -> Card:
        inside = column(*parts, spacing=2)
        card = Card(inside)
        inside.setContentsMargins(8, 4, 8, 4)
        self.add(card)
        return card

    def turned_down(self) -> None:
        """Who has turned the acting company down in this turn."""
        if declined := dict.fromkeys(self.state.proposal.declined):
            self.say(f"Turned down by {listed(declined)}.", "warning")

    def company_card(self, company: De18Company, title: str, *parts: Part) -> None:
        facts = Label(summary(self.state, company), "muted", wrap=True)
        card = self.card(row(self.token(company.id), ElidedLabel(title, "strong")), facts, *parts)
        card.setToolTip(tip(about_company(self.state, company)))

    def token(self, company: str) -> Label:
        size = round(1.35 * self._em)
        made = Label()
        made.setPixmap(token_pixmap(company, size))
        made.setFixedSize(size, size)
        made.setAccessibleName(company)
        return made

    def command(
        self, text: str, do: Callable[[], object], key: str = "", about: str = "", role: str = ""
    ) -> QPushButton:
        """A button. The one whose key is Enter stands out."""
        about = f"{about} ({key})".strip() if about and key else about or key
        made = button(text, do, "primary" if key == "Enter" else role, about)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if key:
            self.keys[key] = made
        return made

    def offer(
        self, choice: LegalChoice, text: str = "", key: str = "", about: str = "", role: str = ""
    ) -> QPushButton:
        about = about or (choice.text if text else "")
        made = self.command(text or choice.text, partial(self.turn.choose, choice), key, about, role)
        made.setAccessibleName(choice.text)
        self.answers[choice.action] = made
        return made

    def priced(
        self,
        choices: Sequence[LegalChoice],
        verb: str,
        key: str = "",
        note: Callable[[int], str] | None = None,
    ) -> Priced:
        made = Priced(self.turn, choices, verb, note)
        self.prices.append(made)
        if key:
            self.keys[key], self.amount = made.button, made.amount
            describe(made.button, verb, f"{key}; Up and Down change the price")
            made.button.setProperty("role", "primary" if key == "Enter" else "")
        return made


def flow(widgets: Iterable[QWidget]) -> Flow:
    made = Flow(4)
    for widget in widgets:
        made.addWidget(widget)
    return made


def filled_row(*parts: Part, wide: int = 1) -> QHBoxLayout:
    """A row in which one part takes the spare width."""
    made = row(*parts)
    made.setStretch(wide, 1)
    return made
