import pytest

from tests.ui.crayon.helpers import seat_at
from tests.ui.shell.helpers import desk  # noqa: F401


@pytest.fixture
def sit(desk, monkeypatch):  # noqa: F811
    """Opens a game on the real table, and gives back its player."""
    desk.preferences.animation = False
    desk.preferences.speed = "Instant"
    return lambda *args, **options: seat_at(desk, monkeypatch, *args, **options)
