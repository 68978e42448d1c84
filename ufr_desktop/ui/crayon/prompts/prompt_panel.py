"""The panel that shows a prompt, and answers it from the mouse or the keyboard."""

from typing import Literal

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QSizePolicy, QSpinBox

from ufr_desktop.core.realm import Realm
from ufr_desktop.ui.art import fonts
from ufr_desktop.ui.crayon.prompt import Choice, Prompt
from ufr_desktop.ui.crayon.prompts.choice_button import ChoiceButton
from ufr_desktop.ui.crayon.prompts.hints import Hints
from ufr_desktop.ui.crayon.prompts.play_prompt import prompt_for
from ufr_desktop.ui.crayon.prompts.wishes import partner_wants
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.seating.hand_over import HandOver
from ufr_desktop.ui.widgets.basic import (
    Card,
    Label,
    Slider,
    column,
    describe,
    row,
    scrolling,
    set_role,
)
from ufr_desktop.ui.widgets.flow import Flow

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_ROOM_FOR_ICONS = 760  # pixels; a narrower panel shows its tools as words alone


class PromptPanel(Card):
    cramped = Signal()  # what it shows has outgrown it, or fits again

    def __init__(self, side: RealmSide, hints: Hints) -> None:
        super().__init__()
        self.side, self.prompt, self._hints = side, Prompt(""), hints
        self.title, self.text = Label(wrap=True), Label(wrap=True)
        self.title.setFont(fonts.serif(19, bold=True))
        self.wish, self.hint = Label(role="good", wrap=True), Label(role="muted", wrap=True)
        self.search = QLineEdit(placeholderText="A city or a good")
        self.amount_label, self.amount, self.slider = Label(), QSpinBox(), Slider()
        self.buttons: list[ChoiceButton] = []
        self.tools: list[ChoiceButton] = []
        self._flow, self._tool_flow = Flow(), Flow(gap=1)
        self._stage = side
        self._typed = ""
        self.main = self._button("main")
        self.main.setMinimumWidth(132)
        self.main.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self._words = column(self.wish, self.text, self.search, self._flow, self.hint, None, spacing=4)
        self._scroller = words = scrolling(self._words)
        words.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        words.verticalScrollBar().rangeChanged.connect(self.cramped)
        words.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        for widget in (words.viewport(), words.widget() or words):
            widget.setAutoFillBackground(False)
        right = column(row(self.amount_label, self.amount), self.slider, self.main, spacing=3)
        left = column(self.title, words, spacing=3)
        left.setStretch(1, 1)
        upper = row(left, right)
        upper.setStretch(0, 1)
        self._layout = column(upper, self._tool_flow, spacing=3, margin=7)
        self._layout.setStretch(0, 1)
        self.setLayout(self._layout)
        self.amount.valueChanged.connect(self._amount_entered)
        self.slider.valueChanged.connect(self._amount_entered)
        self.search.textEdited.connect(self._searched)
        for field in (words, self.amount, self.slider, self.search):
            field.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # `key` hands on what is typed, on any monitor
        describe(self.search, "Search for a city or a good")
        self.hand_over = HandOver(side.controller, self, lambda: self.side.place)

    def show_side(self, side: RealmSide) -> None:
        self._stage.scene.clear_layer("choice")
        self.side, self._stage = side, side.stage
        self.prompt = prompt = prompt_for(side)
        self._point_at(None)
        self.title.setText(prompt.title)
        hinting = not prompt.notes and self._hints.due(side.person, prompt.hint, side.view.table.turn)
        below = prompt.hint if hinting else prompt.notes
        words = {self.wish: partner_wants(side), self.text: prompt.text, self.hint: below}
        for label, text in words.items():
            label.setText(text)
            label.setVisible(bool(text))
        set_role(self.text, "warning" if prompt.warning else "")
        self._offer("choice", self.buttons, self._flow, prompt.choices)
        self._offer("tool", self.tools, self._tool_flow, prompt.tools)
        self.main.blue = side.realm is Realm.EURORAILS
        self.main.keyed = side.controller.chairs.keys_place(side.place) == side.place
        self.main.offer(prompt.main)
        self.search.setVisible(prompt.search)
        if self.search.text() != side.query:
            self.search.setText(side.query)
        self._show_amount(prompt)
        self.hand_over.refresh()

    @property
    def wanted_height(self) -> int:
        """Enough to show all of it."""
        self._layout.activate()
        room = self._scroller.size()
        worded = self.height() - room.height() + self._words.heightForWidth(room.width())
        return max(worded, self._layout.totalHeightForWidth(self.width()), self.hand_over.wanted_height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._offer("tool", self.tools, self._tool_flow, self.prompt.tools)

    def button(self, text: str) -> ChoiceButton:
        """The first button on offer whose text begins so."""
        buttons = (self.main, *self.buttons, *self.tools)
        return next(button for button in buttons if button.choice and button.choice.text.startswith(text))

    def choose(self, choice: Choice) -> None:
        self._typed = ""
        choice.do()
        if choice.barred or choice.down is not None:
            self.show_side(self.side)

    def key(self, event: QKeyEvent, cursor_out: bool) -> bool:
        """While the milepost cursor is out, Enter is its click."""
        prompt, key, typed = self.prompt, event.key(), event.text().upper()
        if key == Qt.Key.Key_Escape and self.side.page is not None:
            self.side.open(None)
        elif prompt.search and key not in _ENTER:
            QApplication.sendEvent(self.search, event.clone())
        elif prompt.amount and (typed.isdecimal() or key == Qt.Key.Key_Backspace):
            self._typed = self._typed[:-1] if key == Qt.Key.Key_Backspace else (self._typed + typed)[-6:]
            self.amount.setValue(int(self._typed or 0))
        elif prompt.amount and key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.amount.stepBy(1 if key == Qt.Key.Key_Up else -1)
        elif key == Qt.Key.Key_Space or (
            key in _ENTER and (prompt.amount or prompt.search or not cursor_out)
        ):
            if prompt.main and not event.isAutoRepeat():
                self.choose(prompt.main)
        elif choice := next(
            (offered for offered in prompt.choices + prompt.tools if typed and offered.key == typed), None
        ):
            if not event.isAutoRepeat():
                self.choose(choice)
        else:
            return False
        return True

    def _button(self, kind: Literal["main", "choice", "tool"]) -> ChoiceButton:
        button = ChoiceButton(kind)
        button.chosen.connect(self.choose)
        button.pointed.connect(self._point_at)
        return button

    def _offer(
        self, kind: Literal["choice", "tool"], buttons: list[ChoiceButton], flow: Flow, choices: list[Choice]
    ) -> None:
        while len(buttons) < len(choices):
            buttons.append(self._button(kind))
            flow.addWidget(buttons[-1])
        with_icon = kind == "choice" or self.width() >= _ROOM_FOR_ICONS
        for index, button in enumerate(buttons):
            button.offer(choices[index] if index < len(choices) else None, with_icon)

    def _point_at(self, choice: Choice | None) -> None:
        self._stage.scene.set_layer(
            "choice", list(choice.marks() if choice and choice.marks else self.prompt.marks)
        )

    def _show_amount(self, prompt: Prompt) -> None:
        for widget in (self.amount_label, self.amount, self.slider):
            widget.setVisible(prompt.amount is not None)
        if prompt.amount is None:
            self._typed = ""
            return
        self.amount_label.setText(prompt.amount.label)
        for field in (self.amount, self.slider):
            describe(field, prompt.amount.label, "Type a number, or drag the slider.")
            field.blockSignals(True)
            field.setRange(prompt.amount.least, prompt.amount.most)
            field.setValue(prompt.amount.value)
            field.blockSignals(False)

    def _amount_entered(self, value: int) -> None:
        self.side.enter("amount", value)

    def _searched(self, text: str) -> None:
        self.side.set(query=text)
