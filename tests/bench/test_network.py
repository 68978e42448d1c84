import pytest

from ufr_desktop.bench import network


@pytest.mark.long
def test_the_network_benchmark_times_an_action_and_a_join():
    figures = network.figures(steps=30, actions=5, joins=1)
    assert set(figures) == {"action_to_all", "action_to_all_processor", "join", "join_processor"}
    assert all(figures[name].ours > 0 and figures[name].baseline > 0 for name in ("action_to_all", "join"))
