"""The log, read from the game's events: a line for each play, which opens to its steps."""

import html
from itertools import takewhile

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QMouseEvent, QShowEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QLineEdit, QTextBrowser, QWidget

from ufr_desktop.core.events import Event
from ufr_desktop.core.text import folded
from ufr_desktop.ui.art import colours
from ufr_desktop.ui.chronicle.chroniclers import chronicler_of
from ufr_desktop.ui.chronicle.plays import LoggedPlay
from ufr_desktop.ui.controller import Controller
from ufr_desktop.ui.message import round_name
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import Dialog, describe

_RECENT = 100  # steps; the log beside the board holds between one and two times as many
_INDENT = 13  # pixels
_TONES = {"gain": theme.GREEN, "news": theme.OXBLOOD}
LogLine = tuple[int, str]  # its depth, and its HTML


class LogView(QTextBrowser):
    """The latest steps, or with `steps=None` all of them, up to the position shown."""

    def __init__(self, controller: Controller, steps: int | None = _RECENT) -> None:
        super().__init__(openLinks=False)
        self.setUndoRedoEnabled(False)
        self._controller, self._steps = controller, steps
        self._chronicler = chronicler_of(controller.status.game)
        self._words: list[str] = []
        self._lines: list[LogLine] = []
        self._plays: list[LoggedPlay] = []
        self._opened: set[tuple[int, str, str]] = set()
        self._inks = dict(zip(controller.names, map(colours.colour, controller.colours), strict=True))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if steps is None else Qt.FocusPolicy.ClickFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Log")
        self._following = True  # until someone scrolls back
        self.verticalScrollBar().actionTriggered.connect(self._scrolled)
        self.verticalScrollBar().rangeChanged.connect(self._to_end)
        self.anchorClicked.connect(self._toggle)
        controller.changed.connect(self._refresh)
        controller.log_rewritten.connect(self._refresh)

    def search(self, query: str) -> None:
        """Show only the steps with all these words."""
        self._words, self._following = [folded(word) for word in query.split()], True
        self._catch_up()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A click beside a play's words opens it too."""
        at = event.position().toPoint()
        if (
            self.anchorAt(at)
            or self.textCursor().hasSelection()
            or event.button() is not Qt.MouseButton.LeftButton
        ):
            super().mouseReleaseEvent(event)
        elif link := QTextCursor(self.cursorForPosition(at).block()).charFormat().anchorHref():
            self._toggle(QUrl(link))

    def _refresh(self) -> None:
        if self.isVisible():
            self._catch_up()

    def _toggle(self, link: QUrl) -> None:
        play = self._plays[int(link.path())]
        self._opened ^= {play.key}
        self._following = self._following and play is self._plays[-1]
        at = self.verticalScrollBar().value()
        self._catch_up()
        self.verticalScrollBar().setValue(at)
        self._scrolled()
        self._to_end()

    def _catch_up(self) -> None:
        """Only the lines from the first that differs are written again."""
        step = self._controller.step
        first = max(step // self._steps - 1, 0) * self._steps if self._steps else 0
        self._plays = list(self._chronicler.plays(self._controller.events(first)))
        lines = self._written()
        kept = sum(
            1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(lines, self._lines, strict=False))
        )
        self._lines = lines
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        if kept:
            cursor.setPosition(self.document().findBlockByNumber(kept - 1).position())
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
        cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        for depth, text in lines[kept:]:
            if not cursor.atStart():
                cursor.insertBlock(QTextBlockFormat(), QTextCharFormat())
            cursor.insertHtml(text)
            hanging = QTextBlockFormat()
            hanging.setLeftMargin(_INDENT * depth)
            hanging.setTextIndent(-_INDENT if depth else 0)
            cursor.setBlockFormat(hanging)
        cursor.endEditBlock()
        self._to_end()

    def _written(self) -> list[LogLine]:
        lines: list[LogLine] = []
        round: int | str | None = None
        for number, play in enumerate(self._plays):
            if told := self._found(play) if self._words else self._told(number, play):
                if round != (round := play.events[0].round):
                    lines.append((0, f"<b>{_inked(round_name(round), theme.OXBLOOD)}</b>"))
                lines += told
        return lines

    def _found(self, play: LoggedPlay) -> list[LogLine]:
        found = (
            event
            for event in play.events
            if all(word in folded(event.actor + event.text) for word in self._words)
        )
        return [(1, self._step(event)) for event in found]

    def _told(self, number: int, play: LoggedPlay) -> list[LogLine]:
        deeds, opened = self._chronicler.deeds(play), play.key in self._opened
        if not deeds and len(play.events) == 1:
            return [(1, self._step(play.events[0]))]
        gist = _inked(play.events[0].text)
        if deeds:
            where = self._chronicler.where(play) if len(self._controller.status.sides) > 1 else ""
            words = (f"<b>{_inked(deed, _TONES[tone])}</b>" if tone else _inked(deed) for deed, tone in deeds)
            gist = f"<b>{_inked(play.actor)}</b> <small>{_inked(where, theme.MUTED)}</small>"
            gist += _inked(",").join(f" {deed}" for deed in words)
        head = f"{self._bullet('▼' if opened else '►', play.actor)} {gist}"
        steps = [(2, self._step(event, theme.MUTED)) for event in play.events] if opened else []
        return [(1, f'<a href="{number}" style="text-decoration: none">{head}</a>'), *steps]

    def _step(self, event: Event, ink: str = theme.INK) -> str:
        return f"{self._bullet('●', event.actor)} {_inked(event.text, ink)}"

    def _bullet(self, sign: str, actor: str) -> str:
        return (
            f"<small>{_inked(sign, self._inks[actor].name() if actor in self._inks else theme.FADED)}</small>"
        )

    def _scrolled(self) -> None:
        self._following = self.verticalScrollBar().sliderPosition() >= self.verticalScrollBar().maximum() - 1

    def _to_end(self) -> None:
        if self._following:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())


class WholeLog(Dialog):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__("Log", parent)
        self.log = LogView(controller, steps=None)
        self.search = QLineEdit(placeholderText="A company, city or load", clearButtonEnabled=True)
        self.search.textChanged.connect(self.log.search)
        describe(self.search, "Search the log")
        self.fill(self.search, self.log, size=(680, 700))


def _inked(text: str, ink: str = theme.INK) -> str:
    """Names come from players and strangers' files, so they are escaped."""
    return f'<span style="color: {ink}">{html.escape(" ".join(text.split()))}</span>'
