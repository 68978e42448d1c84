"""Choosing a board to draw, and opening it in a window of its own."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.archive import ARCHIVE_SUFFIX
from ufr_desktop.boards.packs.pack import read_pack, write_pack
from ufr_desktop.boards.packs.problems import Problems
from ufr_desktop.boards.packs.reading import read_heading
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import real_path
from ufr_desktop.core.folders import user_folder
from ufr_desktop.mapmaking import installed_packs
from ufr_desktop.mapmaking.copying import renamed
from ufr_desktop.mapmaking.editing.design import Design
from ufr_desktop.mapmaking.editing.folder import DesignFolder
from ufr_desktop.mapmaking.editing.names import good_name
from ufr_desktop.mapmaking.editing.opening import unfinished_board
from ufr_desktop.mapmaking.editing.sheet_edits import USUAL_SIZE, blank_design, size_like
from ufr_desktop.storage.errors import InUse
from ufr_desktop.storage.lock import lock_name
from ufr_desktop.ui.editor.controls import ask_file, form, pick_box
from ufr_desktop.ui.editor.map.tools import Coverage
from ufr_desktop.ui.editor.map.tracing import PICTURE_FILTER, read_picture
from ufr_desktop.ui.editor.panels.sheet import RULES
from ufr_desktop.ui.editor.window import EditorWindow
from ufr_desktop.ui.editor.workbench import Workbench
from ufr_desktop.ui.errors import explain
from ufr_desktop.ui.message import Message
from ufr_desktop.ui.widgets.basic import Card, Dialog, Label, busy, button, column, describe, row

DRAWN_BOARDS = "drawn boards"  # in the user's folder
_RESCUED = (
    "The pack was changed after the editor last stopped. Undo goes back to the work that was not saved."
)
_HOW_TO_TRACE = (
    "Drag right round the coast to fill it with land. The Picture tool moves and scales the picture."
)

editors: dict[Path, EditorWindow] = {}  # those that are open


def open_editor(path: Path, blank: Design | None = None) -> EditorWindow:
    """Or raises the window that has it. Raises `BadInput`."""
    path = real_path(path)
    if path not in editors:
        try:
            lock = lock_name(path)
        except InUse:
            raise BadInput(f"{path} is already open in another editor. Close it there first.") from None
        try:
            folder = DesignFolder(path)
            opened = folder.open(blank)
            editors[path] = window = EditorWindow(Workbench(folder, opened))
        except BaseException:
            lock.close()
            raise
        window.bench.tell_of_copy = path.parent != real_path(user_folder(DRAWN_BOARDS))
        window.closed.connect(lock.close)
        window.closed.connect(lambda: editors.pop(path))
        window.wants_another.connect(lambda: BoardChooser(window).show())
        if opened.files is None and not opened.design.cities:
            window.toolbox.tools["Land"].trigger()
        if notice := _RESCUED if opened.rescued else opened.notice:
            window.notice.post(Message(notice))
    window = editors[path]
    window.show()
    window.raise_()
    window.activateWindow()
    return window


def report(error: BaseException) -> None:
    """Of an error that nothing caught."""
    text = explain(error).replace("your game goes on", "your board is as it was")
    for window in editors.values():
        window.notice.post(Message(text, grave=True))


def _title(folder: Path) -> str:
    try:
        return read_heading(Problems(read_pack(folder).files))[1]
    except BadInput:
        return folder.name


class BoardChooser(Dialog):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__("Board editor", parent)
        self.name = QLineEdit("My realm", maxLength=limits.NAME_LETTERS)
        describe(self.name, "The new board's title")
        self.rules = pick_box("Rules", RULES, lambda _: None)
        self._packs = [pack for pack in installed_packs.list_packs() if pack.realm]
        self.packs = pick_box(
            "A board to copy", {pack.key: pack.label for pack in self._packs}, lambda _: None
        )
        self._mine = sorted(
            user_folder(DRAWN_BOARDS).glob("[!.]*/"), key=lambda folder: -folder.stat().st_mtime
        )
        self.mine = QListWidget()
        describe(self.mine, "Your boards")
        self.mine.addItems(list(map(_title, self._mine)))
        self.mine.setCurrentRow(0)
        self.mine.itemActivated.connect(self._go_on)
        self.problem = Label(role="warning", wrap=True)
        copies = row(
            self.packs,
            button("Copy it", lambda: self.copy(self._packs[self.packs.currentIndex()].folder)),
            button(
                "Copy a shared file…",
                lambda: ask_file(
                    self, "A shared board", f"Shared boards (*{ARCHIVE_SUFFIX} *.zip)", self.copy
                ),
            ),
        )
        copies.setStretchFactor(self.packs, 1)
        new = column(
            Label("A new board", "heading"),
            form({"Title": self.name, "Rules": self.rules}),
            row(
                button("Start blank", self.blank, "primary"),
                button(
                    "Trace a picture…",
                    lambda: ask_file(self, "A picture to trace", PICTURE_FILTER, self.trace),
                ),
                None,
            ),
            Label("Or start from another board:", "muted"),
            copies,
        )
        go_on = button("Open", self._go_on)
        go_on.setEnabled(bool(self._mine))
        elsewhere = button(
            "Open a pack's folder…", lambda: ask_file(self, "A board pack", "", self.open_folder)
        )
        old = column(Label("Your boards", "heading"), self.mine, row(go_on, elsewhere, None))
        self.fill(Card(new), Card(old), self.problem, size=(560, 520))
        self.name.selectAll()
        self.name.setFocus()
        self.name.returnPressed.connect(self.blank)

    def _attempt(self, start: Callable[[], object]) -> None:
        try:
            with busy():
                start()
        except BadInput as error:
            lines = str(error).split("\n")
            self.problem.setText(
                "\n".join(line[:300] for line in lines[:10]) + ("\n…" if len(lines) > 10 else "")
            )
        else:
            self.close()

    def _new_folder(self) -> Path:
        stem = installed_packs.file_stem(good_name(self.name.text()))
        return installed_packs.unused_folder(user_folder(DRAWN_BOARDS), stem, set())

    def _start_blank(self, size: tuple[int, int] = USUAL_SIZE) -> EditorWindow:
        realm = list(RULES)[self.rules.currentIndex()]
        return open_editor(self._new_folder(), blank_design(self.name.text(), realm, *size))

    def blank(self) -> None:
        self._attempt(self._start_blank)

    def trace(self, picture: Path) -> None:
        def start() -> None:
            image = read_picture(picture)  # a bad one starts no board
            window = self._start_blank(size_like(image.width(), image.height()))
            window.options.tracing.trace(picture)
            window.options.covers[Coverage.OUTLINE].click()
            window.notice.post(Message(_HOW_TO_TRACE))

        self._attempt(start)

    def copy(self, source: Path) -> None:
        def start() -> None:
            pack, folder = read_pack(source), self._new_folder()
            unfinished_board(pack.files, source)
            write_pack(renamed(pack, good_name(self.name.text())), folder)
            open_editor(folder)

        self._attempt(start)

    def open_folder(self, folder: Path) -> None:
        self._attempt(lambda: open_editor(folder))

    def _go_on(self) -> None:
        if self._mine:
            self.open_folder(self._mine[self.mine.currentRow()])
