from itertools import islice

from tests.de18.helpers import random_game
from ufr_desktop.bots.de18.appraisal import trial_reach
from ufr_desktop.de18.actions import LayTile, PlaceStation
from ufr_desktop.de18.map import network


def test_the_walk_over_a_tried_map_reaches_what_the_rules_reach():
    """DE-49"""
    positions = (
        (outcome.state, company)
        for seed in range(40)
        for _, action, outcome in random_game(seed)
        if isinstance(action, LayTile | PlaceStation)
        for company in outcome.state.companies.values()
    )
    largest = 0
    for state, company in islice(positions, 600):
        reach = network.reach(state, company)
        assert trial_reach(state, company) == reach
        largest = max(largest, len(reach.stops))
    assert largest > 4
