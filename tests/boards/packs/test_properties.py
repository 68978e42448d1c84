"""Whatever is done to a pack or a deck, the readers give a result or a clear error."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.boards.helpers import contents, sample, two_shores
from ufr_desktop.boards.model import Terrain, ends
from ufr_desktop.boards.packs.pack import Pack, load_board
from ufr_desktop.boards.packs.problems import InvalidPack
from ufr_desktop.boards.packs.textfiles import decoded
from ufr_desktop.boards.packs.writing import pack_files
from ufr_desktop.core.errors import BadInput
from ufr_desktop.mapmaking.checking import check_pack
from ufr_desktop.mapmaking.figures import board_figures

PACKS = [sample(), sample(without=["drawing.toml"]), two_shores()]
TOKEN = re.compile(r'"[^"\n]*"|\w+|\s+|.')
ODD = [
    "",
    " ",
    "\n",
    "-1",
    "0",
    "9" * 30,
    "nan",
    "1e999",
    "true",
    "[]",
    "{}",
    '""',
    '"U1,1"',
    '"0,0"',
    '"S1"',
    "~",
    "p",
]


@st.composite
def damaged_packs(draw):
    files = dict(draw(st.sampled_from(PACKS)).files)
    chance = draw(st.randoms(use_true_random=True))
    for _ in range(chance.choice([1, 1, 2, 4])):
        name = chance.choice(["board.toml", *files])
        parts = chance.choice([TOKEN.findall(files[name]), files[name].splitlines(keepends=True)]) or [""]
        at = chance.randrange(len(parts))
        alike = [part for part in parts if part[:1] == parts[at][:1] or len(part) == len(parts[at])]
        parts[at] = chance.choice([chance.choice(ODD), chance.choice(alike), "", draw(st.text(max_size=3))])
        files[name] = "".join(parts)
    return Pack(files)


@settings(max_examples=250)
@given(damaged_packs())
def test_a_damaged_pack_gives_a_sound_board_or_problems_with_places(pack):
    problems = check_pack(pack)
    for problem in problems:
        assert problem.message.isprintable()
        assert 0 <= problem.line <= pack.files.get(problem.file, "").count("\n") + 1
    try:
        board = load_board(pack)
    except InvalidPack as error:
        assert set(error.problems) <= set(problems)
        return
    assert all(board.posts[end].terrain is not Terrain.SEA for pair in board.gaps for end in ends(pair))
    assert all(
        it.city in board.cities and it.load in board.goods for card in board.cards.values() for it in card
    )
    assert board_figures(board).demands == 3 * len(board.cards)
    assert contents(load_board(Pack(pack_files(board)))) | {"art": None} == contents(board) | {"art": None}


@settings(max_examples=100)
@given(st.binary(max_size=30), st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"]))
def test_any_bytes_are_text_or_refused(data, mark):
    try:
        text = decoded(mark + data, "deck.csv")
    except BadInput as error:
        assert str(error).startswith("deck.csv: ")
    else:
        assert b"\0" not in text.encode() and "\r" not in text
