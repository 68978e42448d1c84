"""Why a saved game cannot be used. Each has its own way out, so each has its own class."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ufr_desktop.core.errors import BadInput


class CorruptData(ValueError):
    """A fault in a save's contents, found by code that does not know the file's name."""


class Damaged(BadInput):
    """The file is not a whole, sound game. A backup may help."""

    def __init__(self, path: Path | None, cause: object) -> None:
        super().__init__(path, str(cause))

    def __str__(self) -> str:
        path, cause = self.args
        return f"{path or 'The game'} cannot be read: {cause.rstrip('.')}. The file has not been changed."


class TooNew(BadInput):
    """A later release wrote the file."""


class InUse(BadInput):
    """The game is open in another window."""


class CannotSave(BadInput):
    """The disk, the folder or the file does not take the game."""


@contextmanager
def error_context(path: Path | None, place: str = "") -> Iterator[None]:
    """Names the file, and the place in it, in any fault found inside."""
    try:
        yield
    except Damaged:
        raise
    except (CorruptData, BadInput) as error:
        if path is None:  # a game that came from no file
            raise BadInput(str(error)) from error
        raise Damaged(path, f"{place}: {error}" if place else error) from error
