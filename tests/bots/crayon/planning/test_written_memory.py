import numpy as np

from ufr_desktop.bots.crayon.planning.memory import SeatMemory


def test_numpys_numbers_are_written_as_plain_ones():
    assert SeatMemory(np.int64(7), poor=np.True_).written() == '{"round":7,"poor":true}'
