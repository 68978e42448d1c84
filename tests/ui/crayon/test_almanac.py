import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.crayon.helpers import DRAGON, EUROPE, LEFT, PLAIN, move
from tests.ui.helpers import flush
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.state import Load
from ufr_desktop.ui.crayon.almanac import Almanac


def open_almanac(player):
    dialog = Almanac(player.controller, player.table.realms.light, player.layout)
    dialog.show()
    dialog.activateWindow()
    flush()
    return dialog


def lines(rows):
    """Each heading's rows, as text."""
    headings = [rows.topLevelItem(index) for index in range(rows.topLevelItemCount())]
    return {
        heading.text(0): [
            [heading.child(index).text(column) for column in range(rows.columnCount())]
            for index in range(heading.childCount())
        ]
        for heading in headings
    }


def spot(rows, index, group=0):
    return rows.visualItemRect(rows.topLevelItem(group).child(index)).center()


def lit(player, realm):
    side = player.table.realm_sides[realm]
    return {side.board.city_at[mark.post].name: mark.text for mark in side.scene.layer("lit")}


def best_prices(player, realm, good, times):
    demands = [demand for card in player.view.boards[realm].cards.values() for demand in card]
    demands.sort(key=lambda demand: demand.payoff)
    return {demand.city: realm.money(times * demand.payoff) for demand in demands if demand.load == good}


@pytest.fixture
def red(sit):
    return sit("ultimate", lambda rig: rig.stand(0, rig.post("Glyween")), events=True)


def test_pointing_at_a_good_lights_its_sources_and_its_buyers_on_both_boards(red):
    """UFR-13."""
    dialog = open_almanac(red)
    assert not dialog.isModal() and dialog.width() < 1366 / 2 and dialog.height() < 700
    assert dialog.goods.keys[0] == Load("Ale", DRAGON) and not lit(red, DRAGON)
    move(dialog.goods.viewport(), spot(dialog.goods, 0))
    assert lit(red, DRAGON) == best_prices(red, DRAGON, "Ale", 1) | {"Uderyn": "Uderyn", "Uloggh": "Uloggh"}
    assert lit(red, EUROPE) == best_prices(red, EUROPE, "Beer", 2)
    assert list(lines(dialog.buyers)) == ["Wanted in Iron Dragon", "In EuroRails as Beer, paid double"]
    QApplication.sendEvent(dialog.goods.viewport(), QEvent(QEvent.Type.Leave))
    assert not lit(red, DRAGON) and not lit(red, EUROPE)


def test_a_clicked_good_stays_lit_until_the_almanac_closes(red):
    dialog = open_almanac(red)
    QTest.mouseClick(dialog.goods.viewport(), LEFT, PLAIN, spot(dialog.goods, 5))
    assert dialog.title.text() == "Dragons" and "EuroRails never wants it" in lines(dialog.buyers)
    move(dialog.buyers.viewport(), spot(dialog.buyers, 0))
    city, pays, *_ = lines(dialog.buyers)["Wanted in Iron Dragon"][0]
    assert lit(red, DRAGON) == {"Nordkassel": "Nordkassel", city: pays}
    QApplication.sendEvent(dialog.buyers.viewport(), QEvent(QEvent.Type.Leave))
    assert lit(red, DRAGON).keys() == {"Nordkassel", *best_prices(red, DRAGON, "Dragons", 1)}
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    assert not lit(red, DRAGON)


def test_search_ignores_accents_and_enter_lights_the_best_match(red):
    dialog = open_almanac(red)
    QTest.keyClicks(dialog.search, "ZURICH choc")
    assert dialog.goods.keys == [Load("Chocolate", EUROPE)]
    QTest.keyClick(dialog.search, Qt.Key.Key_Return)
    assert lit(red, EUROPE)["Zürich"] == "Zürich" and dialog.isVisible()
    dialog.search.setText("flood")
    assert (dialog.tabs.tabText(1), dialog.title.text()) == ("&Events (6)", "No such good")
    assert not lit(red, EUROPE) and not dialog.buyers.keys
    dialog.tabs.setCurrentIndex(2)
    dialog.search.setText("17")
    assert dialog.cards.keys == [(DRAGON, 17), (EUROPE, 17)]
    move(dialog.cards.viewport(), spot(dialog.cards, 0))
    assert {demand.city for demand in red.view.boards[DRAGON].cards[17]} < lit(red, DRAGON).keys()


def test_it_follows_play_and_undo_and_keeps_its_place(red, qtbot):
    dialog = open_almanac(red)
    dialog.search.setText("wine")
    red.controller.act(do.PickUp("Wine"))
    qtbot.waitUntil(lambda: lines(dialog.goods)["Iron Dragon"] == [["Wine", "3 of 4"]])
    QTest.mouseClick(dialog.goods.viewport(), LEFT, PLAIN, spot(dialog.goods, 0, group=1))
    red.controller.undo()
    qtbot.waitUntil(lambda: lines(dialog.goods)["Iron Dragon"] == [["Wine", "4 of 4"]])
    assert dialog.goods.current == Load("Wine", EUROPE)


def test_cards_and_events_move_from_to_come_to_seen(sit, qtbot):
    red = sit("eurorails", lambda rig: (rig.stand(0, rig.post("Paris")), rig.next_cards(-155)), events=True)
    dialog, hand = open_almanac(red), red.view.railway.hand
    dialog.tabs.setCurrentIndex(2)
    dialog.filter.setCurrentText("In hands")
    assert dialog.cards.keys == [(EUROPE, card) for card in sorted(hand)]
    dialog.tabs.setCurrentIndex(1)
    dialog.filter.setCurrentText("Seen so far")
    assert lines(dialog.events) == {"EuroRails: 20 of 20 events to come": []}
    red.controller.act(do.DiscardHand())
    qtbot.waitUntil(lambda: (EUROPE, -155) in dialog.events.keys)
    ((fog, drawn, place), *_) = lines(dialog.events)["EuroRails: 19 of 20 events to come"]
    assert (fog.splitlines()[0], drawn, place) == ("Fog", "Round 3", "In force")


def test_it_closes_with_its_game(red):
    manager = red.manager
    dialog = open_almanac(red)
    move(dialog.goods.viewport(), spot(dialog.goods, 0))
    manager.close_game()
    flush()
    flush()
    assert not manager.windows[0].findChildren(Almanac)
