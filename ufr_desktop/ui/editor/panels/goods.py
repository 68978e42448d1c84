"""The board's goods: their names, their chips and their icons."""

from functools import cache

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from ufr_desktop.boards.model import Good
from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.problems import NameLookup
from ufr_desktop.core.resources import bundled
from ufr_desktop.core.text import listed
from ufr_desktop.mapmaking.editing import card_edits
from ufr_desktop.mapmaking.editing.design import Design
from ufr_desktop.mapmaking.editing.names import tidied
from ufr_desktop.ui.art import icons
from ufr_desktop.ui.editor.controls import NameBox, NumberBox
from ufr_desktop.ui.editor.workbench import Workbench
from ufr_desktop.ui.widgets.basic import Label, button, column, describe, panel, row, tip

_OTHER_NAMES = {
    "ale": "beer", "fruit": "oranges", "lumber": "wood", "timber": "wood", "pipeweed": "tobacco",
    "wool": "sheep", "grain": "wheat", "tea": "china", "silk": "cloth", "stone": "marble", "armour": "armor",
    "jewellery": "jewelry",
}  # fmt: skip


@cache
def _symbols() -> list[str]:
    return sorted(path.stem for path in bundled("assets", "icons", "goods").glob("*.svg"))


def likely_icon(name: str, design: Design) -> str:
    """The icon that the name suggests, unless another good has it. With none, a good shows its initials."""
    like = NameLookup("icon", [*_symbols(), *_OTHER_NAMES]).nearest(name, 0.85) or ""
    symbol = _OTHER_NAMES.get(like, like)
    return "" if any(good.symbol == symbol for good in design.goods.values()) else symbol


class GoodsPanel(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self._goods: list[Good] = []
        self._listed: tuple[object, ...] = ()
        self.new = QLineEdit(placeholderText="A new good", maxLength=limits.NAME_LETTERS)
        describe(self.new, "A new good")
        self.new.returnPressed.connect(self._add)
        self.list = QListWidget()
        describe(self.list, "Goods")
        self.list.currentRowChanged.connect(self._show_good)
        self.name = NameBox("The good's name", lambda name: self._change(name=name))
        self.chips = NumberBox("Chips", range(1, limits.AMOUNT + 1), lambda chips: self._change(chips=chips))
        self.icons = QListWidget()
        self.icons.setViewMode(QListWidget.ViewMode.IconMode)
        self.icons.setMovement(QListWidget.Movement.Static)
        self.icons.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.icons.setIconSize(QSize(26, 26))
        self.icons.setGridSize(QSize(32, 32))
        self.icons.setFixedHeight(4 * 32 + 8)
        describe(self.icons, "Icons")
        for symbol in _symbols():
            item = QListWidgetItem(icons.icon(symbol, icons.good_colour(symbol)), "", self.icons)
            item.setSizeHint(QSize(32, 32))
            item.setToolTip(
                tip(f"{symbol.title()}. In the cross-over, goods with one icon are the same good.")
            )
        for chosen in (self.icons.itemClicked, self.icons.itemActivated):
            chosen.connect(lambda item: self._change(symbol=_symbols()[self.icons.row(item)]))
        self._details = panel(
            column(row(self.name, Label("Chips"), self.chips, button("Delete", self._delete)), self.icons)
        )
        layout = column(row(self.new, button("Add", self._add)), self.list, self._details, margin=8)
        layout.setStretchFactor(self.list, 1)
        self.setLayout(layout)
        bench.edited.connect(self._refresh)
        self._refresh()

    @property
    def good(self) -> Good | None:
        return self._goods[self.list.currentRow()] if 0 <= self.list.currentRow() < len(self._goods) else None

    def _refresh(self) -> None:
        design = self._bench.design
        if (design.goods, design.cities) != self._listed:
            self._listed, current = (design.goods, design.cities), self.list.currentRow()
            self._goods = list(design.goods.values())
            with QSignalBlocker(self.list):
                self.list.clear()
                for good in self._goods:
                    sources = listed(name for name, city in design.cities.items() if good.name in city.goods)
                    text = f"{good.name}, from {sources}" if sources else f"{good.name}: no city supplies it"
                    QListWidgetItem(icons.icon(good.symbol, icons.good_colour(good.symbol)), text, self.list)
                self.list.setCurrentRow(min(max(current, 0), len(self._goods) - 1))
        self._show_good()

    def _show_good(self) -> None:
        self._details.setEnabled(self.good is not None)
        if good := self.good:
            self.name.show_name(good.name)
            self.chips.show_number(good.chips)
            self.icons.setCurrentRow(_symbols().index(good.symbol) if good.symbol in _symbols() else -1)

    def _add(self) -> None:
        name = tidied(self.new.text())
        if name and self._bench.edit(
            f"Add {name}", lambda design: card_edits.add_good(design, name, likely_icon(name, design))
        ):
            self.new.clear()
            self.list.setCurrentRow(len(self._goods) - 1)

    def _change(self, name: str | None = None, chips: int = 0, symbol: str = "") -> None:
        if good := self.good:
            new = Good(good.name if name is None else name, chips or good.chips, symbol or good.symbol)
            run = f"chips of {good.name}" if chips else ""
            self._bench.edit(
                f"Change {good.name}", lambda design: card_edits.set_good(design, good.name, new), run
            )

    def _delete(self) -> None:
        if good := self.good:
            self._bench.edit(f"Delete {good.name}", lambda design: card_edits.delete_good(design, good.name))
