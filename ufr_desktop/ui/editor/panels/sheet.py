"""The board as a whole: its title, its rules, its size and its Underground."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from ufr_desktop.core.realm import Realm
from ufr_desktop.mapmaking.editing import sheet_edits
from ufr_desktop.mapmaking.editing.names import good_name
from ufr_desktop.ui.editor.controls import NameBox, NumberBox, form, pick_box, tick_box
from ufr_desktop.ui.editor.workbench import Workbench
from ufr_desktop.ui.widgets.basic import Label, column, panel, row

RULES = {Realm.IRON_DRAGON: "Iron Dragon: ships and magic", Realm.EURORAILS: "EuroRails: ferries"}
_CAVES = (16, 20)
_CROSS_OVER = {
    Realm.IRON_DRAGON: "To stand in for Iron Dragon in the cross-over, a board needs a port, a corner, "
    "a city that exchanges money and one that sells spells.",
    Realm.EURORAILS: "To stand in for EuroRails in the cross-over, a board needs a ferry near a major city.",
}


class SheetPanel(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self.title = NameBox(
            "Title", lambda name: bench.edit("Retitle", lambda design: replace(design, name=good_name(name)))
        )
        self.rules = pick_box(
            "Rules",
            RULES,
            lambda realm: bench.edit(
                "Change the rules", lambda design: sheet_edits.change_realm(design, realm)
            ),
        )
        self.sides = [NumberBox(name, sheet_edits.SIDES, self._resize) for name in ("Columns", "Rows")]
        self.edges = pick_box("Edges", {False: "Right and bottom", True: "Left and top"}, lambda _: None)
        self.north = NumberBox(
            "North, in degrees", range(-180, 181),
            lambda north: bench.edit("Turn north", lambda design: replace(design, north=north), "north"),
        )  # fmt: skip
        self.has_caves = tick_box(
            "It has an Underground", lambda on: self._set_caves(*(_CAVES if on else (0, 0)))
        )
        self.caves = [
            NumberBox(f"{name} underground", range(4, 101), self._resize_caves)
            for name in ("Columns", "Rows")
        ]
        self._cave_size = panel(
            row(self.caves[0], Label("by"), self.caves[1], Label("of rock. Dig with Plain.", "muted"), None)
        )
        self._cross_over = Label(role="muted", wrap=True)
        self._figures = Label(role="muted", wrap=True)
        rows = form(
            {
                "Title": self.title,
                "Rules": self.rules,
                "Size": row(self.sides[0], Label("by"), self.sides[1], Label("mileposts"), None),
                "Grows at": self.edges,
                "North": self.north,
            }
        )
        self.setLayout(
            column(rows, self.has_caves, self._cave_size, self._cross_over, self._figures, None, margin=8)
        )
        bench.edited.connect(self._refresh)
        bench.built.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        design = self._bench.design
        self.title.show_name(design.name)
        self.rules.setCurrentIndex(list(RULES).index(design.realm))
        self.north.show_number(round(design.north))
        self.has_caves.setChecked(design.inset is not None)
        self.has_caves.setVisible(design.realm is Realm.IRON_DRAGON or design.inset is not None)
        self._cave_size.setVisible(design.inset is not None)
        for boxes, box in ((self.sides, design.frame), (self.caves, design.inset)):
            for number, side in zip(boxes, sheet_edits.size_of(box) if box else (), strict=False):
                number.show_number(side)
        self._cross_over.setText(_CROSS_OVER[design.realm])
        self._figures.setText(f"It is kept in {self._bench.folder.path}")

    def _resize(self, _: int) -> None:
        columns, rows = (box.value() for box in self.sides)
        from_top_left = bool(self.edges.currentIndex())
        self._bench.edit(
            "Resize the board", lambda design: sheet_edits.resize(design, columns, rows, from_top_left)
        )

    def _resize_caves(self, _: int) -> None:
        self._set_caves(self.caves[0].value(), self.caves[1].value())

    def _set_caves(self, columns: int, rows: int) -> None:
        self._bench.edit(
            "Change the Underground", lambda design: sheet_edits.set_underground(design, columns, rows)
        )
