import pytest

from tests.ui.helpers import manager, start_program  # noqa: F401
from tests.ui.learn.helpers import Learner, think_at_once


@pytest.fixture
def learn(manager, monkeypatch):  # noqa: F811
    """Opens a lesson on a laptop's screen, and gives back its learner."""
    think_at_once(monkeypatch)

    def learn(name, size=(1366, 700)):
        manager.preferences.animation = False
        manager.preferences.speed = "Instant"
        manager.windows[0].showNormal()
        manager.windows[0].resize(*size)
        manager.learning.start(name)
        return Learner(manager)

    return learn
