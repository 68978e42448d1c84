import gc
import threading

import shiboken6

from tests.ui.board.helpers import prairie
from tests.ui.helpers import flush
from ufr_desktop.ui.board.lending import lent_to
from ufr_desktop.ui.board.scene import BoardScene


def test_a_scene_whose_holder_is_collected_on_another_thread_goes_on_the_interfaces(qapp):
    class Holder:
        pass

    holder = Holder()
    holder.itself, scene = holder, lent_to(holder, BoardScene(prairie()))
    del holder
    collector = threading.Thread(target=gc.collect)
    collector.start()
    collector.join()
    assert shiboken6.isValid(scene)
    flush()
    assert not shiboken6.isValid(scene)
