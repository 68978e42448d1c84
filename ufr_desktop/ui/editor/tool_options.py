"""The strip above the map: the settings of the tool in use."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QInputDialog, QWidget

from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.problems import NameLookup
from ufr_desktop.boards.packs.schema import CORNERS
from ufr_desktop.core.errors import BadInput
from ufr_desktop.mapmaking.editing import ground_edits
from ufr_desktop.mapmaking.editing.design import Design, Tracing
from ufr_desktop.mapmaking.editing.names import tidied
from ufr_desktop.ui.editor.controls import NumberBox, ask_file, pick_box
from ufr_desktop.ui.editor.map import tracing
from ufr_desktop.ui.editor.map.tools import Coverage, ToolSettings
from ufr_desktop.ui.editor.workbench import Workbench
from ufr_desktop.ui.message import Message
from ufr_desktop.ui.widgets.basic import Label, Slider, busy, button, choices, describe, panel, row, set_role

_SHARES = {1.0: "Solid", 0.65: "Thick", 0.45: "Half", 0.28: "Sparse"}
_TITLE = 104  # pixels: room for any tool's name, so that the buttons beside it stay put


class _NamePicker(QWidget):
    """A region's or a sea's name, typed or picked. With none, the brush takes names off."""

    def __init__(
        self,
        bench: Workbench,
        kind: str,
        names: Callable[[Design], Collection[str]],
        rename: Callable[[Design, str, str], Design],
        chosen: Callable[[str], object],
    ) -> None:
        super().__init__()
        self._bench, self._kind, self._names, self._rename, self._chosen = bench, kind, names, rename, chosen
        self.box = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.box.setMinimumWidth(150)
        self.box.setCompleter(None)  # type: ignore[arg-type]
        if line := self.box.lineEdit():
            line.setMaxLength(limits.NAME_LETTERS)
            line.setPlaceholderText(f"No {kind}")
        describe(self.box, f"The {kind}'s name")
        self._known: list[str] = []
        self._renamer = button("Rename…", self._ask_name)
        self.setLayout(row(self.box, self._renamer))
        self.box.editTextChanged.connect(self._typed)
        bench.edited.connect(self._list)

    def showEvent(self, event: object) -> None:
        self._list()

    def _list(self) -> None:
        if self.isVisible() and (known := sorted(self._names(self._bench.design))) != self._known:
            self._known, text = known, self.box.currentText()
            with QSignalBlocker(self.box):
                self.box.clear()
                self.box.addItems(known)
                self.box.setEditText(text)
        self._typed()

    def _typed(self) -> None:
        name = tidied("".join(filter(str.isprintable, self.box.currentText())))
        name = NameLookup(self._kind, self._known).find(name) or name
        self._renamer.setEnabled(name in self._known)
        self._chosen(name)

    def _ask_name(self) -> None:
        old = NameLookup(self._kind, self._known).find(tidied(self.box.currentText())) or ""
        dialog = QInputDialog(self)
        dialog.setWindowTitle(f"Rename the {self._kind}")
        dialog.setLabelText("New name:")
        dialog.setTextValue(old)
        dialog.textValueSelected.connect(partial(self.rename, old))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def rename(self, old: str, new: str) -> None:
        if self._bench.edit(f"Rename {old}", lambda design: self._rename(design, old, new)):
            self.box.setEditText(tidied(new))


class TracingOptions(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self.width_box = QDoubleSpinBox(minimum=1, maximum=2000, decimals=1, singleStep=0.5)
        self.width_box.setKeyboardTracking(False)
        describe(self.width_box, "The picture's width", "How many mileposts wide the picture is")
        self.strength = Slider()
        self.strength.setRange(0, 20)
        self.strength.setFixedWidth(100)
        describe(self.strength, "How strongly the picture shows")
        remove = button(
            "Remove", lambda: bench.edit("Remove the picture", lambda design: replace(design, tracing=None))
        )
        self._sliders = panel(
            row(Label("Width"), self.width_box, Label("Faint"), self.strength, Label("Solid"), remove)
        )
        self.setLayout(row(button("Choose a picture…", self.ask), self._sliders, spacing=10))
        self.width_box.valueChanged.connect(
            lambda width: self._adjust("Scale", lambda now: replace(now, width=width))
        )
        self.strength.valueChanged.connect(
            lambda notch: self._adjust("Fade", lambda now: replace(now, strength=notch / 20))
        )
        bench.edited.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        now = self._bench.design.tracing
        self._sliders.setVisible(now is not None)
        if now:
            with QSignalBlocker(self.width_box), QSignalBlocker(self.strength):
                self.width_box.setValue(now.width)
                self.strength.setValue(round(now.strength * 20))

    def _adjust(self, verb: str, change: Callable[[Tracing], Tracing]) -> None:
        self._bench.edit(
            f"{verb} the picture",
            lambda design: replace(design, tracing=design.tracing and change(design.tracing)),
            verb,
        )

    def ask(self) -> None:
        ask_file(self, "A picture to trace", tracing.PICTURE_FILTER, self.trace)

    def trace(self, path: Path) -> None:
        try:
            with busy():
                picture = tracing.read_picture(path)
                file = self._bench.folder.keep_picture(tracing.jpeg(picture))
        except BadInput as error:
            self._bench.said.emit(Message(str(error), grave=True))
            return
        self._bench.edit(
            "Lay a picture over the board",
            lambda design: replace(design, tracing=tracing.fitted(design, file, picture.size())),
        )


class ToolOptions(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.settings = settings = ToolSettings()
        self.title = Label(role="heading")
        self.title.setMinimumWidth(_TITLE)
        self.covers = choices(self, {cover: cover.value for cover in Coverage}, settings.cover)
        about = (
            "Paints under the pointer",
            "Fills the outline that you draw",
            "Fills all that is joined and alike",
        )
        for (cover, choice), words in zip(self.covers.items(), about, strict=True):
            set_role(choice, "")
            describe(choice, cover, words)
            choice.clicked.connect(partial(self._cover, cover))
        self.brush_size = NumberBox(
            "Brush size", range(1, 9), lambda size: setattr(settings, "size", size), settings.size
        )
        self.region = _NamePicker(
            bench, "region", lambda design: design.regions.values(), ground_edits.rename_region,
            lambda name: setattr(settings, "region", name),
        )  # fmt: skip
        self.sea = _NamePicker(
            bench,
            "sea",
            ground_edits.sea_names,
            ground_edits.rename_sea,
            lambda name: setattr(settings, "sea", name),
        )
        self.tracing = TracingOptions(bench)
        self._parts: dict[str, QWidget] = {
            "cover": panel(row(*self.covers.values(), spacing=2)),
            "size": panel(row(Label("Size"), self.brush_size)),
            "share": pick_box("How thickly", _SHARES, lambda share: setattr(settings, "share", share)),
            "region": self.region,
            "sea": self.sea,
            "corner": pick_box(
                "Corner", {name: name for name in CORNERS}, lambda name: setattr(settings, "corner", name)
            ),
            "tracing": self.tracing,
        }
        self.picture_shown = QCheckBox("Show the picture")
        self.picture_shown.setChecked(True)
        describe(self.picture_shown, "Show the picture", "Key: H")
        self._bench = bench
        bench.edited.connect(self._refresh)
        self.setLayout(row(self.title, *self._parts.values(), None, self.picture_shown, spacing=12, margin=4))
        self.setFixedHeight(self.sizeHint().height())
        self.setMinimumWidth(1)
        self._refresh()

    def _refresh(self) -> None:
        self.picture_shown.setVisible(self._bench.design.tracing is not None)

    def _cover(self, cover: Coverage, _: bool = True) -> None:
        self.settings.cover = cover
        self._parts["size"].setEnabled(cover is Coverage.BRUSH)

    def show_tool(self, name: str, options: Collection[str]) -> None:
        self.title.setText(name)
        for option, part in self._parts.items():
            part.setVisible(option in options)
        if "tracing" in options:
            self.picture_shown.setChecked(True)
        for picker in (self.region, self.sea):
            if picker.isVisible() and not picker.box.currentText():
                picker.box.setFocus()
