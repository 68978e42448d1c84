"""Whose turn and which phase it is, what has happened to that company since, and the events in force."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy

from ufr_desktop.core.events import Event
from ufr_desktop.core.text import listed
from ufr_desktop.crayon.cards.board_events import event_cards
from ufr_desktop.crayon.events import (
    EventCardDrawn,
    FeePaid,
    LoadLost,
    Qualified,
    SpellLost,
    Taxed,
    TrackLost,
    TrainSentBack,
    TurnBegan,
    TurnLost,
    TurnSkipped,
)
from ufr_desktop.crayon.ship_events import (
    LandfallMade,
    OpenSeaRolled,
    ShipDelayed,
    ShipForfeited,
    ShipHit,
    ShipLanded,
    ShipSheltered,
    ShipWaited,
)
from ufr_desktop.crayon.state import TaskKind
from ufr_desktop.crayon.view import View
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.art import colours, fonts, icons
from ufr_desktop.ui.crayon.boards.scenery import event_icon
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import ElidedLabel, Label, clear, describe, row, set_role

_SHIP_PHASE = (TaskKind.SAIL, TaskKind.DESTINATION, TaskKind.CORNER, TaskKind.WAITING)
# What happens in a company's own turn with nobody at the controls, and what others' turns can do to it.
_UNASKED = (TurnSkipped, ShipDelayed, OpenSeaRolled, ShipLanded, ShipWaited, ShipForfeited, LandfallMade)
_NEWS = (*_UNASKED, TurnLost, LoadLost, SpellLost, TrackLost, Taxed, TrainSentBack, ShipSheltered, ShipHit)
_LEAST_TURN = 220  # pixels
_LOOK_BACK = 200  # steps; a few rounds of six companies


def phase_words(view: View) -> str:
    task, play = view.task, view.table.play
    if view.table.round == 0:
        return "set-up"
    if task.kind in _SHIP_PHASE:
        return "ship phase"
    if play is None or play.company != task.company:
        return task.realm.label
    return f"{task.realm.label}, {'lost turn' if play.lost else play.phase + ' phase'}"


def recap(events: list[Event], name: str) -> list[str]:
    """What has befallen a company since its last turn began, the latest last, and then who paid it."""
    starts = [
        index for index, event in enumerate(events) if isinstance(event, TurnBegan) and event.actor == name
    ]
    turns = [event for event in events if isinstance(event, TurnBegan)]
    if turns and turns[-1].actor != name:  # its next turn is yet to begin
        starts.append(len(events))
    # A turn that was sat out showed nothing, so its news is still news.
    played = [
        start
        for start, end in pairwise(starts)
        if not any(isinstance(event, TurnSkipped) and event.actor == name for event in events[start:end])
    ]
    news, watching = [], False
    payers: dict[str, None] = {}
    for event in events[played[-1] if played else 0 :]:
        if isinstance(event, TurnBegan):
            watching = event.actor == name
        elif watching and not isinstance(event, _UNASKED):
            continue
        elif isinstance(event, EventCardDrawn):
            news.append(f"{event.actor} drew {event.title}.")
        elif (isinstance(event, _NEWS) and event.actor == name) or isinstance(event, Qualified):
            news.append(event.text)
        elif isinstance(event, FeePaid) and event.to == name:
            payers[event.actor] = None
    if payers:
        news.append(f"{listed(payers)} paid {name} {'a fee' if len(payers) == 1 else 'fees'}.")
    return news


class NewsLabel(ElidedLabel):
    """News that is too long for one line takes two, in small print."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.fontMetrics().horizontalAdvance(self.text()) <= self.width():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            painter.setFont(fonts.text(13))
            metrics, words, half = painter.fontMetrics(), self.text().split(), self.height() // 2
            count = len(words)
            while count > 1 and metrics.horizontalAdvance(" ".join(words[:count])) > self.width():
                count -= 1
            top = 0 if words[count:] else half // 2
            for line, part in enumerate((words[:count], words[count:])):
                text = metrics.elidedText(" ".join(part), Qt.TextElideMode.ElideRight, self.width())
                painter.drawText(0, top + (line + 1) * half - 3, text)


class CrayonBanner(QFrame):
    def __init__(self, sides: list[RealmSide]) -> None:
        super().__init__()
        self._controller, self._realms = sides[0].controller, [side.realm for side in sides]
        self._shown: object = None
        self.swatch, self.turn, self.news = QLabel(), NewsLabel(), NewsLabel(role="muted")
        self.turn.setFont(fonts.serif(19, bold=True))
        self.turn.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.turn.setMinimumWidth(_LEAST_TURN)
        self._events = row(spacing=10)
        self._in_force: object = None
        self.tools = row(spacing=2)
        layout = row(self.swatch, self.turn, self.news, self._events, self.tools, spacing=10)
        layout.setContentsMargins(10, 2, 6, 4)
        layout.setStretchFactor(self.news, 1)
        self.setLayout(layout)
        set_role(self, "bar")

    def show_side(self, side: RealmSide) -> None:
        """The news is that of the company whose desk it is."""
        controller, view = self._controller, side.view
        table, desk = view.table, view.name(side.company)
        shown = (side.realm, desk, controller.step, controller.status.number, controller.status.seats)
        if shown == self._shown:
            return
        self._shown = shown
        company = table.winner if table.finished else view.me
        self.swatch.setVisible(company is not None)
        if company is not None:
            self.swatch.setPixmap(colours.swatch_pixmap(table.companies[company].colour, 20))
        news: list[str] = []
        if table.finished:
            self.turn.setText(
                f"Round {table.round} · " + ("no winner" if company is None else f"{view.name(company)} wins")
            )
        else:
            asked = [decision for decision in controller.decisions if decision.side in self._realms]
            people = (
                controller.person(*SeatId.deciding(decision)) for decision in asked or controller.decisions
            )
            name, person = view.name(view.me), listed(dict.fromkeys(people))
            phase = phase_words(view) if len(asked) < 2 else "both realms"
            who = name if person == name else f"{name} ({person})"
            self.turn.setText((f"Round {table.round} · " if table.round else "") + f"{who} · {phase}")
            news = recap(
                [event for _, event in controller.events(max(controller.step - _LOOK_BACK, 0))], desk
            )
        self.news.setText((f"Since {desk}'s last turn: " if news else "") + "  ".join(news))
        describe(self.news, self.news.text(), "\n".join(news))
        self._show_events(view)

    def _show_events(self, view: View) -> None:
        in_force = [(realm, event) for realm in self._realms for event in view.table.lands[realm].events]
        if in_force == self._in_force:
            return
        self._in_force = in_force
        clear(self._events)
        for realm, event in in_force:
            card = event_cards(view.boards[realm])[event.number]
            emblem, title = QLabel(), Label(card.title.split()[0] if len(in_force) > 2 else card.title)
            emblem.setPixmap(icons.pixmap(event_icon(card), 18, theme.BRASS))
            ends = f"It ends with {view.name(event.drawer)}'s turn there in round {event.until}."
            for widget in (emblem, title):
                describe(widget, card.title, f"{realm.label}: {card.text}\n{ends}")
            self._events.addLayout(row(emblem, title, spacing=3))
