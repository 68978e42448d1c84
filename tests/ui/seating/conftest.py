import pytest

from tests.ui.helpers import manager  # noqa: F401
from tests.ui.seating.helpers import Club


@pytest.fixture
def club(manager, monkeypatch):  # noqa: F811
    """Seats pairs at one machine, which is handed over by name."""
    manager.preferences.animation, manager.preferences.speed = False, "Instant"
    return lambda *args, **options: Club(manager, monkeypatch, *args, **options)
