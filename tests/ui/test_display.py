import os
import subprocess
import sys

import pytest

from ufr_desktop.cli import main
from ufr_desktop.ui import display

pytestmark = pytest.mark.skipif(
    not sys.platform.startswith("linux"), reason="other systems always have a display"
)


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)


def test_no_display_gets_a_sentence(capsys):
    assert main([]) == 2
    assert "there is no display" in capsys.readouterr().err


def test_a_missing_library_is_named_by_its_package(monkeypatch, capsys):
    monkeypatch.setenv("DISPLAY", "never opened")
    monkeypatch.setattr(display, "_loads", lambda library: "cursor" not in library)
    assert main([]) == 2
    assert "sudo apt install libxcb-cursor0 " in capsys.readouterr().err


@pytest.mark.parametrize("words", [[], ["picture", "a.ufr", "a.png"]])
def test_the_packages_are_named_even_when_qt_cannot_be_imported(monkeypatch, capsys, words):
    monkeypatch.setitem(sys.modules, "PySide6.QtWidgets", None)
    monkeypatch.setattr(display, "_loads", lambda library: "GL" not in library)
    assert main(words) == 2
    assert "sudo apt install libegl1 libgl1 " in capsys.readouterr().err


def test_a_platform_that_cannot_start_gets_a_sentence_and_no_abort():
    environment = os.environ | {"QT_QPA_PLATFORM": "nonesuch"}
    run = subprocess.run(
        [sys.executable, "-m", "ufr_desktop"], env=environment, capture_output=True, encoding="utf-8"
    )
    assert run.returncode == 2 and run.stderr.startswith("ufr: ")


def test_a_mistyped_command_is_not_taken_for_a_game(capsys):
    assert main(["simulat"]) == 2
    assert "no such file or command" in capsys.readouterr().err
