"""The log, read from the game's events."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QShowEvent, QTextCharFormat, QTextCursor, QTextFormat
from PySide6.QtWidgets import QFrame, QLineEdit, QPlainTextEdit, QWidget

from ufr_desktop.core.events import Event
from ufr_desktop.core.text import folded
from ufr_desktop.ui.art import colours
from ufr_desktop.ui.controller import Change, Controller
from ufr_desktop.ui.message import round_name
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import Dialog, describe

_RECENT = 200  # steps


class LogView(QPlainTextEdit):
    """The latest steps, or with `steps=None` all of them, up to the position shown."""

    def __init__(self, controller: Controller, steps: int | None = _RECENT) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self._controller = controller
        self._steps = steps
        self._words: list[str] = []
        self._round: int | str | None = None
        self._next_step: int | None = None  # None when the text must be written anew
        self._inks = dict(zip(controller.names, map(colours.colour, controller.colours), strict=True))
        self.setMaximumBlockCount(3 * (steps or 0))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName("Log")
        self._following = True  # until someone scrolls back
        self.verticalScrollBar().actionTriggered.connect(self._scrolled)
        self.verticalScrollBar().rangeChanged.connect(self._to_end)
        controller.changed.connect(self._changed)
        controller.log_rewritten.connect(self._rewrite)
        self._catch_up()

    def search(self, query: str) -> None:
        """Show only the lines with all these words."""
        self._words = [folded(word) for word in query.split()]
        self._next_step = None
        self._catch_up()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _changed(self, change: Change) -> None:
        if change.cause == "jump" and not change.events:
            self._next_step = None
        self._refresh()

    def _rewrite(self) -> None:
        self._next_step = None
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible() or not self.window().isVisible():
            self._catch_up()

    def _catch_up(self) -> None:
        step = self._controller.step
        if self._next_step is None:
            self._following = True
            self.clear()
            self._round = None
        first = max(self._next_step or 0, step - (self._steps or step))
        self._next_step = step + 1
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for _, event in self._controller.events(first):
            if event.text and all(word in folded(event.actor + event.text) for word in self._words):
                self._write(cursor, event)
        cursor.endEditBlock()
        self._to_end()

    def _scrolled(self) -> None:
        self._following = self.verticalScrollBar().sliderPosition() >= self.verticalScrollBar().maximum() - 1

    def _to_end(self) -> None:
        if self._following:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _write(self, cursor: QTextCursor, event: Event) -> None:
        if event.round != self._round:
            self._round = event.round
            _line(cursor, round_name(event.round), _ink(QColor(theme.OXBLOOD), bold=True))
        dot = _ink(self._inks.get(event.actor, QColor(theme.FADED)))
        dot.setProperty(QTextFormat.Property.FontSizeAdjustment, -1)
        _line(cursor, "● ", dot)
        cursor.insertText(" ".join(event.text.split()), _ink(QColor(theme.INK)))


class WholeLog(Dialog):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__("Log", parent)
        self.log = LogView(controller, steps=None)
        self.search = QLineEdit(placeholderText="A company, city or load", clearButtonEnabled=True)
        self.search.textChanged.connect(self.log.search)
        describe(self.search, "Search the log")
        self.fill(self.search, self.log, size=(680, 700))


def _ink(colour: QColor, bold: bool = False) -> QTextCharFormat:
    ink = QTextCharFormat()
    ink.setForeground(colour)
    ink.setFontWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    return ink


def _line(cursor: QTextCursor, text: str, ink: QTextCharFormat) -> None:
    if not cursor.atStart():
        cursor.insertBlock()
    cursor.insertText(text, ink)
