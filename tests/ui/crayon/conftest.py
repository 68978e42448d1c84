import pytest

from tests.ui.crayon.helpers import seat_at
from tests.ui.helpers import manager  # noqa: F401


@pytest.fixture
def sit(manager, monkeypatch):  # noqa: F811
    """Opens a game on the real table, and gives back its player."""
    manager.preferences.animation = False
    manager.preferences.speed = "Instant"
    return lambda *args, **options: seat_at(manager, monkeypatch, *args, **options)
