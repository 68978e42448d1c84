"""A design's folder. It is an ordinary pack, which other programs may change too.

Writing the pack takes a moment and several files. So each edit first goes whole into one hidden file, which
is removed once the pack has caught up, and from which the design comes back after a crash.
"""

import hashlib
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.pack import Pack, files_by_name, read_as_typed, read_pack, replace_files
from ufr_desktop.boards.packs.schema import BOARD_FILE, SKETCH_FILE
from ufr_desktop.boards.packs.textfiles import read_bytes
from ufr_desktop.boards.packs.writing import FILES
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import OWN_FILE, CannotWrite, cause_of, write_file
from ufr_desktop.core.realm import Realm
from ufr_desktop.mapmaking.editing.design import Design, Tracing
from ufr_desktop.mapmaking.editing.opening import design_of
from ufr_desktop.mapmaking.editing.sheet_edits import blank_design
from ufr_desktop.mapmaking.redrafting import drafted_files, kept_copy

JOURNAL = ".unsaved"
TRACING = ".tracing"
_PICTURE = re.compile(r"\.tracing-[0-9a-f]{12}\.jpg")


class ChangedOutside(Exception):
    """Another program has changed the pack, so nothing was written."""


class _Journal(Struct):
    design: Design
    known: frozenset[str]  # digests of the pack's files, as the editor found or left them


class Opened(NamedTuple):
    design: Design
    files: dict[str, str] | None  # that it was read from; None if the pack has still to be written
    rescued: Design | None = None  # unsaved work, on a pack that has been changed since
    notice: str = ""


def _digests(files: dict[str, str]) -> frozenset[str]:
    texts = (f"{name}\n{files.get(name, '')}" for name in FILES)
    return frozenset(hashlib.sha256(text.encode()).hexdigest() for text in texts)


class DesignFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.others: dict[str, str] = {}  # the pack's other text files, such as its sketch
        self._on_disk: dict[str, str] = {}
        self._ours: set[str] = set()  # the files that hold nothing but what the editor wrote
        self._known: frozenset[str] = frozenset()
        self._unsaved: Design | None = None
        self._tracing: Tracing | None = None

    def open(self, blank: Design | None = None) -> Opened:
        """A folder that is empty or not there gets a `blank` board. Raises `BadInput` with every problem."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(
                f"{self.path}: this cannot be a board's folder: {error.strerror or error}"
            ) from None
        self._look()
        self._tracing = self._read_tracing()
        journal, notice = self._read_journal()
        if journal and _digests(self._on_disk) <= journal.known:
            return Opened(
                journal.design, None, notice="Your last changes had not reached the pack. They are back."
            )
        try:
            return self._read(blank)._replace(rescued=journal.design if journal else None, notice=notice)
        except BadInput as error:
            if journal is None:
                raise
            return Opened(
                journal.design,
                None,
                notice=f"Your last changes are back, in place of files with faults: {error}",
            )

    def reread(self) -> Opened | None:
        """The pack, if another program has changed it. Raises `BadInput`, once, if it is now faulty."""
        before = self._on_disk
        self._look()
        return None if self._on_disk == before else self._read(None)

    def _look(self) -> None:
        files = read_as_typed(self.path).files
        self.others = {name: text for name, text in files.items() if name not in FILES}
        now = {name: files.get(name, "") for name in FILES}
        self._ours = {name for name in self._ours if now[name] == self._on_disk[name]}
        self._on_disk = now
        self._known |= _digests(now)

    def _read(self, blank: Design | None) -> Opened:
        if self._on_disk[BOARD_FILE]:
            files = read_pack(self.path).files
            return Opened(replace(design_of(Pack(files), self.path), tracing=self._tracing), files)
        if SKETCH_FILE in self.others and blank is None:
            return Opened(design_of(Pack(drafted_files(read_as_typed(self.path).files))), None)
        if any(not name.startswith(".") for name in files_by_name(self.path)) and blank is None:
            raise BadInput(
                f"{self.path}: there is no {BOARD_FILE} here. For a new board, name a new or empty folder."
            )
        name = "".join(filter(str.isprintable, self.path.resolve().name))[: limits.NAME_LETTERS].strip()
        return Opened(blank or blank_design(name or "My board", Realm.IRON_DRAGON), None)

    def _read_journal(self) -> tuple[_Journal | None, str]:
        path = self.path / JOURNAL
        try:
            if path.is_file() and path.stat().st_size <= 10 * limits.PACK_BYTES:
                return msgspec.msgpack.decode(path.read_bytes(), type=_Journal), ""
        except (OSError, msgspec.DecodeError):
            return (
                None,
                "The record of your last few seconds' work is damaged. This is the board as last saved.",
            )
        return None, ""

    def _read_tracing(self) -> Tracing | None:
        with suppress(BadInput, msgspec.DecodeError):
            tracing = msgspec.json.decode(read_bytes(self.path / TRACING), type=Tracing)
            return tracing if _PICTURE.fullmatch(tracing.file) and tracing.width > 0 else None
        return None

    def note(self, design: Design) -> None:
        """Make an edit safe."""
        self._unsaved = design
        write_file(self.path / JOURNAL, msgspec.msgpack.encode(_Journal(design, self._known)), OWN_FILE)

    def write(self, design: Design, files: dict[str, str]) -> Path | None:
        """Returns where the files that it replaced are kept, if anyone else had written them."""
        present = read_as_typed(self.path).files
        if any(present.get(name, "") != text for name, text in self._on_disk.items()):
            raise ChangedOutside
        changed = {name: text for name, text in files.items() if text != self._on_disk[name]}
        theirs = [
            path for name, path in files_by_name(self.path).items() if name in changed.keys() - self._ours
        ]
        copy = kept_copy(theirs, self.path.resolve().name) if theirs else None
        self._known = _digests(self._on_disk) | _digests(self._on_disk | files)
        if changed:
            self.note(self._unsaved or design)
            try:
                replace_files(changed, self.path)
            finally:  # even if only some were replaced, that was not another program's doing
                self._look()
        self._ours |= changed.keys()
        if design.tracing != self._tracing:
            write_file(self.path / TRACING, msgspec.json.encode(design.tracing), OWN_FILE)
            self._tracing = design.tracing
        if self._unsaved is None or self._unsaved is design:
            self._forget(self.path / JOURNAL)
            self._unsaved = None
        return copy

    def keep_picture(self, jpeg: bytes) -> str:
        """Copies a picture to trace into the folder, and returns its name there."""
        name = f".tracing-{hashlib.sha256(jpeg).hexdigest()[:12]}.jpg"
        write_file(self.path / name, jpeg, OWN_FILE)
        return name

    def tidy(self) -> None:
        """On closing: the copies of pictures that only undo could have brought back."""
        for name, path in files_by_name(self.path).items() if self._unsaved is None else ():
            if _PICTURE.fullmatch(name) and not (self._tracing and self._tracing.file == name):
                self._forget(path)

    def _forget(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise CannotWrite(path, cause_of(error, path)) from error
