"""events.toml, which format 2 adds."""

import pytest

from tests.boards.helpers import SAMPLE, contents, sample
from ufr_desktop.boards.event_kinds import BoardEvent, EventKind
from ufr_desktop.boards.packs.pack import Pack, load_board, read_pack
from ufr_desktop.boards.packs.problems import InvalidPack
from ufr_desktop.boards.packs.writing import pack_files

STORED = read_pack(SAMPLE.with_name("format_2"))


def test_format_2_always_gives_the_same_events_on_the_board_of_format_1():
    board = load_board(STORED)
    assert board.events == (
        BoardEvent(EventKind.FLOOD, "Flood", rivers=("Wend",)),
        BoardEvent(EventKind.ATTACK, "Wolves", cities=("Bröck",), radius=1),
        BoardEvent(EventKind.ATTACK, "Cave-In", underground=True),
        BoardEvent(EventKind.SNOW, "Snow", regions=("West March",)),
        BoardEvent(EventKind.GALE, "Gale", seas=("Grey Sea",), radius=2),
        BoardEvent(EventKind.RAINBOW, "Rainbow Bridge"),
        BoardEvent(EventKind.TAX, "Tithe"),
    )
    assert contents(board) | {"events": None} == contents(load_board(sample()))
    assert load_board(Pack(pack_files(board))).events == board.events


def test_every_faulty_event_is_named_with_its_line():
    text = '[events]\n1 = { kind = "wildcat strike" }\n2 = { kind = "flood", cities = ["Alder"] }\n'
    with pytest.raises(InvalidPack) as raised:
        load_board(Pack(STORED.files | {"events.toml": text}))
    kind, places = raised.value.problems
    assert kind.line == 2 and 'in Iron Dragon the kind is "flood", "attack"' in kind.message
    assert places.line == 3 and "takes rivers, not cities" in places.message
