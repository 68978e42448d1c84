"""The coach on the decision's panel."""

from PySide6.QtCore import Qt

from tests.de18.helpers import HANNOVER_BERLIN, Game, position
from ufr_desktop.assist.de18.advice import advise
from ufr_desktop.de18 import queries
from ufr_desktop.de18.actions import OpenAuction


def operating():
    game = position("3-2").tiles(HANNOVER_BERLIN).company("BD", cash=60, trains="3-0", at="I9")
    return game.operating_round().state


def answered(qtbot, me):
    qtbot.waitUntil(lambda: bool(me.buttons("Play")))
    return me.reads()


def test_the_coach_lists_three_choices_shows_a_tile_plays_it_and_follows_the_game(sit, qtbot):
    me = sit(operating())
    assert not me.buttons("Play")
    me.press(Qt.Key.Key_V)
    before, moves, text = me.state, advise(me.state), answered(qtbot, me)
    assert len(moves) == 3
    assert all(f"{place}. {move.title}\n{move.reason}" in text for place, move in enumerate(moves, 1))
    me.push("Show")
    assert (me.scene.marks.trial, me.state) == (moves[0].actions[-1], before)
    me.press(Qt.Key.Key_G)
    assert me.state == queries.check(before, *moves[0].actions)
    assert advise(me.state)[0].title in answered(qtbot, me)
    me.push("Hide coach")
    assert not me.buttons("Play")


def test_the_answer_leaves_a_half_typed_bid_alone(sit, qtbot):
    me = sit(Game().play(OpenAuction("MAJM", 0)).state)
    me.manager.game_screen.turn.advisor.toggle()
    me.form.amount.setValue(65)
    assert "Bid $5" in answered(qtbot, me) and me.form.amount.value() == 65


def test_the_option_switches_the_coach_off(sit, qtbot):
    me = sit(operating())
    me.push("Coach")
    answered(qtbot, me)
    me.controller.preferences.advisor = False
    assert not me.buttons("Play") + me.buttons("Coach") + me.buttons("Hide coach")
