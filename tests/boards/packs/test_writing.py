import dataclasses

import pytest
from msgspec.structs import replace

from tests.boards.helpers import contents, sample, two_shores
from ufr_desktop.boards.model import Demand, Good
from ufr_desktop.boards.packs.pack import Pack, find_pack, load_board
from ufr_desktop.boards.packs.writing import pack_files


@pytest.mark.parametrize(
    "pack", [sample, two_shores, lambda: find_pack("iron-dragon"), lambda: find_pack("eurorails")]
)
def test_a_board_is_read_back_whole(pack):
    board = load_board(pack())
    again = load_board(Pack(pack_files(board)))
    assert again.art.frame == pytest.approx(board.art.frame, abs=1e-3)
    assert contents(again) == contents(
        dataclasses.replace(board, art=replace(board.art, frame=again.art.frame))
    )


@pytest.mark.parametrize("name", ['A "B" \\ #1', "=SUM(A1)", "Łódź, 東京", "x'''y", "+", "👨\u200d💻"])
def test_any_name_stays_text(name):
    board = load_board(sample())
    board = dataclasses.replace(
        board,
        name=name,
        goods=board.goods | {name: Good(name, 3, name)},
        cards={1: (Demand(name, "Alder", 5),) * 3},
        posts=tuple(replace(post, region=post.region and name) for post in board.posts),
    )
    files = pack_files(board)
    assert contents(load_board(Pack(files))) == contents(board)
    assert ",=" not in files["demands.csv"] and ",+" not in files["demands.csv"]
