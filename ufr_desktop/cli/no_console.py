"""A program started from a Windows or macOS desktop has nowhere to print why it cannot start."""

import ctypes
import io
import re
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr

from ufr_desktop.ui.errors import log_error

_TITLE = "Ultimate Fantasy Rails"
_ERROR_ICON_IN_FRONT = 0x10 | 0x10000  # MB_ICONERROR | MB_SETFOREGROUND
_ALERT = ("on run argv", "display alert (item 1 of argv) message (item 2 of argv) as critical", "end run")
_LONGEST_CAUSE = 1000  # the log has it all


class _Unread(io.StringIO):
    """Standard error that nobody sees."""


def run(main: Callable[[], int]) -> int:
    """Run the command, and show its failure, if any."""
    with redirect_stderr(_Unread()):
        try:
            status = main()
        except Exception as error:
            traceback.print_exc()
            print(f"ufr: {type(error).__name__}: {error}", file=sys.stderr)
            status = 1
        if status:
            show_failure()
    return status


def show_failure() -> None:
    """If standard error goes unread, log it, and show its last message in a box."""
    if not isinstance(sys.stderr, _Unread):
        return
    said = sys.stderr.getvalue()
    cause = re.split("^ufr: ", said, flags=re.MULTILINE)[-1].strip()[:_LONGEST_CAUSE]
    _message_box(f"The game cannot start: {cause}\n\n{log_error('The game cannot start', said)}")


def _message_box(text: str) -> None:
    """The system's own, since Qt may be what is missing."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, _TITLE, _ERROR_ICON_IN_FRONT)
    elif sys.platform == "darwin":
        script = [word for line in _ALERT for word in ("-e", line)]
        subprocess.run(["/usr/bin/osascript", *script, _TITLE, text], check=False)
