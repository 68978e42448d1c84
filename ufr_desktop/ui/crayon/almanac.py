"""The almanac: goods, events and demand cards. It is narrow, so that what it lights stays in sight."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QComboBox, QLineEdit, QTabWidget, QWidget

from ufr_desktop.assist.crayon import almanac
from ufr_desktop.assist.crayon.almanac import AlmanacGood, Buyer, CardEntry, CardPlace
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon.cards.board_events import event_cards
from ufr_desktop.crayon.state import Card, Load
from ufr_desktop.ui.art import colours, icons
from ufr_desktop.ui.board.marks import Glow, Mark
from ufr_desktop.ui.crayon.boards.scenery import event_icon
from ufr_desktop.ui.crayon.trip_editor import CrayonController
from ufr_desktop.ui.message import round_name
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import Dialog, ElidedLabel, Label, column, panel, row
from ufr_desktop.ui.widgets.grouped_list import GroupedList, ListCell, Row

Lights = Mapping[Realm, Sequence[Mark]]

_SIZE = (560, 660)
_CATCH_UP_MS = 250  # computer players can move faster than anyone reads
_FILTERS: dict[str, Callable[[CardEntry], bool]] = {
    "All cards": lambda entry: True,
    "Still to come": lambda entry: entry.to_come,
    "In hands": lambda entry: entry.place is CardPlace.HAND,
    "Seen so far": lambda entry: entry.seen,
}
_PLACES = {
    CardPlace.DECK: ListCell("To come"),
    CardPlace.IN_FORCE: ListCell("In force", theme.OXBLOOD),
    CardPlace.DISCARDS: ListCell("Discarded", theme.FADED),
    CardPlace.ASIDE: ListCell("Set aside", theme.FADED),
}


class Almanac(Dialog):
    def __init__(
        self, controller: CrayonController, light: Callable[[Lights], None], parent: QWidget
    ) -> None:
        super().__init__("Almanac", parent.window())
        self._controller, self._light = controller, light
        self._chosen: Callable[[], Lights] = dict  # what is lit while nothing is pointed at
        self._lit = False
        self._first = controller.decision.side if controller.decision else ""
        self.search = QLineEdit(placeholderText="Find a good, city, event or card", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the almanac")
        self.filter = QComboBox()
        self.filter.setAccessibleName("Which cards")
        self.filter.addItems(list(_FILTERS))
        self.goods = GroupedList("Goods", ("Good", "Chips"), wide=[0])
        self.buyers = GroupedList("Demands for the good", ("City", "Pays", "Card", ""), wide=[0])
        self.events = GroupedList("Events", ("Event", "Drawn", ""), wide=[0])
        self.cards = GroupedList("Demand cards", ("Card", "Demands", "", "", ""), wide=[1, 2, 3])
        self.emblem, self.title = Label(), ElidedLabel(role="title")
        self.sources, self.event_text = Label(wrap=True), Label(wrap=True)
        self.tabs = QTabWidget()
        self._lay_out(parent.window())
        self._connect(self.goods, self._good_lights)
        self._connect(self.buyers, self._buyer_lights)
        self._connect(self.cards, self._card_lights)
        self.goods.chosen.connect(self._show_good)
        self.events.chosen.connect(self._show_event)
        self.search.textChanged.connect(self._searched)
        self.filter.currentIndexChanged.connect(self._asked)
        self.tabs.currentChanged.connect(self._asked)
        self._catch_up = QTimer(self, singleShot=True, interval=_CATCH_UP_MS)
        self._catch_up.timeout.connect(self._read)
        controller.changed.connect(self._changed)
        controller.destroyed.connect(self._game_closed)
        self._read()
        self.search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Find):
            self.search.setFocus()
            self.search.selectAll()
        elif self.search.hasFocus() and event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            (self.goods, self.events, self.cards)[self.tabs.currentIndex()].enter()
        else:
            super().keyPressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._shine({})

    def _lay_out(self, window: QWidget) -> None:
        name = row(self.emblem, self.title, spacing=8)
        name.setStretch(1, 1)
        goods = row(self.goods, column(name, self.sources, self.buyers, spacing=4), spacing=10)
        goods.setStretch(0, 4)
        goods.setStretch(1, 7)
        for page in (goods, column(self.events, self.event_text), column(self.cards)):
            page.setContentsMargins(0, 8, 0, 0)
            self.tabs.addTab(panel(page), "")
        self.event_text.setMinimumHeight(self.fontMetrics().lineSpacing() * 4)
        self.event_text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.fill(row(self.search, self.filter), self.tabs, size=_SIZE, stretch=self.tabs)
        spare = window.size() - self.size()
        self.move(window.mapToGlobal(QPoint(max(0, spare.width() - 8), max(0, spare.height() // 2))))

    # Following the game and the search

    def _changed(self) -> None:
        if not self._catch_up.isActive():
            self._catch_up.start()

    def _game_closed(self) -> None:
        self._lit = False  # the boards have gone
        self.close()

    def _read(self) -> None:
        self._view = view = self._controller.view
        self._decks = almanac.decks(view, (event for _, event in self._controller.events()), self._first)
        loads = [Load(good, realm) for realm in self._decks for good in sorted(view.boards[realm].goods)]
        self._goods = {load: almanac.good(view, self._decks, load) for load in loads}
        self._list()

    def _searched(self) -> None:
        self.goods.choose(None)  # so that the best match is shown
        self._asked()

    def _asked(self) -> None:
        self._chosen = dict
        self._shine({})
        self._list()

    def _list(self) -> None:
        pages = (
            ("&Goods", self.goods, self._good_rows()),
            ("&Events", self.events, self._event_rows()),
            ("&Demand cards", self.cards, self._card_rows()),
        )
        for index, (title, shown, groups) in enumerate(pages):
            found = sum(map(len, groups.values()))
            self.tabs.setTabText(index, f"{title} ({found})" if self.search.text().strip() else title)
            if index == self.tabs.currentIndex():
                shown.show_groups(groups)
        for shown in (self.goods, self.events):
            if shown.current is None and shown.keys:
                shown.choose(shown.keys[0])
        self._show_good()
        self._show_event()

    def _matches(self, *texts: str) -> bool:
        return almanac.matches(self.search.text(), *texts)

    def _wanted(self, entry: CardEntry) -> bool:
        return _FILTERS[self.filter.currentText()](entry)

    def _buyers(self, good: AlmanacGood) -> list[Buyer]:
        return [buyer for buyers in good.buyers.values() for buyer in buyers if self._wanted(buyer.card)]

    # Goods

    def _good_rows(self) -> dict[str, list[Row]]:
        """Goods of that name come before those that a city of that name supplies or demands."""
        groups: dict[str, list[Row]] = {realm.label: [] for realm in self._decks}
        for load, good in sorted(self._goods.items(), key=lambda pair: not self._matches(pair[0].good)):
            names = {load.good, *(city.name for city in good.sources)}
            names |= {name for buyer in self._buyers(good) for name in (buyer.load, buyer.city.name)}
            if self._matches(*names):
                name = ListCell(load.good, icon=good.symbol, icon_ink=icons.good_colour(good.symbol))
                ink = theme.MUTED if good.chips_left else theme.OXBLOOD
                chips = ListCell(f"{good.chips_left} of {good.chips}", ink, figure=True)
                groups[load.home.label].append(Row(load, (name, chips)))
        return groups

    def _show_good(self) -> None:
        load = self.goods.current
        self.emblem.setVisible(load is not None)
        if not isinstance(load, Load):
            self.title.setText("No such good")
            self.sources.setText("No good, source or buyer has that name.")
            self.buyers.show_groups({})
            return
        good = self._goods[load]
        self.emblem.setPixmap(icons.pixmap(good.symbol, 36, icons.good_colour(good.symbol)))
        self.title.setText(load.good)
        sources = listed(city.name for city in good.sources) or "no city"
        self.sources.setText(f"From {sources}.\n{good.chips_left} of {counted(good.chips, 'chip')} left.")
        groups = {}
        for realm, buyers in good.buyers.items():
            rows = [self._buyer_row(load, buyer) for buyer in buyers if self._wanted(buyer.card)]
            groups[_market(load, realm, buyers)] = rows
        self.buyers.show_groups(groups)

    def _buyer_row(self, load: Load, buyer: Buyer) -> Row:
        entry, ink = buyer.card, _ink(buyer.card)
        pays = ListCell(entry.realm.money(buyer.pays), ink, figure=True)
        cells = (
            ListCell(buyer.city.name, ink),
            pays,
            ListCell(str(entry.card), ink, figure=True),
            self._place(entry),
        )
        return Row((load, entry.realm, entry.card, buyer.city.name), cells, self._card_words(entry))

    # Cards

    def _event_rows(self) -> dict[str, list[Row]]:
        groups = {}
        for realm, deck in self._decks.items():
            entries, rows = [entry for card, entry in deck.items() if card < 0], []
            for entry in filter(self._wanted, entries):
                card, ink = event_cards(self._view.boards[realm])[-entry.card], _ink(entry)
                if self._matches(card.title, card.text, str(card.number)):
                    title = ListCell(f"{card.title}\n{card.text}", ink, event_icon(card), ink)
                    drawn = ListCell(round_name(entry.drawn[-1]) if entry.drawn else "", ink)
                    rows.append(Row((realm, entry.card), (title, drawn, self._place(entry)), card.text))
            groups[_to_come(realm, entries, "event")] = rows
        return groups

    def _show_event(self) -> None:
        key = self.events.current
        if not isinstance(key, tuple):
            self.event_text.setText(
                "" if self._view.options.events else "This game is played without events."
            )
            return
        realm, number = key
        card, drawn = event_cards(self._view.boards[realm])[-number], _drawn(self._decks[realm][number])
        self.event_text.setText(f"{card.title}, card {card.number}. {card.text}\n{drawn}")

    def _card_rows(self) -> dict[str, list[Row]]:
        groups = {}
        for realm, deck in self._decks.items():
            board, entries, rows = self._view.boards[realm], [deck[card] for card in deck if card > 0], []
            for entry in filter(self._wanted, entries):
                demands, ink, place = board.cards[entry.card], _ink(entry), self._place(entry)
                named = any(self._matches(demand.load, demand.city) for demand in demands)
                if named or self.search.text().strip() == str(entry.card):
                    cells = [ListCell(str(entry.card), theme.MUTED, figure=True)]
                    for demand in demands:
                        symbol = board.goods[demand.load].symbol
                        text = f"{demand.load} {demand.payoff}\n{demand.city}"
                        cells.append(ListCell(text, ink, symbol, icons.good_colour(symbol)))
                    rows.append(Row((realm, entry.card), (*cells, place), self._card_words(entry)))
            groups[_to_come(realm, entries, "demand card")] = rows
        return groups

    def _place(self, entry: CardEntry) -> ListCell:
        if entry.holder is None:
            return _PLACES[entry.place]
        name = self.fontMetrics().elidedText(self._view.name(entry.holder), Qt.TextElideMode.ElideRight, 80)
        colour = colours.colour(self._controller.colours[entry.holder])
        return ListCell(name, icon="card", icon_ink=colour.name())

    def _card_words(self, entry: CardEntry) -> str:
        money, demands = entry.realm.money, self._view.boards[entry.realm].cards[entry.card]
        lines = [f"{demand.load} to {demand.city}: {money(demand.payoff)}" for demand in demands]
        held = "" if entry.holder is None else f", held by {self._view.name(entry.holder)}"
        return "\n".join([f"Card {entry.card}{held}", *lines, _drawn(entry)])

    # Lights

    def _connect(self, rows: GroupedList, lights: Callable[..., Lights]) -> None:
        def point(key: object) -> None:
            self._shine(self._chosen() if key is None else lights(key))

        def choose(key: object) -> None:
            self._chosen = lambda: lights(key)
            point(key)

        rows.pointed.connect(point)
        rows.chosen.connect(choose)

    def _shine(self, lights: Lights) -> None:
        if lights or self._lit:
            self._light(lights)
        self._lit = bool(lights)

    def _good_lights(self, load: Load) -> Lights:
        good = self._goods[load]
        return _lights(good, self._buyers(good))

    def _buyer_lights(self, key: tuple[Load, Realm, Card, str]) -> Lights:
        load, realm, card, city = key
        good = self._goods[load]
        buyers = [buyer for buyer in good.buyers[realm] if (buyer.card.card, buyer.city.name) == (card, city)]
        return _lights(good, buyers)

    def _card_lights(self, key: tuple[Realm, Card]) -> Lights:
        realm, card = key
        board, lit = self._view.boards[realm], []
        for demand in board.cards[card]:
            lit += _sources(self._goods[Load(demand.load, realm)])
            words = f"{demand.load} {realm.money(demand.payoff)}"
            lit.append(Glow(board.cities[demand.city].centre, words, theme.OXBLOOD, "coins"))
        return {realm: lit}


def _sources(good: AlmanacGood) -> list[Mark]:
    return [Glow(city.centre, city.name, theme.GREEN, good.symbol) for city in good.sources]


def _lights(good: AlmanacGood, buyers: Iterable[Buyer]) -> Lights:
    """Its sources, and each city that demands it with its best price."""
    lights: dict[Realm, list[Mark]] = {good.load.home: _sources(good)}
    for buyer in almanac.best_in_each_city(buyers):
        realm = buyer.card.realm
        lights.setdefault(realm, []).append(Glow(buyer.city.centre, realm.money(buyer.pays), theme.OXBLOOD))
    return lights


def _market(load: Load, realm: Realm, buyers: Sequence[Buyer]) -> str:
    if not buyers:
        return f"{realm.label} never wants it"
    if realm is load.home:
        return f"Wanted in {realm.label}"
    called = "" if buyers[0].load == load.good else f" as {buyers[0].load}"
    return f"In {realm.label}{called}, paid double"


def _to_come(realm: Realm, entries: Sequence[CardEntry], noun: str) -> str:
    return (
        f"{realm.label}: {sum(entry.to_come for entry in entries)} of {counted(len(entries), noun)} to come"
    )


def _ink(entry: CardEntry) -> str:
    return theme.FADED if entry.place in (CardPlace.DISCARDS, CardPlace.ASIDE) else theme.INK


def _drawn(entry: CardEntry) -> str:
    return (
        f"Drawn in {listed(round_name(round).lower() for round in entry.drawn)}."
        if entry.drawn
        else "Not drawn yet."
    )
