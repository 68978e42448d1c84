"""Rows under headings that fold, which say which of them is pointed at."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from ufr_desktop.ui.art import icons
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import tip

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_SHEET = f"""
QTreeView {{ background: {theme.CARD}; border: 1px solid {theme.LINE}; border-radius: 6px; outline: 0; }}
QTreeView:focus {{ border-color: {theme.MUTED}; }}
QTreeView::item {{ padding: 1px 3px; min-height: 21px; }}
QTreeView::item:hover {{ background: {theme.PAPER}; }}
QTreeView::item:selected {{ background: {theme.GLOW}; color: {theme.INK}; }}
QTreeView::item:has-children:hover {{ background: {theme.MUTED}; }}
"""


class ListCell(NamedTuple):
    text: str
    ink: str = theme.INK
    icon: str = ""
    icon_ink: str = theme.INK
    figure: bool = False  # set to the right


class Row(NamedTuple):
    key: Hashable
    cells: tuple[ListCell, ...]
    about: str = ""  # its tooltip


class GroupedList(QTreeWidget):
    pointed = Signal(object)  # the key of the row under the mouse, or None
    chosen = Signal(object)  # the key of a row that was clicked or reached with the keys

    def __init__(self, name: str, columns: Sequence[str], wide: Sequence[int]) -> None:
        """The `wide` columns share the room that the others leave."""
        super().__init__()
        self._groups: Mapping[str, Sequence[Row]] = {}
        self._rows: dict[QTreeWidgetItem, Row] = {}
        self.setAccessibleName(name)
        self.setHeaderLabels(list(columns))
        self.setStyleSheet(_SHEET)
        self.setIndentation(0)
        self.setIconSize(QSize(20, 20))
        self.setMouseTracking(True)
        self.setExpandsOnDoubleClick(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header, mode = self.header(), QHeaderView.ResizeMode
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        for column in range(len(columns)):
            header.setSectionResizeMode(column, mode.Stretch if column in wide else mode.ResizeToContents)
        self.currentItemChanged.connect(self._reached)
        self.itemExpanded.connect(_show_fold)
        self.itemCollapsed.connect(_show_fold)
        self.itemEntered.connect(self._entered)
        self.viewportEntered.connect(self._entered)
        self.itemClicked.connect(self._clicked)

    @property
    def keys(self) -> list[Hashable]:
        return [row.key for row in self._rows.values()]

    @property
    def current(self) -> Hashable:
        return self._key(self.currentItem())

    def show_groups(self, groups: Mapping[str, Sequence[Row]]) -> None:
        """By heading. The selection, folds and scrolling stay as they are, and nothing is emitted."""
        if groups == self._groups:
            return
        current, self._groups = self.current, groups
        self.blockSignals(True)
        before, self._rows = self._rows, {}
        headings = _resized(self.invisibleRootItem(), len(groups))
        for heading, (text, rows) in zip(headings, groups.items(), strict=True):
            items = _resized(heading, len(rows))
            self._fill_heading(heading, text)
            for item, row in zip(items, rows, strict=True):
                self._rows[item] = row
                if before.get(item) != row:
                    self.scheduleDelayedItemsLayout()  # or each cell would have every row measured again
                    _fill(item, row)
            for column, cell in enumerate(rows[0].cells if rows else ()):
                self.headerItem().setTextAlignment(column, _RIGHT if cell.figure else _LEFT)
        self.blockSignals(False)
        if self.current != current:
            self.choose(current)

    def choose(self, key: Hashable) -> None:
        """Select that row, or none if it is not listed. Nothing is emitted."""
        item = next((item for item, row in self._rows.items() if row.key == key), None)
        self.blockSignals(True)
        if item is None:
            self.selectionModel().clear()
        else:
            self.setCurrentItem(item)
        self.blockSignals(False)

    def enter(self) -> None:
        """Take the keyboard, at the selected row or else the first."""
        if self._rows:
            if self.current is None:
                self.choose(self.keys[0])
            self.setFocus()
            self.chosen.emit(self.current)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Leave:
            self._entered()
        return super().viewportEvent(event)

    def _fill_heading(self, heading: QTreeWidgetItem, text: str) -> None:
        if not heading.text(0):
            font = self.font()
            font.setBold(True)
            heading.setFont(0, font)
            heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
            heading.setBackground(0, QColor(theme.WALNUT))
            heading.setForeground(0, QColor(theme.BRASS))
            heading.setFirstColumnSpanned(True)
            heading.setExpanded(True)
        heading.setText(0, text)
        _show_fold(heading)

    def _key(self, item: QTreeWidgetItem | None) -> Hashable:
        return self._rows[item].key if item is not None and item in self._rows else None

    def _entered(self, item: QTreeWidgetItem | None = None) -> None:
        self.pointed.emit(self._key(item))

    def _reached(self, item: QTreeWidgetItem | None) -> None:
        if (key := self._key(item)) is not None:
            self.chosen.emit(key)

    def _clicked(self, item: QTreeWidgetItem) -> None:
        if item in self._rows:
            self._reached(item)
        else:
            item.setExpanded(not item.isExpanded())


def _show_fold(heading: QTreeWidgetItem) -> None:
    name = "down" if heading.isExpanded() else "next"
    heading.setIcon(0, icons.icon(name, theme.BRASS if heading.childCount() else theme.WALNUT))


def _resized(parent: QTreeWidgetItem, children: int) -> list[QTreeWidgetItem]:
    """Its children, once there are that many."""
    while parent.childCount() > children:
        parent.takeChild(parent.childCount() - 1)
    parent.addChildren([QTreeWidgetItem() for _ in range(children - parent.childCount())])
    return [child for child in map(parent.child, range(children)) if child is not None]


def _fill(item: QTreeWidgetItem, row: Row) -> None:
    for column, cell in enumerate(row.cells):
        item.setText(column, cell.text)
        item.setForeground(column, QColor(cell.ink))
        item.setTextAlignment(column, _RIGHT if cell.figure else _LEFT)
        item.setToolTip(column, tip(row.about))
        icon = icons.icon(cell.icon, cell.icon_ink) if cell.icon else None
        item.setData(column, Qt.ItemDataRole.DecorationRole, icon)
