"""Picking, previewing and installing a realm's board."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QFileDialog, QPlainTextEdit

from ufr_desktop.boards.model import Terrain
from ufr_desktop.boards.pack import Pack, find_pack, load_board
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.realm import Realm
from ufr_desktop.mapmaking import shelf
from ufr_desktop.mapmaking.checking import playable_pack
from ufr_desktop.mapmaking.decks_in import DECK_SUFFIXES
from ufr_desktop.ui.board.picture import board_picture
from ufr_desktop.ui.shell.files import busy
from ufr_desktop.ui.shell.widgets import Card, Label, Picture, button, column, row

_PREVIEW = 760  # pixels


class BoardPicker(Card):
    installed = Signal(object)  # a `shelf.Listed`, which may be for the other realm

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
        top = row(Label(realm.label, "heading"), self.packs, spacing=10)
        top.setStretchFactor(self.packs, 1)
        install = button(
            "Install a pack…", self._ask_pack, tip="A pack's folder, or a downloaded transcription's"
        )
        deck = button("Deck from a spreadsheet…", self._ask_deck, tip="Columns: card, load, city, payoff")
        layout = column(top, self.preview, self.problems, self.figures, row(install, deck, None))
        layout.setStretchFactor(self.preview, 1)
        super().__init__(layout)
        self.problems.hide()
        self._previewed = ""
        self._list(key)
        self.packs.activated.connect(self.show_board)

    @property
    def key(self) -> str:
        return str(self.packs.currentData() or self.realm)

    def pack(self) -> Pack:
        """The owner may have edited an installed pack since, so it is checked again."""
        return find_pack(self.key) if self.key == self.realm else playable_pack(self.key)

    def install_pack(self, folder: Path) -> None:
        self._install(lambda: shelf.install_pack(folder))

    def install_deck(self, file: Path) -> None:
        self._install(lambda: shelf.install_deck(file, self.key))

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(
            0, self, self._first_preview
        )  # drawing a board takes a moment, so show the tab first

    def show_board(self) -> None:
        try:
            with busy():
                board = load_board(self.pack())
                if self._previewed != self.key:
                    self.preview.image, self._previewed = (
                        board_picture(board, None, _PREVIEW, _PREVIEW),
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
        self.preview.update()

    def _first_preview(self) -> None:
        if not self._previewed and self.problems.isHidden():
            self.show_board()

    def _list(self, key: str) -> None:
        self.packs.clear()
        for it in shelf.list_packs(self.realm):
            self.packs.addItem(it.name if it.bundled else f"{it.name} ({it.key})", it.key)
        self.packs.setCurrentIndex(max(self.packs.findData(key), 0))

    def _install(self, install: Callable[[], shelf.Listed]) -> None:
        try:
            with busy():
                installed = install()
        except BadInput as error:
            self._complain(f"Nothing was installed.\n\n{error}")
            return
        self.show_board()
        self.installed.emit(installed)

    def choose(self, key: str) -> None:
        self._list(key)
        self._previewed = ""
        self.show_board()

    def _complain(self, text: str) -> None:
        self.problems.setPlainText(text)
        self.problems.setVisible(bool(text))
        self.preview.setVisible(not text)
        self.figures.setVisible(not text)

    def _ask_pack(self) -> None:
        self._ask("Install a board pack", QFileDialog.FileMode.Directory, "", self.install_pack)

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
        dialog.show()
