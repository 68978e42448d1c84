"""The editor's small controls. Each reports what the user did, never what the program set."""

from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import TypeVar, cast

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QFileDialog,
    QFormLayout,
    QLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QWidget,
)

from ufr_desktop.boards.packs import limits
from ufr_desktop.ui.widgets.basic import Label, describe, literal

Key = TypeVar("Key")


class NameBox(QLineEdit):
    def __init__(self, name: str, done: Callable[[str], object], text: str = "") -> None:
        super().__init__(text, maxLength=limits.NAME_LETTERS)
        self._done = done
        describe(self, name)
        self.editingFinished.connect(self.finish)

    def finish(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._done(self.text())

    def show_name(self, text: str) -> None:
        """Unless the user is typing."""
        if not self.isModified() and text != self.text():
            self.setText(text)


class UndoKeys(QObject):
    """A text box keeps the keys of undo and redo only while something is being typed in it."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._follow)

    def _follow(self, _: QWidget | None, now: QWidget | None) -> None:
        if now is not None and now.window() is self._window:
            now.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        box = watched if isinstance(watched, QLineEdit) else None
        typing = box is not None and box.isModified() and bool(box.text())
        undo = event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.key() in (
            Qt.Key.Key_Z,
            Qt.Key.Key_Y,
        )
        return bool(undo) and not typing


class NumberBox(QSpinBox):
    def __init__(self, name: str, values: range, done: Callable[[int], object], value: int = 0) -> None:
        super().__init__(minimum=values[0], maximum=values[-1])
        self.setKeyboardTracking(False)
        self.setValue(value)
        describe(self, name)
        self.valueChanged.connect(done)

    def show_number(self, value: int) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)


def tick_box(text: str, done: Callable[[bool], object], ticked: bool = False, about: str = "") -> QCheckBox:
    box = QCheckBox(literal(text))
    box.setChecked(ticked)
    describe(box, text, about)
    box.clicked.connect(lambda: done(box.isChecked()))
    return box


def pick_box(
    name: str, texts: Mapping[Key, str], done: Callable[[Key], object], chosen: object = None
) -> QComboBox:
    box, keys = QComboBox(), list(texts)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(8)
    box.addItems(list(texts.values()))
    box.setCurrentIndex(next((place for place, key in enumerate(keys) if key == chosen), 0))
    describe(box, name)
    box.activated.connect(lambda place: done(keys[place]))
    return box


class TickList(QListWidget):
    """Names to tick. A click anywhere on a row does it."""

    def __init__(self, name: str, done: Callable[[tuple[str, ...]], object]) -> None:
        super().__init__()
        self._done = done
        self._ticked: tuple[str, ...] = ()
        describe(self, name)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.itemClicked.connect(self._toggle)
        self.itemActivated.connect(self._toggle)

    def show_names(self, names: Iterable[str], ticked: Collection[str]) -> None:
        self._ticked = tuple(ticked)
        every = sorted({*names, *ticked}, key=str.casefold)
        if every != [self.item(row).text() for row in range(self.count())]:
            self.clear()
            self.addItems(every)
        for row, name in enumerate(every):
            self.item(row).setFlags(Qt.ItemFlag.ItemIsEnabled)
            self.item(row).setCheckState(Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked)

    def _toggle(self, item: QListWidgetItem) -> None:
        name = item.text()
        self._done(
            tuple(other for other in self._ticked if other != name)
            if name in self._ticked
            else (*self._ticked, name)
        )


def sentence_list(name: str) -> QListWidget:
    made = QListWidget()
    made.setWordWrap(True)
    made.setIconSize(QSize(16, 16))
    made.setMinimumHeight(50)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
    describe(made, name)
    return made


def form(rows: Mapping[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout()
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for text, field in rows.items():
        layout.addRow(Label(text), field)
    return layout


def ask_file(
    parent: QWidget, title: str, kinds: str, then: Callable[[Path], object], new: str = ""
) -> QFileDialog:
    """With no `kinds`, a folder. With `new`, the name of a file to write."""
    dialog = QFileDialog(parent, title, str(Path.home()), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if new:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(new).suffix)
        dialog.selectFile(new)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile if kinds else QFileDialog.FileMode.Directory)
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    dialog.open()
    return dialog
