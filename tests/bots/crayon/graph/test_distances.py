from itertools import pairwise

import networkx as nx
import numpy as np
import pytest

from tests.crayon.geography import DRAGON, EUROPE, board
from tests.crayon.helpers import alone
from ufr_desktop.bots.crayon.graph.backbone import Linking
from ufr_desktop.bots.crayon.graph.board_arrays import arrays_of
from ufr_desktop.bots.crayon.graph.build_costs import BuildCosts
from ufr_desktop.bots.crayon.graph.distances import FAR, Distances, Jump
from ufr_desktop.crayon.track.network import cities_joined


def test_fields_agree_with_networkx():
    arrays, chance = arrays_of(board(EUROPE)), np.random.default_rng(1)
    weights = np.where(arrays.gap, chance.integers(1, 60, arrays.to.shape), FAR).astype(np.int32)
    jumps = {int(a): [Jump(int(b), 9)] for a, b in chance.integers(0, arrays.size, (6, 2))}
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(
        (int(arrays.to[row, a]), int(a), int(weights[row, a])) for row, a in np.argwhere(arrays.gap)
    )
    graph.add_weighted_edges_from((it[0].to, a, 9) for a, it in jumps.items())
    targets = [[arrays.node[post] for post in city.posts] for city in board(EUROPE).majors[:3]]

    distances = Distances(arrays.to, weights, jumps)

    for nodes in targets:
        expected = nx.multi_source_dijkstra_path_length(graph, nodes)
        assert distances.to(nodes).away.tolist() == [expected.get(node, FAR) for node in range(arrays.size)]


@pytest.mark.parametrize("realm", [DRAGON, EUROPE])
def test_the_backbone_joins_seven_major_cities(realm):
    """ID-77, ER-69"""
    t = alone(realm)
    backbone = Linking(BuildCosts(t.view, realm)).backbone
    for line in backbone.lines:
        for a, b in pairwise(line):
            if board(realm).graph.has_edge(a, b):
                t.red.track(a, b)
    assert len(cities_joined(t.view, 0, realm)) >= 7
    assert Linking(BuildCosts(t.view, realm)).backbone.cost == 0 < backbone.cost
