import networkx as nx
import pytest

from ufr_desktop.boards.pack import find_pack, load_board


@pytest.mark.parametrize("name", ["iron-dragon", "eurorails"])
def test_the_tables_for_searching_agree_with_the_graphs(name):
    board = load_board(find_pack(name))
    assert all(list(board.neighbours[post]) == list(board.graph[post]) for post in board.graph)
    assert board.waters == {post: list(board.sea[post]) for post in board.sea}
    centres = {city.centre for city in board.majors}
    assert board.within(centres, 4) == nx.multi_source_dijkstra_path_length(board.graph, centres, cutoff=4)
