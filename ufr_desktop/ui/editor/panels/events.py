"""The board's events: the list, and the kind, title and places of the one that is chosen."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QTabWidget, QWidget

from ufr_desktop.boards.event_kinds import KINDS, MOST_RADIUS, BoardEvent, EventKind, kinds_of
from ufr_desktop.core.text import counted
from ufr_desktop.crayon.cards.board_events import card_for
from ufr_desktop.crayon.cards.event_cards import EventCard
from ufr_desktop.mapmaking.editing import event_edits, ground_edits
from ufr_desktop.mapmaking.editing.review import Subject
from ufr_desktop.mapmaking.event_dealing import events_due
from ufr_desktop.ui.art import icons
from ufr_desktop.ui.editor.controls import NameBox, NumberBox, TickList, tick_box
from ufr_desktop.ui.editor.workbench import Workbench
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import Label, button, column, describe, panel, row, tip

_LISTS = {"cities": "Cities", "seas": "Coasts", "regions": "Regions", "rivers": "Rivers"}


class EventsPanel(QWidget):
    shown = Signal()  # `card` has changed

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self._events: tuple[BoardEvent, ...] = ()
        self._kinds: list[EventKind] = []
        self.summary = Label(role="muted", wrap=True)
        self.list = QListWidget()
        describe(self.list, "Events")
        self.list.currentRowChanged.connect(self._show_event)
        self.text = Label(wrap=True)
        self.title = NameBox(
            "The event's title", lambda title: self._change(lambda now: replace(now, title=title))
        )
        self.kind = QComboBox()
        describe(self.kind, "What it does")
        self.kind.activated.connect(
            lambda place: self._change(partial(event_edits.of_kind, kind=self._kinds[place]))
        )
        self.radius = NumberBox(
            "How far it reaches",
            range(1, MOST_RADIUS + 1),
            lambda far: self._change(lambda now: replace(now, radius=far)),
        )
        self.underground = tick_box(
            "In the Underground", lambda on: self._change(lambda now: replace(now, underground=on))
        )
        self.places = {
            field: TickList(name, partial(self._set_places, field)) for field, name in _LISTS.items()
        }
        self._tabs = QTabWidget()
        self._tabs.setMinimumHeight(110)
        for field, name in _LISTS.items():
            self._tabs.addTab(self.places[field], name)
        self._reach = panel(row(Label("Within"), self.radius, self.underground, None))
        self._details = panel(
            column(row(self.title, self.kind), self.text, self._tabs, self._reach, spacing=4)
        )
        self.dealer = button(
            "Deal afresh", self._deal, tip="On this board's own places, in proportion to its deck"
        )
        buttons = row(button("Add", self._add), button("Delete", self._delete), None, self.dealer)
        self.setLayout(column(self.summary, buttons, self.list, self._details, spacing=4, margin=8))
        for signal in (bench.edited, bench.built, bench.reviewed):
            signal.connect(self._refresh)

    def showEvent(self, event: object) -> None:
        self._refresh()

    @property
    def event_now(self) -> BoardEvent | None:
        return (
            self._events[self.list.currentRow()] if 0 <= self.list.currentRow() < len(self._events) else None
        )

    @property
    def card(self) -> EventCard | None:
        return self._card(self.event_now) if self.event_now else None

    def _card(self, event: BoardEvent) -> EventCard:
        design = self._bench.design
        return card_for(event, 0, design.realm, [link.cities for link in design.links if link.rainbow])

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        design, review = self._bench.design, self._bench.review
        self._events = event_edits.events_of(design, self._bench.board)
        count, due = counted(len(self._events), "event"), events_due(design.realm, len(design.cards))
        if design.events is None:
            self.summary.setText(f"The {len(self._events)} printed events of {design.realm.label}.")
        elif design.events_follow:
            self.summary.setText(f"{count}. They follow the map and the deck until you change one.")
        else:
            self.summary.setText(f"{count}; {due} would be usual for this deck.")
        self.dealer.setEnabled(not design.events_follow)
        missing = {
            found.number for found in (review.findings if review else ()) if found.subject is Subject.EVENTS
        }
        with QSignalBlocker(self.list):
            current, scrolled = self.list.currentRow(), self.list.verticalScrollBar().value()
            self.list.clear()
            for place, card in enumerate(map(self._card, self._events)):
                icon = (
                    icons.icon("warning", theme.OXBLOOD)
                    if place in missing
                    else icons.icon(card.icon, theme.INK)
                )
                QListWidgetItem(icon, card.title, self.list).setToolTip(tip(card.text))
            self.list.setCurrentRow(min(max(current, 0), len(self._events) - 1))
            self.list.verticalScrollBar().setValue(scrolled)
        if self._kinds != (kinds := kinds_of(design.realm)):
            self._kinds = kinds
            self.kind.clear()
            self.kind.addItems([kind.capitalize() for kind in kinds])
        self._show_event()

    def _show_event(self) -> None:
        event, design = self.event_now, self._bench.design
        self._details.setVisible(event is not None)
        if event and event.kind in self._kinds:
            takes = KINDS[event.kind].places
            self.title.show_name(event.title)
            self.kind.setCurrentIndex(self._kinds.index(event.kind))
            self.text.setText(self._card(event).text)
            seas = ground_edits.sea_names(design).union(*(post.seas for post in self._bench.board.posts))
            known = {
                "cities": design.cities,
                "seas": seas,
                "regions": design.regions.values(),
                "rivers": design.rivers,
            }
            for place, (field, names) in enumerate(self.places.items()):
                self._tabs.setTabVisible(place, field in takes)
                names.show_names(known[field], getattr(event, field))
            named = [field for field in self.places if getattr(event, field)] or [
                field for field in self.places if field in takes
            ]
            if (
                named
                and self._tabs.currentWidget() not in [self.places[field] for field in named]
                and not self._tabs.underMouse()
            ):
                self._tabs.setCurrentWidget(self.places[named[0]])
            self._tabs.setVisible(bool(takes))
            self._reach.setVisible("cities" in takes)
            self.radius.setEnabled(bool(event.cities or event.seas))
            self.radius.show_number(event.radius or 3)
            self.underground.setVisible(
                "underground" in takes and (design.inset is not None or event.underground)
            )
            self.underground.setChecked(event.underground)
        self.shown.emit()

    def _set(self, name: str, events: Sequence[BoardEvent]) -> bool:
        return self._bench.edit(name, lambda design: event_edits.set_events(design, events))

    def _change(self, change: Callable[[BoardEvent], BoardEvent]) -> None:
        if event := self.event_now:
            place = self.list.currentRow()
            self._set(
                f"Change {event.title}", [*self._events[:place], change(event), *self._events[place + 1 :]]
            )

    def _set_places(self, field: str, names: tuple[str, ...]) -> None:
        self._change(lambda now: replace(now, **{field: names}))

    def _add(self) -> None:
        if self._set(
            "Add an event", [*self._events, BoardEvent(EventKind.ATTACK, KINDS[EventKind.ATTACK].title)]
        ):
            self.list.setCurrentRow(len(self._events) - 1)

    def _delete(self) -> None:
        if event := self.event_now:
            place = self.list.currentRow()
            self._set(f"Delete {event.title}", self._events[:place] + self._events[place + 1 :])

    def _deal(self) -> None:
        self._bench.edit("Deal events", event_edits.follow_the_map)
