"""The built-in manual: contents and search on the left, the page on the right."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor, QDesktopServices, QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import (
    QLineEdit,
    QSplitter,
    QTextBrowser,
    QTextEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from ufr_desktop.core.text import folded
from ufr_desktop.ui.screens.manual_pages import ManualPlace, Page, Pages
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import Dialog, button, column, describe, panel, row, tip

_PLACE = Qt.ItemDataRole.UserRole
_MOST_RESULTS = 150


class Manual(Dialog):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__("Manual", parent)
        self.pages = Pages()
        self.place: ManualPlace | None = None
        self._trail: list[ManualPlace] = []
        self.search = QLineEdit(placeholderText="A word, or a rule such as UFR-20", clearButtonEnabled=True)
        self.search.textChanged.connect(self._list)
        describe(self.search, "Search the manual")
        self.contents = QTreeWidget()
        self.contents.setHeaderHidden(True)
        self.contents.setWordWrap(True)
        self.contents.setStyleSheet("QTreeView::item { padding: 3px 0; }")
        self.contents.currentItemChanged.connect(self._picked)
        self.contents.itemExpanded.connect(self._add_headings)
        describe(self.contents, "Contents")
        self.text = QTextBrowser(openLinks=False)
        self.text.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text.anchorClicked.connect(self._follow)
        describe(self.text, "Page")
        self._back = button("Back", self.back, tip="Return to the last place (Alt+Left)")
        QShortcut(QKeySequence.StandardKey.Back, self, self.back)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        split = QSplitter(childrenCollapsible=False, handleWidth=10)
        split.setStyleSheet("QSplitter::handle { background: transparent; }")
        split.addWidget(panel(column(row(self.search, self._back), self.contents)))
        split.addWidget(self.text)
        split.setStretchFactor(1, 1)
        split.setSizes([330, 740])
        self.fill(split, size=(1100, 760))
        self._list("")
        self.go(self.pages.all[0].places[0])

    def open_rule(self, number: str) -> None:
        if place := self.pages.rule(number):
            self.go(place, mark=True)
        else:
            self.search.setText(number)

    def go(self, place: ManualPlace, mark: bool = False) -> None:
        if self.place is not None:
            self._trail.append(self.place)
        self.place = place
        self._back.setEnabled(bool(self._trail))
        document = place.page.document
        if self.text.document() is not document:
            self.text.setExtraSelections([])
            self.text.setDocument(document)
        block = document.findBlock(place.position)
        cursor = QTextCursor(block)
        self.text.setTextCursor(cursor)
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        glow = QTextEdit.ExtraSelection()
        glow.cursor = cursor
        glow.format.setBackground(QColor(theme.GLOW))
        self.text.setExtraSelections([glow] if mark else [])
        document.size()  # lays the page out, so that the scroll bar has its full range
        top = document.documentLayout().blockBoundingRect(block).top()
        self.text.verticalScrollBar().setValue(round(top) - 40)

    def back(self) -> None:
        if self._trail:
            self.place = None
            self.go(self._trail.pop(), mark=True)

    def _follow(self, link: QUrl) -> None:
        if link.scheme() == "rule":
            self.open_rule(link.path())
        elif link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
        elif self.place is not None:
            name = Path(link.path()).name or self.place.page.path.name
            wanted = folded(link.fragment())
            for page in self.pages.all:
                if page.path.name == name:
                    named = [place for place in page.places if wanted and folded(place.text) == wanted]
                    self.go(named[0] if named else page.places[0])

    def _list(self, query: str) -> None:
        self.contents.clear()
        self.contents.setRootIsDecorated(not query.strip())
        if not query.strip():
            for page in self.pages.all:
                item = _item(self.contents, page.title, page)
                item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            return
        found = self.pages.search(query)[:_MOST_RESULTS]
        for place in found:
            text = place.text.removeprefix(place.label).strip()
            _item(self.contents, f"{place.label}  {text[:90]}", place).setToolTip(0, tip(place.text))
        if not found:
            _item(self.contents, "Nothing has all those words.", None).setDisabled(True)
        elif first := self.contents.topLevelItem(0):
            trail = list(self._trail)  # typing a word is not a walk through the manual
            self.contents.setCurrentItem(first)
            self._trail = trail
            self._back.setEnabled(bool(trail))

    def _add_headings(self, item: QTreeWidgetItem) -> None:
        if not item.childCount():
            for place in item.data(0, _PLACE).headings:
                _item(item, place.text, place)

    def _picked(self, item: QTreeWidgetItem | None) -> None:
        target = item.data(0, _PLACE) if item else None
        if item and isinstance(target, Page):
            item.setExpanded(True)
            self.go(target.places[0])
        elif target:
            self.go(target, mark=bool(self.search.text()))


def _item(
    parent: QTreeWidget | QTreeWidgetItem, text: str, target: Page | ManualPlace | None
) -> QTreeWidgetItem:
    item = QTreeWidgetItem(parent, [text])
    item.setData(0, _PLACE, target)
    return item
