from ufr_desktop.core.percentile import percentile


def test_a_percentile_is_the_value_at_the_nearest_rank():
    assert [percentile(range(count, 0, -1), 95) for count in (1, 19, 20, 21, 100)] == [1, 19, 19, 20, 95]
