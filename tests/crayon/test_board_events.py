"""Event cards that belong to a board."""

import pytest
from msgspec.structs import replace

from tests.boards.helpers import sample
from ufr_desktop.boards.event_kinds import BoardEvent, EventKind, kinds_of
from ufr_desktop.boards.packs.pack import Pack, load_board
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.cards.board_events import card_for, event_cards, printed_events
from ufr_desktop.crayon.cards.event_cards import EVENT_CARDS
from ufr_desktop.crayon.draws import events
from ufr_desktop.crayon.options import CrayonSetup, Options
from ufr_desktop.crayon.setup import set_up
from ufr_desktop.crayon.state import Play, PlayPhase

DRAGON = Realm.IRON_DRAGON


def game_with(text, **rules):
    files = sample(("board.toml", "format = 1", "format = 2")).files | {"events.toml": f"[events]\n{text}"}
    board = load_board(Pack(files))
    builder = set_up({DRAGON: board}, CrayonSetup.of(2, Options.for_goal("iron-dragon", **rules), 1))
    builder.set_table(play=Play(0, DRAGON, PlayPhase.OPERATE, 10))
    return board, builder


def test_a_board_floods_its_own_river_and_has_no_other_event():
    """UFR-54, ID-68"""
    plain = load_board(sample())
    bridge, river = next((pair, gap.rivers[0]) for pair, gap in plain.gaps.items() if gap.rivers)
    board, builder = game_with(f'1 = {{ kind = "flood", title = "Spate", rivers = ["{river}"] }}')
    number = max(board.cards) + 1
    assert [card for card in builder.secret.decks[DRAGON] if card < 0] == [-number]
    dry = next(pair for pair, gap in board.gaps.items() if not gap.rivers)
    builder.set_land(track={bridge: 0, dry: 0})
    events.resolve(builder, number)
    assert builder.land.track == {dry: 0}
    assert event_cards(board)[number].text.startswith(f"Every bridge over the {river} ")


def test_a_wizards_strike_ends_a_boards_own_rainbow_bridge():
    """UFR-54, ID-79"""
    board, builder = game_with(
        '1 = { kind = "rainbow bridge" }\n2 = { kind = "wizards strike" }', tournament_rainbow=True
    )
    bridge, strike = event_cards(board)
    events.resolve(builder, bridge)
    assert builder.land.rainbow
    events.resolve(builder, strike)
    assert not builder.land.rainbow and builder.land.discards == (-bridge,)


def test_a_pack_of_format_1_plays_the_printed_cards_whatever_its_folder_holds():
    """UFR-54"""
    board = load_board(Pack(sample().files | {"events.toml": "not even TOML"}))
    assert event_cards(board) == EVENT_CARDS[DRAGON]


@pytest.mark.parametrize("realm", Realm)
def test_the_printed_cards_do_the_same_as_a_boards_own(realm):
    """UFR-54"""
    for event, printed in zip(printed_events(realm), EVENT_CARDS[realm].values(), strict=True):
        own = card_for(event, printed.number, realm, [])
        assert replace(own, text="", icon="") == replace(printed, text="")


@pytest.mark.parametrize("realm", Realm)
def test_every_kind_has_words(realm):
    for kind in kinds_of(realm):
        text = card_for(BoardEvent(kind, "T", cities=("{Ash}",), radius=2), 1, realm, []).text
        assert text.endswith(".") and "{where}" not in text
    attack = BoardEvent(EventKind.ATTACK, "T", ("Ash",), ("The Deep",), 2, ("Vale",), True)
    assert card_for(attack, 1, realm, []).text == (
        "Trains within 2 of Ash or The Deep, or in Vale or the Underground lose a turn and a load."
    )
