from ufr_desktop.bench.thinking import FAST_MS, figures
from ufr_desktop.ui.preferences import PACES


def test_the_benchmark_times_thinking_beside_a_search():
    found = figures("eurorails", rounds=3)
    assert found["thinking_p95"].ours >= found["thinking_mean"].ours > 0 < found["thinking_mean"].baseline
    assert found["replan"].ours > 0
    assert found["round_at_fast"].ours > found["round_at_fast"].baseline >= 3 * FAST_MS == 3 * PACES["Fast"]
