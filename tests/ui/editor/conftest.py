from concurrent.futures import Future

import pytest

from tests.ui.editor.helpers import Driver
from tests.ui.helpers import flush
from ufr_desktop.ui.editor import background, launching, workbench


class JobsInLine(background.DiskJobs):
    """In place of a process, which is slow to start."""

    def __init__(self, parent):
        super().__init__(parent)
        self._thread.submit = lambda work: work() or Future()


@pytest.fixture
def editors(qapp):
    """Closes them afterwards."""
    yield launching.editors
    for window in list(launching.editors.values()):
        window._leave()
    flush()


@pytest.fixture
def in_line(monkeypatch):
    monkeypatch.setattr(workbench, "ProcessJobs", JobsInLine)
    monkeypatch.setattr(workbench, "_PAUSE_MS", 60_000)  # until `Driver.settle` asks


@pytest.fixture
def edit(editors, in_line, qtbot, tmp_path):
    """Opens a design in the real window."""
    return lambda design=None: Driver(launching.open_editor(tmp_path / "board", design), qtbot)
