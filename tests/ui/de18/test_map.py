from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.de18.helpers import BERLIN_LEIPZIG, HANNOVER_BERLIN, position, stop
from tests.ui.de18.helpers import point_of
from ufr_desktop.de18.map.tiles import TILES, rotated
from ufr_desktop.de18.state import Laid, Stop
from ufr_desktop.ui.de18.inks import ROUTES, TILE, TRACK
from ufr_desktop.ui.de18.map import shapes
from ufr_desktop.ui.de18.map.faces import about_hex

Key = Qt.Key


def in_berlin(**more):
    return position().company("BP", at="I9", **more).operating_round()


def running():
    game = position("3-1").company("BP", at="I9", trains="2-0 2-1").tiles(HANNOVER_BERLIN, BERLIN_LEIPZIG)
    return game.operating_round().pass_until("run")


def colour_at(me, at):
    view = me.screen.view
    me.window.setUpdatesEnabled(True)
    return view.viewport().grab().toImage().pixelColor(point_of(view, Stop(at))).name()


def test_a_hex_offers_only_its_legal_tiles_and_rotations_with_the_cost(sit):
    me = sit(in_berlin(cash=50).state)
    assert me.scene.marks.hexes == {"H8", "I11"}
    me.click_map("I11")
    chooser = me.screen.view.chooser
    assert [tile.lay.tile for tile in chooser.tiles] == ["7", "8", "9"]
    assert chooser.lay_button.text() == "Lay: $10"
    seen = []
    for _ in range(3):
        seen.append(me.scene.faces["I11"].track[0].edges)
        me.click_map("I11")
    assert seen == [(2, 3), (3, 4), (2, 3)] and not me.state.tiles
    me.click(chooser.tiles[2])
    me.click(chooser.lay_button)
    assert (me.state.tiles, me.state.company.cash) == ({"I11": Laid("9", 0)}, 40)
    assert not chooser.isVisible() and colour_at(me, "I11") != TILE["yellow"]
    assert QColor(colour_at(me, "I11")).lightness() < QColor(TRACK).lightness() + 20
    me.click_map("H8")
    assert chooser.lay_button.text() == "Lay: $30"


def test_a_lay_that_needs_a_loan_says_so_and_takes_it(sit):
    me = sit(in_berlin().state)
    me.click_map("H8")
    assert me.screen.view.chooser.lay_button.text() == "Lay: $10 with 1 loan"
    me.press(Key.Key_Return)
    assert (me.state.company.loans, me.state.company.cash, list(me.state.tiles)) == (1, 90, ["H8"])


def test_track_is_laid_by_keyboard_alone(sit):
    me = sit(in_berlin(cash=50).state)
    for key in (Key.Key_N, Key.Key_N, Key.Key_T, Key.Key_R, Key.Key_L):
        me.press(key)
    tried = me.scene.marks.trial
    assert (tried.hex, tried.tile, tried.rotation, me.state.company.loans) == ("I11", "8", 3, 1)
    me.press(Key.Key_Escape)
    assert me.scene.faces["I11"].tile == ""
    me.press(Key.Key_P)
    assert me.state.question.kind == "trains"


@pytest.mark.parametrize(("at", "rule"), [("D12", "DE-50"), ("I9", "DE-48"), ("K7", "DE-48")])
def test_a_hex_without_a_legal_lay_says_why_and_links_to_the_rule(manager, sit, at, rule):
    me = sit(in_berlin(cash=50).state)
    me.click_map(at)
    assert (me.notice.message.rule, me.scene.marks.trial) == (rule, None)
    if at == "D12":
        me.click(me.notice.buttons[rule])
        assert manager.window_set.dialog("manual") is not None


def test_a_station_goes_to_the_city_that_is_clicked(sit):
    game = position().company("BD", at="I9").stock_round()
    me = sit(game.state)
    me.press(Key.Key_S)
    assert {"Hamburg, west", "Hamburg, east"} <= {button.text() for button in me.buttons()}
    me.click_map("I9")
    assert me.notice.message.rule == "DE-26"
    me.click_map("F6", 1)
    assert me.state.auction.home == stop("F6-1") and me.scene.faces["F6"].tokens == ((), ("BY",))


