"""The demands as a table: one a row, with the suggested payoff beside each, and marked if it is broken."""

from msgspec.structs import replace
from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import QComboBox, QSpinBox, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from ufr_desktop.boards.model import Demand
from ufr_desktop.boards.packs import limits
from ufr_desktop.mapmaking.editing import card_edits
from ufr_desktop.mapmaking.editing.card_edits import DemandKey
from ufr_desktop.mapmaking.editing.review import demand_fault
from ufr_desktop.ui.art import icons
from ufr_desktop.ui.editor.map.overlays import AMBER
from ufr_desktop.ui.editor.workbench import Workbench
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import tip

Index = QModelIndex | QPersistentModelIndex
CARD, LOAD, CITY, PAYOFF, SUGGESTED = range(5)
_HEADINGS = ("Card", "Good", "City", "Pays", "Suggested")
_BROKEN = "#f6cfc6"
_FAR_OFF = 0.3  # of the suggested payoff
_Role = Qt.ItemDataRole


class CardTable(QAbstractTableModel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._bench = bench
        self.rows: list[tuple[DemandKey, Demand]] = []
        self._sources: tuple[object, ...] = ()
        self._supplies: dict[str, tuple[str, ...]] = {}
        bench.edited.connect(self._refresh)
        bench.reviewed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        design = self._bench.design
        if (sources := (design.cards, design.cities, design.goods, self._bench.review)) == self._sources:
            return
        self._sources, rows = sources, list(card_edits.demands(design).items())
        self._supplies = {name: city.goods for name, city in design.cities.items()}
        if len(rows) != len(self.rows):
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
        elif rows:
            self.rows = rows
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, SUGGESTED))

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(_HEADINGS)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> str | None:
        return (
            _HEADINGS[section]
            if role == _Role.DisplayRole and orientation is Qt.Orientation.Horizontal
            else None
        )

    def flags(self, index: Index) -> Qt.ItemFlag:
        editable = index.column() in (LOAD, CITY, PAYOFF)
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if editable else super().flags(index)

    def suggested(self, demand: Demand) -> int | None:
        return self._bench.review.fair.get((demand.load, demand.city)) if self._bench.review else None

    def fault(self, demand: Demand) -> str:
        bench = self._bench
        fair = bench.review.fair if bench.review and not bench.checking else None
        return demand_fault(demand, self._supplies, bench.design.goods, fair)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        (number, _), demand = self.rows[index.row()]
        column, suggested = index.column(), self.suggested(demand)
        if role in (_Role.DisplayRole, _Role.EditRole):
            return (number, demand.load, demand.city, demand.payoff, suggested)[column]
        if role == _Role.BackgroundRole:
            return QColor(
                _BROKEN if self.fault(demand) else theme.PAPER if index.row() // 3 % 2 else theme.CARD
            )
        if role == _Role.ToolTipRole:
            fault = self.fault(demand)
            return tip(f"{fault[0].upper()}{fault[1:]}.") if fault else None
        if role == _Role.DecorationRole:
            return self._icon(demand, column)
        if role == _Role.ForegroundRole and column == SUGGESTED and suggested:
            return QColor(
                AMBER if abs(demand.payoff - suggested) > max(2, _FAR_OFF * suggested) else theme.MUTED
            )
        if role == _Role.TextAlignmentRole and column >= PAYOFF:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return None

    def _icon(self, demand: Demand, column: int) -> QIcon | None:
        if column == CARD and self.fault(demand):
            return icons.icon("warning", theme.OXBLOOD)
        good = self._bench.design.goods.get(demand.load)
        return icons.icon(good.symbol, icons.good_colour(good.symbol)) if good and column == LOAD else None

    def setData(self, index: Index, value: object, role: int = _Role.EditRole) -> bool:
        key, demand = self.rows[index.row()]
        if value:
            new = replace(demand, **{card_edits.COLUMNS[index.column()]: value})
            self._bench.edit(
                f"Change card {key[0]}", lambda design: card_edits.set_demands(design, {key: new})
            )
        return bool(value)


class DemandEditors(QStyledItemDelegate):
    """Goods and cities are picked from those of the board."""

    def __init__(self, bench: Workbench, parent: QWidget) -> None:
        super().__init__(parent)
        self._bench = bench

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        if index.column() == PAYOFF:
            return QSpinBox(parent, minimum=1, maximum=limits.AMOUNT)
        box, design = QComboBox(parent), self._bench.design
        box.addItems(
            sorted(
                {*(design.goods if index.column() == LOAD else design.cities), index.data()}, key=str.casefold
            )
        )
        box.activated.connect(lambda: self.commitData.emit(box))
        return box

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QSpinBox):
            editor.interpretText()
        super().setModelData(editor, model, index)
