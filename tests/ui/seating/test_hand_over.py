"""One person's key or click never spends another's play."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from tests.ui.crayon.helpers import DRAGON, EUROPE
from tests.ui.de18.helpers import Person
from tests.ui.helpers import click, flush, put_on
from tests.ui.seating.helpers import SPACE, TAB
from ufr_desktop.crayon.events import FeePaid, TurnBegan
from ufr_desktop.crayon.state import Purse
from ufr_desktop.de18.actions import TakePrivate
from ufr_desktop.de18.state import De18Setup
from ufr_desktop.games.de18 import new_session
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.crayon.panels.banner import recap
from ufr_desktop.ui.moments.moment import Moment
from ufr_desktop.ui.moments.sounds import Sound
from ufr_desktop.ui.seating.hand_over import HandOver


def test_nothing_is_played_or_shown_for_the_next_person_until_they_sit_down(club):
    """ID-6"""
    table = club()
    assert table.plate(DRAGON) == "Over to Ann"
    table.keys(TAB)
    main = table.panel(DRAGON).main
    where = main.mapToGlobal(main.rect().center())
    table.keys(SPACE)
    step = table.controller.step
    assert (table.asked, table.plate(DRAGON)) == (["Cy"], "Over to Cy")

    table.keys(SPACE, SPACE, Qt.Key.Key_Return, "y", "1", "m", "e")
    table.click_city(DRAGON, "Kutno")
    layout = table.layout(DRAGON)
    QTest.mouseClick(layout.childAt(layout.mapFromGlobal(where)), Qt.MouseButton.LeftButton)
    assert table.controller.step == step and table.controller.orders(table.side(DRAGON).seat).trip.empty
    assert table.controller.viewer is None
    assert [table.side(DRAGON).view.purse(company, Purse.GP) for company in table.order] == [None, None]

    table.sit_down(DRAGON)
    assert [table.side(DRAGON).view.purse(company, Purse.GP) for company in table.order] == [None, 60]
    table.keys(SPACE)
    assert table.controller.step == step + 1 and table.plate(DRAGON) == ""  # ID-7: round 2 runs in reverse


def test_keys_follow_the_decision_and_each_window_has_its_own_selection_and_buttons(club):
    table = club(monitors=True, draft=True)
    table.press(EUROPE, "I am Bea")
    table.keys(TAB, at=EUROPE)
    rival = table.order[1]
    QTest.mouseClick(table.layout(EUROPE).standings.rows[1], Qt.MouseButton.LeftButton)
    assert [table.layout(realm).hands[realm].strip.company for realm in (DRAGON, EUROPE)] == [
        table.order[0],
        rival,
    ]

    table.keys("1", at=EUROPE)
    assert table.controller.view.table.companies[table.order[0]].foreman
    assert table.side(EUROPE).seat_orders.wish.landing == ""

    listed = [action.text().partition("\t")[2] for action in table.screen.menus()["View"]]
    for realm in (DRAGON, EUROPE):
        buttons = table.layout(realm).banner.findChildren(QToolButton)
        shown = {button.defaultAction().text().partition("\t")[2]: button for button in buttons}
        assert set(listed) - set(shown) == {"V"} and all(button.isVisible() for button in buttons)
    table.click(shown["Y"])
    assert table.panel(EUROPE).prompt.title.startswith("Bea, what do you want from Iron Dragon?")


def test_18de_is_handed_over_too(manager):
    manager.preferences.hand_over = True
    manager.windows[0].setUpdatesEnabled(False)
    put_on(manager, new_session(De18Setup(("Ann", "Bob")), {}))
    flush()
    me, controller = Person(manager), manager.controller
    plate, first = me.screen.findChild(HandOver), controller.view.privates.unsold[0]
    QCursor.setPos(pointer := plate.button.mapToGlobal(plate.button.rect().center()))
    click(plate.button)
    me.make(TakePrivate(first))
    assert plate.isVisible() and plate.title == "Over to Bob" and plate.geometry() == me.screen.panel.rect()
    assert me.window.childAt(me.window.mapFromGlobal(pointer)) is plate

    for key in (*me.form.keys.keys() - {"Enter", "?"}, Qt.Key.Key_Return):
        me.press(key)
    controller.act(TakePrivate(controller.view.privates.unsold[0]))  # as a click on the map would
    assert controller.step == 1
    me.press(TAB)
    me.make(TakePrivate(controller.view.privates.unsold[0]))
    assert controller.step == 2 and controller.asks(SeatId(controller.decision.player))


def test_a_fee_is_told_to_the_company_that_was_paid():
    red, blue, green = (TurnBegan(actor=name) for name in ("Red", "Blue", "Green"))
    events = [red, blue, FeePaid("Green", actor="Blue"), green]
    assert recap(events, "Green") == ["Blue paid Green a fee."] and recap(events, "Red") == []
    # While Green waits, its news is what has happened since its last turn, and not before it.
    assert recap([*events, red, FeePaid("Green", actor="Red")], "Green") == ["Red paid Green a fee."]


def test_a_key_for_the_other_monitor_puts_away_what_has_been_read_there(club):
    table = club(monitors=True)
    stage = table.layout(DRAGON).stage
    stage.in_line.append(
        Moment(title="Red joins Kola", colour="red", icon="star", sound=Sound.YOUR_TURN, waits=True)
    )
    stage._go_on()
    table.keys("V", at=EUROPE)
    assert len(stage.plaques) == 1
    stage.plaques = dict.fromkeys(stage.plaques, 0)
    table.keys("V", at=EUROPE)
    assert not stage.plaques
