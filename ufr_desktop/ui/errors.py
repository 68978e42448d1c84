"""Unexpected errors are written to a log and shown, and the game goes on."""

import contextlib
import traceback
from datetime import datetime

from ufr_desktop import __version__
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.folders import user_folder

_LARGEST_LOG = 1_000_000


def log_error(summary: str, details: str) -> str:
    """Append to the log, and return a sentence that says where it is."""
    path = user_folder("logs", "errors.log")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.suppress(FileNotFoundError):
            if path.stat().st_size > _LARGEST_LOG:
                path.replace(path.with_name("errors.old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} version {__version__}: {summary}\n{details}\n")
    except OSError:
        return "The details could not be logged."
    return f"The details are in {path}."


def explain(error: BaseException) -> str:
    """Log an error that nothing caught, and put it in words."""
    if isinstance(error, BadInput):
        return str(error)
    summary = f"{type(error).__name__}: {error}"
    where = log_error(summary, "".join(traceback.format_exception(error)))
    return f"Something went wrong, but your game goes on. {summary}\n{where}"
