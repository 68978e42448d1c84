import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from pytestqt.qtbot import QtBot

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.resources import bundled
from ufr_desktop.ui.display import require_qt

# Two simulated screens. The path is relative because a drive's colon would split the value.
SCREENS = os.path.relpath(Path(__file__).parent / "ui" / "two_screens.json")
os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={SCREENS}"
os.environ["QT_QPA_FONTDIR"] = str(bundled("assets", "fonts"))  # offscreen, Windows has none of its own
os.environ["UFR_LISTEN"] = "127.0.0.1"  # no window listens on a real network, or looks for tables there

QtBot.waitUntil.__kwdefaults__["timeout"] = 120_000  # only a failure waits that long

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_configure():
    """Where Qt's system libraries are missing, say which packages to install."""
    try:
        require_qt()
    except BadInput as error:
        raise pytest.UsageError(str(error)) from None


@pytest.fixture(autouse=True)
def user_home(tmp_path_factory, monkeypatch):
    """No test touches the real user's games or settings."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("UFR_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def reference():
    """Other people's transcriptions and recorded games, which the project may not contain."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "reference"
    if not folder.is_dir():
        pytest.skip("the reference data is not beside this checkout")
    return folder
