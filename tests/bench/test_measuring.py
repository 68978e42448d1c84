import gc

from ufr_desktop.bench.measuring import milliseconds


def test_the_stopwatch_gives_the_mean_call_of_the_best_try_with_the_collector_on():
    readings, collecting = iter([0, 8, 10, 14, 20, 26]), []
    taken = milliseconds(lambda: collecting.append(gc.isenabled()), 2, 3, lambda: next(readings))
    assert taken == 2000
    assert collecting == [True] * 6
