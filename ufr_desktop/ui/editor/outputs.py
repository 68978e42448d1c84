"""Getting a board out of the editor: installed, shared as one file, or printed."""

import time
from collections.abc import Callable, Generator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from ufr_desktop.boards.model import Board
from ufr_desktop.boards.packs.archive import ARCHIVE_SUFFIX, write_archive
from ufr_desktop.boards.packs.pack import Pack
from ufr_desktop.core.errors import BadInput
from ufr_desktop.mapmaking import installed_packs
from ufr_desktop.ui.editor.controls import NumberBox, ask_file, form, pick_box
from ufr_desktop.ui.editor.printout import PAPERS, SPACINGS, Printout
from ufr_desktop.ui.editor.workbench import Workbench
from ufr_desktop.ui.message import Message
from ufr_desktop.ui.widgets.basic import Dialog, Label, busy, button, row

_SLICE = 0.02  # seconds


def _if_playable(bench: Workbench, verb: str, then: Callable[[Pack], str]) -> None:
    """`then` returns what to tell the user."""

    def attempt(pack: Pack) -> None:
        try:
            if not (bench.review and bench.review.playable):
                raise BadInput("Put right the problems in the list first.")
            with busy():
                bench.said.emit(Message(then(pack)))
        except BadInput as error:
            bench.said.emit(Message(f"The board is not {verb}. {error}", grave=True))

    if bench.checking:
        bench.said.emit(Message("Checking the board first…"))
    bench.with_pack(attempt)


def install(bench: Workbench) -> None:
    _if_playable(bench, "installed", lambda pack: installed_packs.install(pack).in_words())


def share(bench: Workbench, path: Path) -> None:
    def write(pack: Pack) -> str:
        write_archive(pack.files, path)
        return f"The board is in {path}. A friend installs it with File > Open."

    _if_playable(bench, "shared", write)


def ask_share(bench: Workbench, parent: QWidget) -> None:
    name = installed_packs.file_stem(bench.design.name) + ARCHIVE_SUFFIX
    ask_file(parent, "Share the board", f"Shared boards (*{ARCHIVE_SUFFIX})", partial(share, bench), name)


class PrintDialog(Dialog):
    def __init__(self, board: Board, say: Callable[[Message], object], parent: QWidget) -> None:
        super().__init__("Print as a PDF", parent)
        self._board, self._say = board, say
        self._pages: Generator[int, None, None] | None = None
        usual = (
            "letter" if QLocale().measurementSystem() is QLocale.MeasurementSystem.ImperialUSSystem else "a4"
        )
        self.paper = pick_box("Paper", {name: name.title() for name in PAPERS}, self._refresh, usual)
        self.spacing = NumberBox("Spacing", range(SPACINGS[0], SPACINGS[1] + 1), self._refresh, 10)
        self.spacing.setSuffix(" mm apart")
        self.size_words = Label(wrap=True)
        self.bar = QProgressBar()
        self.bar.hide()
        self.save = button("Save the PDF…", self._ask, "primary")
        self.fill(
            form({"Paper": self.paper, "Mileposts": self.spacing}),
            self.size_words,
            self.bar,
            row(None, button("Cancel", self.close), self.save),
            size=(420, 200),
        )
        self._ticker = QTimer(self)
        self._ticker.timeout.connect(self._work)
        self.finished.connect(self._give_up)
        self._refresh(None)

    def _printout(self) -> Printout:
        return Printout(self._board, list(PAPERS)[self.paper.currentIndex()], self.spacing.value())

    def _refresh(self, _: object) -> None:
        self.size_words.setText(f"That is {self._printout().in_words()}")

    def _ask(self) -> None:
        ask_file(
            self,
            "Save the PDF",
            "PDF (*.pdf)",
            self.start,
            f"{installed_packs.file_stem(self._board.name)}.pdf",
        )

    def start(self, path: Path) -> None:
        printout = self._printout()
        self._path, self._pages = path, printout.write(path)
        self.bar.setMaximum(printout.pages)
        self.bar.show()
        self.save.setEnabled(False)
        self._ticker.start(0)

    def _work(self) -> None:
        until = time.perf_counter() + _SLICE
        try:
            for done in self._pages or ():
                if time.perf_counter() > until:
                    self.bar.setValue(done)
                    return
        except BadInput as error:
            self._say(Message(str(error), grave=True))
        else:
            self._say(Message(f"The PDF is in {self._path}"))
        self.close()

    def _give_up(self) -> None:
        self._ticker.stop()
        if self._pages:
            self._pages.close()
