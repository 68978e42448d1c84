"""Trying a line of play, which leaves the game as it was."""

from PySide6.QtCore import Qt

from tests.de18.helpers import ANN, BOB, position
from tests.ui.helpers import click, session_of
from ufr_desktop.de18.actions import BuyShare, SellShares, TakeLoan
from ufr_desktop.ui.de18.finances.sheets import PlayerSheet

CONTROL = Qt.KeyboardModifier.ControlModifier


def stock_round():
    return position(players=2).company("BP", BOB, size=5, held={BOB: 2, ANN: 1}, at="I9").stock_round().state


def cash(person):
    return [row.cells[2].text for row in person.screen.findChild(PlayerSheet).rows()]


def test_a_line_is_played_for_everyone_taken_back_and_dropped(sit):
    me = sit(stock_round())
    me.make(SellShares("BP"))
    before = me.state
    me.press(Qt.Key.Key_T, CONTROL)
    me.push("Done")
    me.make(BuyShare("BP"))
    assert cash(me) == ["$730", "$530"] and "Bob buys a share of BP" in me.reads()
    assert me.buttons("Pass all round") == []
    for _ in range(3):  # once more than it has moves
        me.press(Qt.Key.Key_Z, CONTROL)
    assert cash(me) == ["$730", "$630"] and "Trying a line" in me.reads()
    me.push("Done")
    me.push("Drop it")
    assert "Trying a line" not in me.reads() and "Ann is asked" in me.reads()
    assert (session_of(me.controller).state, me.controller.step) == (before, 1)
    me.press(Qt.Key.Key_Z, CONTROL)
    assert me.controller.step == 0


def test_a_line_stays_while_the_game_moves_on(sit):
    me = sit(stock_round())
    me.press(Qt.Key.Key_T, CONTROL)
    me.controller.act(BuyShare("BP"))
    assert cash(me) == ["$630", "$630"] and "The game itself has moved on." in me.reads()
    me.press(Qt.Key.Key_T, CONTROL)
    assert cash(me) == ["$530", "$630"]


def test_a_warning_from_a_dropped_line_plays_nothing_in_the_game(sit):
    me = sit(position().company("BP", at="I9", price=40).stock_round().state)
    me.press(Qt.Key.Key_T, CONTROL)
    me.click(me.form.answers[TakeLoan("BP")])
    me.push("Drop it")
    click(me.notice.buttons["Do it anyway"])
    assert me.controller.step == 0