def test_a_station_is_shown_with_its_city_on_a_tile_that_is_being_tried(sit):
    """DE-52: at Hamburg the cities change numbers."""
    me = sit(position("3-1").company("OL", at="F6-0").operating_round().state)
    me.click_map("F6")
    tried = me.scene.faces["F6"]
    me.press(Key.Key_Return)
    assert tried == me.scene.faces["F6"] and tried.tokens == ((), ("OL",))


def test_the_best_routes_are_drawn_in_a_colour_for_each_train(sit):
    me = sit(running().state)
    assert {colour_at(me, at) for at in ("G9", "I11")} == set(ROUTES[:2])
    assert "Revenue $100, the best there is" in me.reads()


def test_the_president_may_pick_other_routes(sit):
    me = sit(running().state)
    me.push("Change", 0)
    me.push("Change", 0)  # the second train's, now that the first has a Done button
    assert "Run no train" in [button.text() for button in me.buttons()]
    me.click_map("I13")
    assert me.scene.marks.stops == {stop("I9")}
    me.click_map("F10")
    assert me.notice.message.rule == "DE-54"
    me.click_map("I9")
    me.click_map("F10")
    assert "too many for the 2-train" in me.notice.message.text
    assert me.scene.marks.lines == ((), ("I13", "I11", "I9")) and me.buttons("Best routes: $100")
    me.press(Key.Key_1)
    me.click_map("I9")
    me.click_map("I13")
    assert "Two routes use the track" in me.reads() and not me.buttons("Pay out")
    me.click_map("I13", button=Qt.MouseButton.RightButton)
    me.press(Key.Key_Return)  # it ends the picking, and pays nothing yet
    me.push("Withhold")
    assert me.state.company.cash == 50


def test_the_wheel_zooms_about_the_pointer_and_a_drag_pans_without_clicking(sit):
    me = sit(in_berlin(cash=50).state)
    view = me.screen.view
    spot = point_of(view, Stop("H8"))
    none = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(
        view.viewport(), QWheelEvent(QPointF(spot), QPointF(), QPoint(), QPoint(0, 600), *none)
    )
    assert view.zoom > 2 and (point_of(view, Stop("H8")) - spot).manhattanLength() <= 6
    spot, drag = point_of(view, Stop("H8")), QPoint(-40, 30)
    QTest.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    QTest.mouseMove(view.viewport(), spot + drag)
    QTest.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=spot + drag)
    assert (point_of(view, Stop("H8")) - spot - drag).manhattanLength() <= 2 and me.scene.marks.trial is None
    me.press(Key.Key_Home)
    assert view.zoom == 1


@pytest.mark.parametrize("tile", [name for name, tile in TILES.items() if len(tile.track) == 2])
def test_the_two_cities_of_a_tile_are_drawn_apart_and_inside_it(tile):
    for rotation in range(6):
        track = rotated(tile, rotation)
        cities = [shapes.middle(track, city) for city in (0, 1)]
        assert all(abs(a - b) >= 2 * shapes.SPACE for a, b in combinations(cities, 2))
        assert max(map(abs, cities)) + shapes.SPACE < 0.92
        assert [shapes.city_near(track, at) for at in cities] == [0, 1]


def test_a_hex_tells_what_it_is_worth():
    game = in_berlin().set(bridges=("J14",), border_tiles={"E": "K7"}).tiles(J14=("57", 0))
    assert "Worth $30, with $10 for the bridge" in about_hex(game.state, "J14")
    assert about_hex(game.state, "K7") == "Warsaw (K7)\nWorth $10\nAdds $40 to a route from W to E"
    assert "Mountain: $15 to build" in about_hex(game.state, "G19")


def test_a_picture_of_the_map_has_no_marks(manager, sit):
    sit(running().state)
    picture = manager.game_screen.picture("map", 300)
    seen = {picture.pixelColor(x, y).name() for x in range(150, 300) for y in range(100, 200)}
    assert picture.width() == 300 and TRACK in seen and not seen & set(ROUTES)
