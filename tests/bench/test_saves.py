"""The benchmarks of saving run. Their timings are for `ufr bench` to report, not for a test to judge."""

import pytest

from ufr_desktop.bench import marathon, saves
from ufr_desktop.games.registry import open_session
from ufr_desktop.session import library


@pytest.mark.long
def test_a_marathon_is_simulated_once_is_small_and_is_measured(monkeypatch):
    path = marathon.finished_game()
    session = open_session(path, read_only=True)
    assert (len(session.players), session.decision, session.state.table.options.goal) == (6, None, "ultimate")
    monkeypatch.delattr(marathon, "play_out")
    figures = saves.figures()
    assert all(figure.ours > 0 and figure.baseline > 0 for figure in figures.values())
    assert figures["save_size"].ours < 10
    assert figures["save_size_tenfold"].ours <= figures["save_size_tenfold"].baseline
    assert library.recent_games() == []
