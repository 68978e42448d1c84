import pytest

from ufr_desktop.bench import editor


@pytest.mark.long
def test_every_stroke_changes_the_board_and_is_timed(qapp, tmp_path):
    timings = editor.timings(tmp_path / "board", editor.large_design(60, 50))
    assert timings.points == 3000 and min(timings) > 0
