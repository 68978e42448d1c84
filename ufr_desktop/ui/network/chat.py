"""Talk at the table: a slim strip under the game, and a window with all that has been said."""

from collections.abc import Callable
from datetime import datetime

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QColor, QFont, QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QPlainTextEdit, QWidget

from ufr_desktop.core.text import counted
from ufr_desktop.network import limits
from ufr_desktop.network.lobby import ChatLine
from ufr_desktop.ui.art import colours, icons
from ufr_desktop.ui.network import seat_words
from ufr_desktop.ui.network.pointing import PointingClicks
from ufr_desktop.ui.network.shared_game import SharedGame
from ufr_desktop.ui.screens.game_screen import Spot
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import Dialog, ElidedLabel, button, describe, row, set_role, tip, tool


def speaker_of(line: ChatLine) -> str:
    """Only the table's own word has no speaker. The host marks a spectator's name."""
    if not line.name:
        return ""
    whom = " (to partner)" if line.partner else ""
    return f"{line.name}{whom}: "


class _Words(QLineEdit):
    left = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)
        event.accept()  # no key of a sentence goes on to the game


class SayBox(QWidget):
    def __init__(self, table: SharedGame, side: str) -> None:
        super().__init__()
        self._table, self._side = table, side
        self.to = QComboBox()
        self.to.addItems(["To the table", "To my partner"])
        self.to.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.words = _Words(maxLength=limits.CHAT_LETTERS)
        self.words.setProperty("keeps_keys", True)
        self.words.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        describe(self.to, "Who hears it")
        describe(self.words, "Chat")
        self.setLayout(row(self.to, self.words, spacing=4))
        self.setFocusProxy(self.words)
        self.words.returnPressed.connect(self._say)
        self.to.activated.connect(lambda: self.words.setFocus())
        table.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        """Words meant for a partner who has left are not handed to the table."""
        private = self.to.currentIndex() == 1
        self.to.setVisible(bool(self._table.partner(self._side)) or private)
        self.words.setPlaceholderText("Say something (F2)" if self._table.linked else "Not connected")

    def _say(self) -> None:
        if self._table.linked and self.words.text().strip():
            private = self.to.currentIndex() == 1
            self._table.gathering.say(self._table.speaker(self._side), self.words.text(), private)
            self.words.clear()


