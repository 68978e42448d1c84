"""The panel that shows a prompt, and answers it from the mouse or the keyboard."""

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QEnterEvent, QIcon, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton, QSizePolicy, QSpinBox

from ufr_desktop.ui.art import fonts, icons
from ufr_desktop.ui.crayon.flow import Flow
from ufr_desktop.ui.crayon.play_prompt import prompt_for
from ufr_desktop.ui.crayon.prompt import Choice, Prompt
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.crayon.wishes import partner_wants
from ufr_desktop.ui.shell import theme
from ufr_desktop.ui.shell.widgets import (
    Card,
    Label,
    Line,
    column,
    describe,
    literal,
    row,
    scrolling,
    set_role,
)

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_HINT_SHOWINGS = 3  # turns in which each hint is shown


class ChoiceButton(QPushButton):
    """Kept from prompt to prompt. It never takes the focus, so that the keys stay with the game."""

    def __init__(self, panel: "PromptPanel", main: bool = False) -> None:
        super().__init__()
        self.choice: Choice | None = None
        self._panel, self._main = panel, main
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        set_role(self, "primary" if main else "")
        self.clicked.connect(self._chosen)

    def offer(self, choice: Choice | None) -> None:
        self.choice = choice
        self.setVisible(choice is not None)
        if choice is None:
            return
        ink = theme.CREAM if self._main else theme.FADED if choice.barred else theme.INK
        sheet = (
            ""
            if self._main
            else f"text-align: left; padding: 3px {8 + 7 * len(choice.key)}px 3px 6px; color: {ink}"
        )
        if sheet != self.styleSheet():
            self.setStyleSheet(sheet)
        self.setText(literal(choice.text))
        self.setIcon(icons.icon(choice.icon, ink) if choice.icon else QIcon())
        self.setIconSize(QSize(26, 26) if self._main or "\n" in choice.text else QSize(17, 17))
        self.setCheckable(choice.down is not None)
        self.setChecked(bool(choice.down))
        key = "Space" if self._main else choice.key
        describe(
            self, " ".join(choice.text.split()), f"{choice.tip}\nKey: {key}".strip() if key else choice.tip
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.choice:
            with QPainter(self) as painter:
                painter.setFont(fonts.text(11, bold=True))
                painter.setPen(QColor(theme.BRASS if self._main else theme.OXBLOOD))
                flags = Qt.AlignmentFlag
                where = (
                    flags.AlignBottom | flags.AlignHCenter
                    if self._main
                    else flags.AlignTop | flags.AlignRight
                )
                painter.drawText(
                    QRectF(self.rect()).adjusted(4, 1, -4, -3),
                    where,
                    "Space" if self._main else self.choice.key,
                )

    def enterEvent(self, event: QEnterEvent) -> None:
        if self.choice and self.choice.marks:
            self._panel.side.scene.set_layer("choice", list(self.choice.marks()))

    def leaveEvent(self, event: QEvent) -> None:
        self._panel.side.scene.clear_layer("choice")

    def _chosen(self) -> None:
        if self.choice:
            self._panel.choose(self.choice)


class PromptPanel(Card):
    def __init__(self, side: RealmSide) -> None:
        self.title, self.text, self.hint = (
            Line(role="heading"),
            Label(wrap=True),
            Label(role="muted", wrap=True),
        )
        self.wish = Label(role="good", wrap=True)
        self.amount_label, self.amount = Label(), QSpinBox()
        self.search = QLineEdit(placeholderText="A city or a good")
        self._flow = Flow()
        words = scrolling(column(self.wish, self.text, self.search, self._flow, self.hint, None, spacing=4))
        words.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        words.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        words.viewport().setAutoFillBackground(False)
        (words.widget() or words).setAutoFillBackground(False)
        super().__init__()
        self.side, self.prompt = side, Prompt("")
        self.buttons: list[ChoiceButton] = []
        self.main = ChoiceButton(self, main=True)
        self.main.setMinimumWidth(128)
        self.main.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self.main.setMaximumHeight(96)
        self.setLayout(
            row(
                column(self.title, words, spacing=3),
                column(self.amount_label, self.amount, self.main, spacing=3),
                margin=8,
            )
        )
        self.amount.setKeyboardTracking(True)
        self.amount.valueChanged.connect(self._amount_entered)
        self.search.textEdited.connect(self._searched)
        for field in (self.amount, self.search):
            field.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # `key` hands them what is typed, on any monitor
        describe(self.search, "Search for a city or a good")
        self._typed = ""
        self._hinted: tuple[str, int] | None = None

    def show_side(self, side: RealmSide) -> None:
        self.side = side
        self.prompt = prompt = prompt_for(side)
        side.scene.clear_layer("choice")
        self.title.setText(prompt.title)
        words = {self.wish: partner_wants(side), self.text: prompt.text, self.hint: self._hint(prompt.hint)}
        for label, text in words.items():
            label.setText(text)
            label.setVisible(bool(text))
        set_role(self.text, "warning" if prompt.warning else "")
        while len(self.buttons) < len(prompt.choices):
            self.buttons.append(ChoiceButton(self))
            self._flow.addWidget(self.buttons[-1])
        for index, button in enumerate(self.buttons):
            button.offer(prompt.choices[index] if index < len(prompt.choices) else None)
        self.main.offer(prompt.main)
        self.search.setVisible(prompt.search)
        if self.search.text() != side.query:
            self.search.setText(side.query)
        self._show_amount(prompt)

    def button(self, text: str) -> ChoiceButton:
        """The first button on offer whose text begins so."""
        return next(it for it in (self.main, *self.buttons) if it.choice and it.choice.text.startswith(text))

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
        elif choice := next((it for it in prompt.choices if typed and it.key == typed), None):
            if not event.isAutoRepeat():
                self.choose(choice)
        else:
            return False
        return True

    def _show_amount(self, prompt: Prompt) -> None:
        self.amount_label.setVisible(prompt.amount is not None)
        self.amount.setVisible(prompt.amount is not None)
        if prompt.amount is None:
            self._typed = ""
            return
        self.amount_label.setText(prompt.amount.label)
        describe(self.amount, prompt.amount.label, "Type a number, or use the arrows.")
        self.amount.blockSignals(True)
        self.amount.setRange(prompt.amount.least, prompt.amount.most)
        self.amount.setValue(prompt.amount.value)
        self.amount.blockSignals(False)

    def _hint(self, hint: str) -> str:
        """A hint is shown in a few turns, and then no more."""
        preferences, turn = self.side.controller.preferences, self.side.view.table.turn
        if not hint or not preferences.hints:
            return ""
        seen: dict[str, int] = preferences.get("crayon/hints_seen", {})
        count = seen.get(hint[:24], 0)
        if self._hinted != (hint, turn) and type(count) is int:
            if count >= _HINT_SHOWINGS * len(self.side.controller.names):
                return ""
            self._hinted = hint, turn
            preferences.put("crayon/hints_seen", {**seen, hint[:24]: count + 1})
        return hint

    def _amount_entered(self, value: int) -> None:
        self.side.enter("amount", value)

    def _searched(self, text: str) -> None:
        self.side.set(query=text)
