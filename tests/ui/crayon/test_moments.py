"""Moments and their sounds, the folded log, the slider's marks and a lit network."""

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest

from tests.ui.crayon.helpers import EUROPE, LEFT, PLAIN
from tests.ui.crayon.test_clicks import wheat_for_paris
from tests.ui.crayon.test_cross_over import at_eaglehawk, until
from tests.ui.helpers import flush
from ufr_desktop.crayon.state import TaskKind
from ufr_desktop.ui.board.lit_network import LitNetwork
from ufr_desktop.ui.moments import speaker
from ufr_desktop.ui.moments.flourish import Flourish
from ufr_desktop.ui.moments.sounds import Sound
from ufr_desktop.ui.widgets.log import LogView
from ufr_desktop.ui.widgets.replay_slider import ReplaySlider


@pytest.fixture
def heard(manager, monkeypatch):
    manager.windows[0].setUpdatesEnabled(False)
    played = []
    monkeypatch.setattr(speaker, "play", lambda sound, volume: played.append((sound, volume)))
    return played


def titles(player):
    return [moment.title for moment in player.layout.stage.moments]


def test_a_delivery_is_shown_sounded_logged_and_marked(sit, manager, heard):
    manager.commands.volumes.actions()[1].trigger()
    red = sit(rig=wheat_for_paris)
    hand = red.view.railway.hand
    red.click("Paris")
    (delivery,) = red.events("delivered")
    assert titles(red) == ["Red delivers", "Red draws a card"]
    assert red.layout.stage.moments[0].figure == f"+{delivery.paid}M"
    assert heard == [(Sound.TRAIN, 25), (Sound.PAYOFF, 25), (Sound.CARD, 25)]
    assert not red.layout.findChildren(Flourish), "motion is reduced"
    marked = [card.card for card in red.layout.hands[EUROPE].cards if card.new]
    assert marked == [card for card in red.view.railway.hand if card not in hand] != []
    board = red.layout.panes[EUROPE].view
    train = board.mapTo(red.layout, board.post_point(red.view.train.at))
    assert not any(plaque.geometry().intersects(QRect(train, train)) for plaque in red.layout.stage.plaques)

    log = red.layout.findChild(LogView)
    folded = log.toPlainText().splitlines()
    assert folded[-1].endswith(f"{delivery.load} +{delivery.paid}M") and delivery.text not in folded[-1]
    line = log.cursorRect(log.document().find(delivery.load)).center()
    QTest.mouseClick(log.viewport(), LEFT, PLAIN, line - QPoint(4, 0))
    assert delivery.text in log.toPlainText()

    red.controller.replay(0)
    flush()
    assert not titles(red)
    slider = manager.windows[0].findChild(ReplaySlider)
    ((step, event, shape),) = slider.marks
    QTest.mouseClick(slider, LEFT, PLAIN, slider.mark_point(step, shape).toPoint())
    flush()
    flush()
    assert (event, red.controller.step) == (delivery, step)


def test_a_moment_holds_up_no_move_and_ones_own_waits_until_it_is_seen(sit, manager, heard, monkeypatch):
    monkeypatch.setattr("ufr_desktop.ui.moments.stage._READING_MS", (0, 0))
    red = sit(rig=wheat_for_paris)
    red.click("Paris")
    QTest.qWait(250)
    assert len(titles(red)) == 2
    round = red.view.table.round
    red.keys(" y")
    assert (titles(red), red.view.table.round) == ([], round + 1)


def test_clicking_a_company_lights_its_network_until_escape(sit, heard):
    def rig(it):
        it.line(0, "Paris", "Lyon")
        it.line(1, "Berlin", "Wien")

    red = sit(rig=rig, companies=2)
    rival, scene = red.view.table.order[1], red.side.scene
    QTest.mouseClick(red.layout.standings.rows[1], LEFT)
    (lit,) = (mark for mark in scene.layer("network") if isinstance(mark, LitNetwork))
    assert lit.sections == {pair for pair, owner in red.view.land.track.items() if owner == rival}
    red.keys(Qt.Key.Key_Escape)
    assert not scene.layer("network")


@pytest.mark.long
def test_the_dice_the_landfall_and_the_new_hand_come_one_after_another(sit, manager, heard, qtbot):
    """UFR-27, UFR-38"""
    red = sit("ultimate", at_eaglehawk)
    red.keys("c1", "x50", Qt.Key.Key_Return, " ", "qs", Qt.Key.Key_Return)
    until(red, lambda: red.view.task.kind is TaskKind.DESTINATION, red.go)
    red.press("IJmuiden")
    manager.preferences.animation = True
    until(red, lambda: red.events("landfall"), red.go)
    assert titles(red)[-3:] == ["Red rolls", "First landfall", "Red draws 3 cards"]
    assert len(red.layout.stage.plaques) < 3 and red.controller.may_act
    qtbot.waitUntil(lambda: not red.layout.stage.in_line, timeout=30_000)
    sounds = [sound for sound, _ in heard]
    assert Sound.SHIP in sounds and sounds[-3:] == [Sound.DICE, Sound.LANDFALL, Sound.CARD]
