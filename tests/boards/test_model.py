import subprocess
import sys

import networkx as nx
import pytest

from ufr_desktop.boards.model import section
from ufr_desktop.boards.packs.pack import find_pack, load_board


@pytest.mark.parametrize("name", ["iron-dragon", "eurorails"])
def test_the_graphs_hold_the_gaps_and_the_arrays_agree_with_them(name):
    board = load_board(find_pack(name))
    assert {section(*pair) for pair in board.graph.edges} == board.gaps.keys()
    assert all(list(board.neighbours[post]) == list(board.graph[post]) for post in board.graph)
    assert all(list(board.sea_neighbours[post]) == list(board.sea[post]) for post in board.sea)
    assert board.waters == set(board.sea)
    centres = {city.centre for city in board.majors}
    assert board.within(centres, 4) == nx.multi_source_dijkstra_path_length(board.graph, centres, cutoff=4)
    everywhere = nx.multi_source_dijkstra_path_length(nx.compose(board.graph, board.sea), centres, cutoff=9)
    assert board.within(centres, 9, by_sea=True) == everywhere


def test_networkx_is_imported_for_the_first_graph_and_no_sooner():
    script = """
import sys
import ufr_desktop.crayon.game
from ufr_desktop.boards.packs.pack import find_pack, load_board
board = load_board(find_pack("iron-dragon"))
print(len(board.within([board.cities["Kola"].centre], 1)), "networkx" in sys.modules)
board.graph
print("networkx" in sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True)
    assert run.stdout.split() == ["7", "False", "True"]
