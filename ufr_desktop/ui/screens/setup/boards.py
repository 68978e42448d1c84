"""Picking, previewing, installing and removing a realm's board."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QFileDialog, QPlainTextEdit

from ufr_desktop.boards.model import Terrain
from ufr_desktop.boards.packs.archive import ARCHIVE_SUFFIX
from ufr_desktop.boards.packs.pack import Pack, find_pack, load_board, named_folders
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.realm import Realm
from ufr_desktop.mapmaking import installed_packs
from ufr_desktop.mapmaking.checking import check_pack, require_playable
from ufr_desktop.mapmaking.deck_import import DECK_SUFFIXES
from ufr_desktop.mapmaking.event_places import missed_events
from ufr_desktop.ui.board.picture import board_picture
from ufr_desktop.ui.widgets.basic import Card, Label, Picture, busy, button, column, row

_PREVIEW = 760  # pixels
_NOTE_LINES = 6


class BoardPicker(Card):
    installed = Signal(object)  # a `Listed`, which may be for the other realm

    def __init__(self, realm: Realm, key: str) -> None:
        self.realm = realm
        self.packs = QComboBox()
        self.packs.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.packs.setAccessibleName(f"{realm.label} board")
        self.preview = Picture(Qt.AspectRatioMode.KeepAspectRatio)
        self.preview.setMinimumHeight(140)
        self.preview.setAccessibleName("Preview of the board")
        self.figures = Label(role="muted", wrap=True)
        self.problems = QPlainTextEdit(readOnly=True)
        self.problems.setAccessibleName("Problems")
        self.notes = QPlainTextEdit(readOnly=True)
        self.notes.setAccessibleName("Notes on the board")
        self.notes.setMaximumHeight(_NOTE_LINES * self.notes.fontMetrics().lineSpacing())
        self.remove_button = button("Remove", self.remove, tip="Saved games keep their own copy of the board")
        top = row(Label(realm.label, "heading"), self.packs, self.remove_button, spacing=10)
        top.setStretchFactor(self.packs, 1)
        install = button(
            "Install a pack…", self._ask_pack, tip="A pack's folder, or a downloaded transcription's"
        )
        shared = button("A shared board…", self._ask_shared, tip="Install a board that came as one file")
        deck = button("Deck from a spreadsheet…", self._ask_deck, tip="Columns: card, load, city, payoff")
        layout = column(
            top,
            self.preview,
            self.problems,
            self.figures,
            self.notes,
            row(install, shared, None),
            row(deck, None),
        )
        layout.setStretchFactor(self.preview, 1)
        super().__init__(layout)
        self.problems.hide()
        self.notes.hide()
        self._previewed = ""
        self._list(key)
        self.packs.activated.connect(lambda _: self.choose(self.key))

    @property
    def key(self) -> str:
        return str(self.packs.currentData() or self.realm)

    def pack(self) -> Pack:
        """The owner may have edited an installed pack since, so it is checked again."""
        pack = find_pack(self.key)
        return pack if self.key == self.realm else require_playable(pack, named_folders().get(self.key))

    def install_pack(self, folder: Path) -> None:
        self._install(lambda: installed_packs.install_pack(folder))

    def install_deck(self, file: Path) -> None:
        self._install(lambda: installed_packs.install_deck(file, self.key))

    def remove(self) -> None:
        key = self.key
        try:
            kept = installed_packs.remove_pack(key)
        except BadInput as error:
            self._list(key)
            self._complain(f"Nothing was removed.\n\n{error}")
            return
        self.choose(self.realm)
        self._add_note(f"{key} is removed. Its files are kept in {kept}")

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(
            0, self, self._first_preview
        )  # drawing a board takes a moment, so show the tab first

    def show_board(self) -> None:
        try:
            with busy():
                pack = self.pack()
                board = load_board(pack)
                warnings = [] if self.key == self.realm else check_pack(pack) + missed_events(pack)
                if self._previewed != self.key:
                    self.preview.image, self._previewed = (
                        board_picture(board, _PREVIEW, _PREVIEW),
                        self.key,
                    )
        except BadInput as error:
            self._complain(str(error))
            return
        posts = sum(post.terrain is not Terrain.SEA for post in board.posts)
        self.figures.setText(
            f"{posts:,} mileposts, {len(board.cities)} cities, {len(board.cards)} demand cards"
        )
        self._complain("")
        if warnings:
            self._add_note("\n".join(map(str, warnings)))
        self.preview.update()

    def _first_preview(self) -> None:
        if not self._previewed and self.problems.isHidden():
            self.show_board()

    def _list(self, key: str) -> None:
        self.packs.clear()
        packs = installed_packs.list_packs()
        for pack in packs:
            if pack.realm is self.realm:
                self.packs.addItem(pack.label, pack.key)
            elif pack.problem:  # listed so that it can be removed
                self.packs.addItem(f"{pack.key} (cannot be read)", pack.key)
        self.packs.setCurrentIndex(max(self.packs.findData(key), 0))
        self.remove_button.setEnabled(any(pack.key == self.key and not pack.bundled for pack in packs))

    def _install(self, install: Callable[[], installed_packs.Installed]) -> None:
        try:
            with busy():
                installed = install()
        except BadInput as error:
            self._complain(f"Nothing was installed.\n\n{error}")
            return
        if installed.pack.realm is not self.realm:
            self.choose(self.key)
        self.installed.emit(installed.pack)
        if installed.earlier:
            self._add_note(f"The earlier {installed.pack.key} is replaced, and kept in {installed.earlier}")

    def _add_note(self, text: str) -> None:
        self.notes.setPlainText(f"{text}\n{self.notes.toPlainText()}".strip())
        self.notes.show()

    def choose(self, key: str) -> None:
        self._list(key)
        self._previewed = ""
        self.show_board()

    def _complain(self, text: str) -> None:
        self.notes.clear()
        self.notes.hide()
        self.problems.setPlainText(text)
        self.problems.setVisible(bool(text))
        self.preview.setVisible(not text)
        self.figures.setVisible(not text)

    def _ask_pack(self) -> None:
        self._ask("Install a board pack", QFileDialog.FileMode.Directory, "", self.install_pack)

    def _ask_shared(self) -> None:
        kinds = f"Shared boards (*{ARCHIVE_SUFFIX} *.zip)"
        self._ask("Install a shared board", QFileDialog.FileMode.ExistingFile, kinds, self.install_pack)

    def _ask_deck(self) -> None:
        kinds = " ".join(f"*{suffix}" for suffix in DECK_SUFFIXES)
        self._ask(
            "Read a demand deck",
            QFileDialog.FileMode.ExistingFile,
            f"Spreadsheets ({kinds})",
            self.install_deck,
        )

    def _ask(self, title: str, mode: QFileDialog.FileMode, kinds: str, then: Callable[[Path], None]) -> None:
        dialog = QFileDialog(self, title, str(Path.home()), kinds)
        dialog.setFileMode(mode)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(lambda name: then(Path(name)))
        dialog.open()
