"""Counting steps between mileposts.

Showing a table needs these, and importing networkx for them would add a tenth to a game's opening.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable


def links_of(pairs: Iterable[tuple[int, int]]) -> defaultdict[int, list[int]]:
    """What each post is paired with, in the order of the pairs."""
    links = defaultdict[int, list[int]](list)
    for a, b in pairs:
        links[a].append(b)
        links[b].append(a)
    return links


def steps_from(
    starts: Iterable[int], onward: Callable[[int], Iterable[int]], most: float = math.inf
) -> dict[int, int]:
    """The fewest steps to each post that `most` reach, the nearest first."""
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for post in queue:
        for other in onward(post) if steps[post] < most else ():
            if other not in steps:
                steps[other] = steps[post] + 1
                queue.append(other)
    return steps
