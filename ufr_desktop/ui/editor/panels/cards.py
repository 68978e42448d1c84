"""The demand deck: dealing it, editing it, and pasting it from a spreadsheet."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QHeaderView, QMenu, QPushButton, QTableView, QWidget

from ufr_desktop.boards.packs.deck import Cards
from ufr_desktop.boards.packs.pack import Pack
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.text import counted
from ufr_desktop.mapmaking.checking import FEWEST_CARDS
from ufr_desktop.mapmaking.dealing import RECIPES
from ufr_desktop.mapmaking.deck_import import DECK_SUFFIXES, read_deck_file
from ufr_desktop.mapmaking.editing import card_edits
from ufr_desktop.mapmaking.editing.review import dealt_deck
from ufr_desktop.ui.editor.controls import NumberBox, ask_file
from ufr_desktop.ui.editor.panels import card_table
from ufr_desktop.ui.editor.workbench import Workbench
from ufr_desktop.ui.message import Message
from ufr_desktop.ui.widgets.basic import Label, busy, button, column, describe, row

_CARDS_A_CITY = 2.2  # as on the printed boards
_TOO_FEW = "A card needs three goods that track can carry to three cities. Add cities and goods first."


class CardsPanel(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self._deals = 0
        self._count_chosen = False
        self.model = card_table.CardTable(bench)
        self.table = table = QTableView()
        table.setModel(self.model)
        table.setItemDelegate(card_table.DemandEditors(bench, table))
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 5)
        table.setWordWrap(False)
        describe(table, "Demand cards")
        for place, sample in (
            (card_table.CARD, "9999999"),
            (card_table.PAYOFF, "Pays"),
            (card_table.SUGGESTED, "Suggested"),
        ):
            table.setColumnWidth(place, table.fontMetrics().horizontalAdvance(sample) + 12)
        for place in (card_table.LOAD, card_table.CITY):
            table.horizontalHeader().setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
        self.count = NumberBox("How many cards to deal", range(FEWEST_CARDS, 1001), self._chose_count)
        self.dealer = button("Deal a deck", self.deal, "primary", "A new deck, priced by what track costs")
        self.summary = Label(role="muted")
        more = QPushButton("More")
        more.setMenu(self._menu())
        paste = button("Paste", self.paste, tip="Cells copied from a spreadsheet: card, good, city, payoff")
        top = row(self.dealer, Label("of"), self.count, Label("cards"), None, self.summary)
        self.setLayout(column(top, table, row(button("Add a card", self.add), paste, more, None), margin=8))
        bench.edited.connect(self._refresh)
        bench.checker.failed.connect(lambda: self._dealing(False))
        self._refresh()

    def _menu(self) -> QMenu:
        menu = QMenu(self)
        for text, key, run in (
            ("Copy", "Ctrl+C", self.copy),
            ("Paste", "Ctrl+V", self.paste),
            ("Delete the Selected Cards", "Del", self.delete),
            ("Pay the Selected What Is Suggested", "", self.reprice),
            ("Read a Spreadsheet File…", "", self._ask_file),
        ):
            action = QAction(text, self.table, shortcut=QKeySequence(key))
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(run)
            self.table.addAction(action)
            menu.addAction(action)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        return menu

    def _chose_count(self, count: int) -> None:
        self._count_chosen = True

    def _refresh(self) -> None:
        design = self._bench.design
        self.summary.setText(f"Now {len(design.cards)}")
        if not self._count_chosen:
            usual = min(round(_CARDS_A_CITY * len(design.cities)), RECIPES[design.realm].cards)
            self.count.show_number(max(len(design.cards) or usual, 24))

    def show_card(self, number: int) -> None:
        rows = [place for place, ((card, _), _) in enumerate(self.model.rows) if card == number]
        if rows:
            broken = next((place for place in rows if self.model.fault(self.model.rows[place][1])), rows[0])
            self.table.setCurrentIndex(self.model.index(broken, card_table.LOAD))
            self.table.scrollTo(self.table.currentIndex(), QTableView.ScrollHint.PositionAtCenter)

    def _selected_rows(self) -> list[int]:
        return sorted({index.row() for index in self.table.selectionModel().selectedIndexes()})

    def deal(self) -> None:
        def ask(pack: Pack) -> None:
            self._deals += 1
            self._bench.checker.ask(
                partial(dealt_deck, pack.files, self.count.value(), self._deals), self._dealt
            )

        self.count.interpretText()
        self._dealing(True)
        self._bench.with_pack(ask)

    def _dealing(self, dealing: bool) -> None:
        self.dealer.setEnabled(not dealing)
        self.dealer.setText("Dealing…" if dealing else "Deal a deck")

    def _dealt(self, cards: Cards | None) -> None:
        self._dealing(False)
        if cards is None:
            self._bench.said.emit(Message(_TOO_FEW, grave=True))
        else:
            self._bench.edit("Deal a deck", lambda design: card_edits.set_cards(design, cards))
        self._bench.with_pack(lambda _: None)  # a check may have waited for the dealer

    def add(self) -> None:
        def add(_: Pack | None = None) -> None:
            fair = self._bench.review.fair if self._bench.review else {}
            if self._bench.edit("Add a card", lambda design: card_edits.add_card(design, fair)):
                self.show_card(max(self._bench.design.cards))

        if self._bench.review and self._bench.review.fair:
            add()
        else:
            self._bench.with_pack(add)

    def delete(self) -> None:
        numbers = {self.model.rows[place][0][0] for place in self._selected_rows()}
        self._bench.edit(
            f"Delete {counted(len(numbers), 'card')}", lambda design: card_edits.delete_cards(design, numbers)
        )

    def reprice(self) -> None:
        """With none selected, all."""
        rows = [self.model.rows[place] for place in self._selected_rows()] or self.model.rows
        new = {
            key: replace(demand, payoff=self.model.suggested(demand) or demand.payoff) for key, demand in rows
        }
        self._bench.edit("Pay what is suggested", lambda design: card_edits.set_demands(design, new))

    def copy(self) -> None:
        """With none selected, the whole deck under its header."""
        cells: dict[int, list[str]] = {}
        for index in sorted(
            self.table.selectionModel().selectedIndexes(), key=lambda index: (index.row(), index.column())
        ):
            if index.column() != card_table.SUGGESTED:
                cells.setdefault(index.row(), []).append(str(index.data()))
        whole = [
            [str(card), demand.load, demand.city, str(demand.payoff)] for (card, _), demand in self.model.rows
        ]
        QGuiApplication.clipboard().setText(
            card_edits.as_cells(list(cells.values()) or [list(card_edits.COLUMNS), *whole])
        )

    def paste(self) -> None:
        text, chosen = QGuiApplication.clipboard().text(), self.table.selectionModel().selectedIndexes()
        first = min(((index.row(), index.column()) for index in chosen), default=(len(self.model.rows), 0))
        before = self._bench.design.cards
        if self._bench.edit("Paste cards", lambda design: card_edits.paste(design, text, *first)):
            cards = self._bench.design.cards
            changed = [number for number, card in cards.items() if before.get(number) != card]
            gone = len(before.keys() - cards.keys())
            whole = f" It was a whole deck, so {counted(gone, 'other card')} went; Undo takes that back."
            self._bench.said.emit(
                Message(f"The paste changed {counted(len(changed), 'card')}.{whole if gone else ''}")
            )
            self.show_card(min(changed, default=0))

    def _ask_file(self) -> None:
        kinds = " ".join(f"*{suffix}" for suffix in DECK_SUFFIXES)
        ask_file(self, "Read a demand deck", f"Spreadsheets ({kinds})", self.read_file)

    def read_file(self, path: Path) -> None:
        def read(_: Pack) -> None:
            try:
                with busy():
                    cards = read_deck_file(path, self._bench.board)
            except BadInput as error:
                self._bench.said.emit(Message(f"The deck is as it was. {error}", grave=True))
                return
            self._bench.edit("Read a deck", lambda design: card_edits.set_cards(design, cards))

        self._bench.with_pack(read)