class ChatStrip(QFrame):
    def __init__(
        self,
        table: SharedGame,
        side: str,
        content: QWidget,
        show_lobby: Callable[[], object],
        show_chat: Callable[[], object],
    ) -> None:
        """`content` is the game's widget in this window."""
        super().__init__()
        self._table, self._side, self._show_chat = table, side, show_chat
        self._spot: Spot | None = None
        self._unread = 0  # lines that the latest has pushed out of sight
        set_role(self, "bar")
        self.people = tool(self._action("", "people", "The seats and who holds them", show_lobby), text=True)
        self.earlier = tool(self._action("Chat", "log", "All that has been said", self._read), text=True)
        self.latest = ElidedLabel()
        self.show_spot = button("Show me", self._show_spot, "quiet")
        self.say = SayBox(table, side)
        self.say.setMaximumWidth(480)
        self.say.words.left.connect(content.setFocus)
        self._clicks = PointingClicks(table.screen, content, lambda: bool(table.partner(side)))
        self._clicks.pointed.connect(self._point)
        about = "Click a milepost for your partner to see. So does Alt+click"
        pointing = self._action("Point", "pointer", about, lambda: self._clicks.arm(not self._clicks.armed))
        pointing.setCheckable(True)
        self.point = tool(pointing, text=True)
        self._clicks.disarmed.connect(self._disarmed)
        layout = row(self.people, self.earlier, self.latest, self.show_spot, self.say, self.point)
        layout.setContentsMargins(6, 2, 6, 2)
        layout.setStretchFactor(self.latest, 3)
        layout.setStretchFactor(self.say, 2)
        self.setLayout(layout)
        self.show_spot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.show_spot.setStyleSheet("padding: 0 8px;")
        self.show_spot.hide()
        for line in table.gathering.chat[-1:]:
            self._show(speaker_of(line) + line.text)
        table.changed.connect(self._refresh)
        table.said.connect(self._heard)
        table.pointed.connect(self._pointed)
        self._refresh()

    def _action(self, text: str, icon: str, about: str, run: Callable[[], object]) -> QAction:
        action = QAction(icons.icon(icon, theme.CREAM), text, self)
        action.setToolTip(tip(about))
        action.triggered.connect(lambda: run())
        return action

    def _refresh(self) -> None:
        lobby = self._table.lobby
        holders = [place[0].holder for place in seat_words.places(lobby)]
        counts = {
            "here": holders.count("host") + holders.count("guest"),
            "away": holders.count("away"),
            "open": holders.count("open"),
            "watching": len(lobby.spectators),
        }
        words = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
        self.people.defaultAction().setText(f"Table: {words}" if words and self._table.linked else "Table")
        self.people.setAccessibleName(self.people.text())
        self.point.setVisible(bool(self._table.partner(self._side)))

    def _heard(self, line: ChatLine) -> None:
        mine = line.seat in self._table.gathering.held
        self._count(0 if mine else self._unread + 1)
        self._show(speaker_of(line) + line.text)

    def _count(self, unread: int) -> None:
        self._unread = unread
        self.earlier.defaultAction().setText(f"Chat: {counted(unread, 'new line')}" if unread > 1 else "Chat")

    def _read(self) -> None:
        self._count(0)
        self._show_chat()

    def _show(self, text: str, spot: Spot | None = None) -> None:
        self._spot = spot
        self.latest.setText(text)
        self.latest.setToolTip(tip(text))
        self.show_spot.setVisible(spot is not None)

    def _point(self, spot: Spot) -> None:
        self._table.point(self._side, spot)
        self._show(f"You point at {spot.name} for {self._table.partner(self._side)}.")

    def _disarmed(self) -> None:
        self.point.defaultAction().setChecked(False)

    def _pointed(self, who: str, spot: Spot) -> None:
        self._show(f"{who} points at {spot.name}.", spot)

    def _show_spot(self) -> None:
        speaker = self._table.speaker(self._side)
        if self._spot is not None and speaker is not None:
            self._table.screen.show_spot(self._spot)
            self._table.light(speaker, self._spot)


class ChatDialog(Dialog):
    def __init__(self, table: SharedGame, side: str, parent: QWidget) -> None:
        super().__init__("Chat", parent)
        self._table = table
        self.lines = QPlainTextEdit(readOnly=True, undoRedoEnabled=False)
        self.lines.setMaximumBlockCount(limits.CHAT_LINES)
        self.lines.setAccessibleName("What has been said")
        self.say = SayBox(table, side)
        self.say.words.left.connect(self.close)
        self.fill(self.lines, self.say, size=(480, 440), stretch=self.lines)
        for line in table.gathering.chat:
            self._write(line)
        self.lines.moveCursor(QTextCursor.MoveOperation.End)
        table.said.connect(self._write)
        self.say.setFocus()

    def _write(self, line: ChatLine) -> None:
        bar = self.lines.verticalScrollBar()
        following = bar.value() >= bar.maximum() - 1
        cursor = QTextCursor(self.lines.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        if not cursor.atStart():
            cursor.insertBlock()
        said = datetime.fromtimestamp(line.time)
        day = "" if said.date() == datetime.now().date() else f"{said.day} {said:%b} "
        ink = seat_words.colour_of(line.seat, self._table.lobby) if line.seat else theme.MUTED
        cursor.insertText(f"{day}{said:%H:%M}  ", _format(QColor(theme.MUTED)))
        cursor.insertText("● " if line.seat else "", _format(colours.colour(ink)))
        cursor.insertText(speaker_of(line), _format(QColor(theme.INK), bold=True))
        cursor.insertText(line.text, _format(QColor(theme.INK if line.name else theme.MUTED)))
        if following:
            bar.setValue(bar.maximum())


def _format(ink: QColor, bold: bool = False) -> QTextCharFormat:
    made = QTextCharFormat()
    made.setForeground(ink)
    made.setFontWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    return made
