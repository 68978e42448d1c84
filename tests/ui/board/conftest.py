import pytest

from tests.ui.board.helpers import prairie
from ufr_desktop.ui.board.scene import BoardScene
from ufr_desktop.ui.board.view import BoardView


@pytest.fixture
def scene(qapp):
    scene = BoardScene(prairie())
    scene.set_animated(False)
    return scene


@pytest.fixture
def view(scene, qtbot):
    view = BoardView(scene)
    qtbot.addWidget(view)
    view.resize(760, 420)
    view.show()
    yield view
    view.close()
