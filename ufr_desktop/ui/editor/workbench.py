"""The open design: its edits and their undoing, and the saving and checking that follow each one."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from ufr_desktop.boards.model import Board
from ufr_desktop.boards.packs.pack import Pack
from ufr_desktop.core.errors import BadInput
from ufr_desktop.mapmaking.editing import place_edits
from ufr_desktop.mapmaking.editing.building import board_of
from ufr_desktop.mapmaking.editing.design import CannotEdit, Design, Thing
from ufr_desktop.mapmaking.editing.folder import ChangedOutside, DesignFolder, Opened
from ufr_desktop.mapmaking.editing.history import EditHistory
from ufr_desktop.mapmaking.editing.proof import Proof, Wording, first_proof, make_proof
from ufr_desktop.mapmaking.editing.review import Review, review
from ufr_desktop.session.worker import Failure
from ufr_desktop.ui.editor.background import DiskJobs, ProcessJobs
from ufr_desktop.ui.errors import log_error
from ufr_desktop.ui.message import Message

_PAUSE_MS = 250  # after an edit, before the slow work starts
_WATCH_MS = 2000  # between looks for another program's changes


class Workbench(QObject):
    painted = Signal()  # `design` has changed, perhaps in the middle of a stroke
    edited = Signal()  # an edit is complete, or undone
    built = Signal()  # there is a newer `board`
    reviewed = Signal()
    picked = Signal(bool)  # whether the selected thing is new, and wants a name
    saving = Signal()  # `unsaved` or `trouble` may have changed
    said = Signal(object)  # a `Message`

    def __init__(self, folder: DesignFolder, opened: Opened, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.folder = folder
        self.history = EditHistory(opened.rescued or opened.design)
        self.history.record(opened.design, "Changes made outside the editor")
        self.design = opened.design  # with any stroke in progress
        self.selected: Thing | None = None
        self.board: Board = board_of(opened.design)
        self.built_from = opened.design
        self.review: Review | None = None
        self.trouble = ""  # why the work is not being saved
        self.checker = ProcessJobs(self)
        self._press, self._disk = ProcessJobs(self), DiskJobs(self)
        self._wording: Wording = {}
        self._typed = None if opened.files is None else (opened.design, opened.files)
        self._saved = None if opened.files is None else opened.design  # what the pack holds
        self._proved: tuple[Design, Pack] | None = None
        self._reviewed: Design | None = None
        self._waiting: list[Callable[[Pack], object]] = []
        self.tell_of_copy = True  # of the files that it replaces
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._prove)
        self._watch = QTimer(self, interval=_WATCH_MS)
        self._watch.timeout.connect(self.look_outside)
        for jobs in (self._press, self._disk):
            jobs.failed.connect(self._cannot_save)
        self.checker.failed.connect(self._cannot_check)
        self._watch.start()
        self._pause.start(0)
        if opened.files is None or opened.rescued:
            self._saved = None
            self._note()

    # Editing

    def edit(self, name: str, change: Callable[[Design], Design], run: str = "") -> bool:
        """Whether it was allowed. If not, the user is told why."""
        try:
            design = change(self.history.design)
        except CannotEdit as refusal:
            self.said.emit(Message(str(refusal), grave=True))
            self._show()
            return False
        if self.history.record(design, name, run):
            self._changed()
        else:
            self._show()
        return True

    def make(self, name: str, change: Callable[[Design], place_edits.Made], new: bool = True) -> None:
        """An edit after which what it made or renamed is selected."""

        def selecting(design: Design) -> Design:
            design, self.selected = change(design)
            return design

        if self.edit(name, selecting):
            self.picked.emit(new)

    def preview(self, design: Design) -> None:
        """A stroke so far. `edit` ends it."""
        self.design = design
        self.painted.emit()

    def select(self, thing: Thing | None) -> None:
        self.selected = thing
        self.picked.emit(False)

    def undo(self) -> None:
        self.history.undo()
        self._changed()

    def redo(self) -> None:
        self.history.redo()
        self._changed()

    def _changed(self) -> None:
        self._note()
        self._pause.start(_PAUSE_MS)
        self._show()
        self.saving.emit()

    def _show(self) -> None:
        self.design = self.history.design
        if self.selected and not place_edits.points_of(self.design, self.selected):
            self.selected = None
        self.painted.emit()
        self.edited.emit()

    # Saving and checking

    @property
    def unsaved(self) -> bool:
        """Whether the pack is behind. The journal is not, unless there is `trouble`."""
        return self._saved is not self.history.design

    @property
    def checking(self) -> bool:
        return self._reviewed is not self.history.design

    def with_pack(self, then: Callable[[Pack], object]) -> None:
        """Calls back with the design as a pack, once that is built and `review` is of it."""
        self._waiting.append(then)
        self._carry_on()

    def _note(self) -> None:
        design = self.history.design

        def note() -> None:
            if design is self.history.design:  # or a later job will do it
                self.folder.note(design)

        self._disk.ask(note, lambda _: None)

    def _prove(self) -> None:
        if self._press.pending:
            return
        if self._typed:
            (design, files), self._typed = self._typed, None
            self._press.ask(partial(first_proof, design, files), partial(self._take_proof, design))
        else:
            design = self.history.design
            self._press.ask(partial(make_proof, design, self._wording), partial(self._take_proof, design))

    def _take_proof(self, design: Design, proof: Proof) -> None:
        self._wording = proof.wording
        if design is not self.history.design:
            self._pause.start(_PAUSE_MS)
            return
        self.board, self.built_from = proof.board, design
        files = {name: text for name, text in proof.files.items() if text}
        self._proved = design, Pack(self.folder.others | files)
        self._disk.ask(partial(self._write, design, proof), partial(self._written, design))
        self.built.emit()
        self._carry_on()

    def _write(self, design: Design, proof: Proof) -> Path | ChangedOutside | None:
        try:
            return self.folder.write(design, proof.files if design is not self._saved else {})
        except ChangedOutside as change:
            return change

    def _written(self, design: Design, outcome: Path | ChangedOutside | None) -> None:
        if isinstance(outcome, ChangedOutside):
            self._disk.ask(self._reread, self._take_over)
            return
        self._saved, self.trouble = design, ""
        self.saving.emit()
        if outcome and self.tell_of_copy:
            self.tell_of_copy = False
            self.said.emit(Message(f"The pack's files as you found them are kept in {outcome}"))

    def _carry_on(self) -> None:
        if self._proved is None or self._proved[0] is not self.history.design:
            if not self._pause.isActive():
                self._prove()  # again, if it failed
            return
        design, pack = self._proved
        if self._reviewed is design:
            waiting, self._waiting = self._waiting, []
            for then in waiting:
                then(pack)
        elif not self.checker.pending:
            self.checker.ask(partial(review, pack.files), partial(self._take_review, design))

    def _take_review(self, design: Design, found: Review) -> None:
        self.review, self._reviewed = found, design
        self.reviewed.emit()
        self._carry_on()

    def _cannot_save(self, failure: Failure) -> None:
        where = f" {log_error(failure.error, failure.details)}" if failure.details else ""
        if failure.error != self.trouble:
            self.said.emit(Message(f"Your work is not being saved: {failure.error}{where}", grave=True))
        self.trouble = failure.error
        self.saving.emit()

    def _cannot_check(self, failure: Failure) -> None:
        self._waiting = []
        where = log_error(failure.error, failure.details)
        self.said.emit(Message(f"The board could not be checked: {failure.error}. {where}", grave=True))

    # Other programs

    def look_outside(self) -> None:
        """For another program's changes; and if saving has failed, it is tried again."""
        if self._disk.pending or self.design is not self.history.design:
            return
        if self.trouble and self.unsaved:
            self._note()
            self._prove()
        self._disk.ask(self._reread, self._take_over)

    def _reread(self) -> Opened | BadInput | None:
        try:
            return self.folder.reread()
        except BadInput as error:
            return error

    def _take_over(self, found: Opened | BadInput | None) -> None:
        if found is None:
            return
        if isinstance(found, BadInput):
            text = "The pack was changed outside the editor, and cannot be read. Your board is as it was."
            self.said.emit(Message(f"{text}\n{found}", grave=True))
            if self.unsaved:
                self._pause.start(_PAUSE_MS)
            return
        self.history.record(found.design, "Changes made outside the editor")
        self._typed = None if found.files is None else (self.history.design, found.files)
        self._changed()
        self.said.emit(
            Message("The pack was changed outside the editor. This is the new one; Undo takes that back.")
        )

    def save_now(self) -> bool:
        """Waits until the pack is written. Returns whether it is."""
        self._disk.wait()
        if self.unsaved:
            design = self.history.design
            with suppress(BadInput):
                self.folder.note(design)
            try:
                if self._typed:
                    self._wording = first_proof(*self._typed).wording
                self.folder.write(design, make_proof(design, self._wording).files)
                self._saved, self.trouble = design, ""
            except ChangedOutside:
                self.trouble = "another program has just changed the pack"
            except BadInput as error:
                self.trouble = str(error)
        self.saving.emit()
        return not self.unsaved

    def close(self) -> None:
        for timer in (self._pause, self._watch):
            timer.stop()
        for jobs in (self._press, self.checker, self._disk):
            jobs.close()
        with suppress(BadInput):
            self.folder.tidy()
