"""Started as Windows starts a windowed program. The system's message box is replaced by a print."""

import os
import subprocess
import sys

import pytest

_START = """
import runpy, sys
from ufr_desktop.cli import no_console
no_console._message_box = lambda text: print("BOX", text, flush=True)
sys.stderr = None
{fault}
runpy.run_module("ufr_desktop", run_name="__main__")
"""


def start(*words, fault="", platform="offscreen"):
    command = [sys.executable, "-c", _START.format(fault=fault), *words]
    environment = os.environ | {"QT_QPA_PLATFORM": platform}
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", timeout=60)


@pytest.mark.parametrize(
    ("words", "how", "cause"),
    [
        (["partie <é>.ufr"], {}, "partie <é>.ufr: there is no such file"),
        (["--nonesuch"], {}, "unrecognized arguments: --nonesuch"),
        ([], {"fault": "sys.modules['PySide6.QtWidgets'] = None"}, "Qt"),
        ([], {"fault": "sys.modules['ufr_desktop.ui.art'] = None"}, "ModuleNotFoundError"),
        ([], {"platform": "nonesuch"}, "nonesuch" if sys.platform == "linux" else "platform plugin"),
    ],
)
def test_a_failed_start_shows_one_box_and_keeps_a_log(user_home, words, how, cause):
    done, log = start(*words, **how), user_home / "logs" / "errors.log"
    assert done.returncode in (1, 2)
    assert done.stdout.count("BOX The game cannot start: ") == 1 and "Traceback" not in done.stdout
    assert cause in done.stdout and str(log) in done.stdout
    assert cause in log.read_text(encoding="utf-8")


def test_the_box_is_shown_though_the_log_cannot_be_written(user_home):
    (user_home / "logs").touch()
    said = start("lost.ufr").stdout
    assert "lost.ufr: there is no such file" in said and "could not be logged" in said


def test_a_start_that_succeeds_shows_no_box(user_home):
    done = start("--version")
    assert done.returncode == 0 and "BOX" not in done.stdout and not (user_home / "logs").exists()
