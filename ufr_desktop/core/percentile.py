"""The percentile that every report of timings uses."""

import math
from collections.abc import Collection


def percentile(values: Collection[float], percent: int) -> float:
    """By nearest rank: the least of `values` that `percent` in a hundred of them do not exceed."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]
