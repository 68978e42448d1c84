"""The one way to write a user's file: whole or not at all, and never over a file of another kind."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from ufr_desktop.core.errors import BadInput

T = TypeVar("T")

FULL = "the disk is full"
READ_ONLY = "the file or its folder is read-only"
IN_USE = "it is in use by another program. Close it there, and try again"
NO_FOLDER = "its folder is not there"
PROTECTED = "it is write-protected"

_CAUSES = {errno.ENOSPC: FULL, errno.EROFS: READ_ONLY, errno.EACCES: READ_ONLY, errno.EBUSY: IN_USE}
_WINDOWS = sys.platform == "win32"
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.3, 0.4)  # seconds; a virus scanner lets go within them


class CannotWrite(BadInput):
    """Whatever was at the path is as it was."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(path, cause)

    def __str__(self) -> str:
        return "{} cannot be saved: {}.".format(*self.args)


class FileKind(NamedTuple):
    """What is being written. Only an empty file, or one that it `recognises` by content, is replaced."""

    name: str  # with its article: "a ledger"
    recognises: Callable[[Path], bool]


OWN_FILE = FileKind("a file", lambda path: True)  # for a name that the program chose, in its own folder


def write_file(path: Path, data: bytes, kind: FileKind) -> None:
    write_files({path: data}, kind)


def write_files(files: Mapping[Path, bytes], kind: FileKind, *, follow_links: bool = True) -> None:
    """All are checked and written aside before any is replaced, so a full disk spoils none."""
    with ExitStack() as stack:
        for path, data in files.items():
            unfinished = stack.enter_context(replacing(path, kind, follow_links=follow_links))
            with unfinished.open("wb") as file:
                file.write(data)
                file.flush()
                _flush(file.fileno())


@contextmanager
def replacing(path: Path, kind: FileKind, *, follow_links: bool = True) -> Iterator[Path]:
    """Gives an empty file to fill and close. It takes the place of `path` once it is all on disk.

    Without `follow_links`, a link at `path` is itself replaced, and what it led to is left alone.
    """
    try:
        drop_link = not follow_links and path.is_symlink()
        target = path if drop_link else real_path(path)
        if not drop_link:
            check_replaceable(path, kind)
        unfinished = target.with_name(f".{target.name[:32]}.{os.urandom(4).hex()}.part")
        unfinished.touch(exist_ok=False)
        try:
            if not drop_link:
                with suppress(OSError):  # there is no earlier file, or the disk keeps no permissions
                    unfinished.chmod(stat.S_IMODE(target.stat().st_mode))
            yield unfinished
            with patiently(lambda: unfinished.open("r+b")) as file:
                _flush(file.fileno())
            patiently(lambda: unfinished.replace(target))
        except BaseException:
            with suppress(OSError):
                patiently(unfinished.unlink)
            raise
    except OSError as error:
        raise CannotWrite(path, cause_of(error, path)) from error
    _flush_folder(target.parent)


def check_replaceable(path: Path, kind: FileKind) -> None:
    """Raises what `replacing` would about a file at `path`, for those who would know before long work."""
    try:
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):
            what = "a folder" if stat.S_ISDIR(found.st_mode) else "not an ordinary file"
            raise CannotWrite(path, f"it is {what}. Choose another name")
        if found.st_size and not patiently(lambda: kind.recognises(path)):
            raise CannotWrite(path, f"the file there is not {kind.name}, so it is kept. Choose another name")
    except FileNotFoundError:
        return
    except OSError as error:
        raise CannotWrite(path, cause_of(error, path)) from error
    if is_protected(path):
        raise CannotWrite(path, PROTECTED)


def is_protected(path: Path) -> bool:
    """Marked read-only, even if this user could override the mark, or not this user's to write."""
    try:
        return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))
    except OSError:
        return False


def first_bytes(path: Path, count: int) -> bytes:
    with path.open("rb") as file:
        return file.read(count)


def real_path(path: Path) -> Path:
    """The file itself, whatever links lead to it and wherever the working folder moves."""
    return Path(os.path.realpath(path))


def same_file(one: Path, other: Path) -> bool:
    """The file system decides, as only it knows of hard links and whether it tells capitals apart."""
    try:
        return one.samefile(other)
    except OSError:
        return real_path(one) == real_path(other)


def patiently(work: Callable[[], T]) -> T:
    """Windows refuses a file that another program has open. Wait about a second, then call it busy."""
    pauses = iter(_PAUSES)
    while True:
        try:
            return work()
        except PermissionError as error:
            if not _WINDOWS:
                raise
            if (pause := next(pauses, None)) is None:
                raise OSError(errno.EBUSY, "it is in use by another program") from error
            time.sleep(pause)


def cause_of(error: OSError, path: Path) -> str:
    """Why `path` could not be written, in a player's words."""
    if not os.path.isdir(real_path(path).parent):  # noqa: PTH112 (Path.is_dir can itself raise)
        return NO_FOLDER
    return _CAUSES.get(error.errno or 0, error.strerror or str(error))


def _flush(handle: int) -> None:
    if sys.platform == "darwin":  # where fsync stops at the drive's own cache
        import fcntl

        with suppress(OSError):  # network disks lack it
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def _flush_folder(folder: Path) -> None:
    """Put a renaming on disk. Windows has no such call, and needs none."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            _flush(handle)
        finally:
            os.close(handle)
