from ufr_desktop.bench.packs import tiled_pack
from ufr_desktop.boards.packs.pack import load_board


def test_the_benchmarks_boards_grow_in_proportion():
    def size(board):
        return [
            len(part) for part in (board.posts, board.cities, board.cards, board.art.rivers, board.art.lakes)
        ]

    assert size(load_board(tiled_pack(2, 1))) == [198, 2, 4, 2, 2]
    assert size(load_board(tiled_pack(3, 2))) == [594, 6, 12, 6, 6]
