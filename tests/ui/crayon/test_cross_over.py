"""Whole cross-overs, by mouse, by keyboard, and by six teams on two monitors."""

import secrets
import time

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.ui.crayon.helpers import DRAGON, EUROPE, Player
from tests.ui.helpers import click, flush
from ufr_desktop.core.events import facts_of
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.cards.pieces import FOREMEN
from ufr_desktop.crayon.state import Crossing, CrossingStage, Purse, Railway, TaskKind, Train
from ufr_desktop.session.seats import Seat
from ufr_desktop.ui.board.printing.decorations import legend_rows
from ufr_desktop.ui.board.printing.style import STYLES
from ufr_desktop.ui.crayon.prompts.play_prompt import prompt_for

ENTER = Qt.Key.Key_Return


def quay(board, city):
    return next(post for post in board.cities[city].posts if post in board.ports)


def at_eaglehawk(rig):
    rig.stand(0, quay(rig.board, "Eaglehawk"), "Wine", spells=2)
    for seat in range(1, len(rig.table.order)):
        rig.stand(seat, rig.post("Kola"))


def until(player, reached, play):
    for _ in range(150):
        flush()
        planned_by = time.monotonic() + 120  # it may be planned in a process that has yet to start
        while player.side.editor.rough is not None and time.monotonic() < planned_by:
            QTest.qWait(20)
        if reached():
            return
        play()
    raise AssertionError(f"still at {player.prompt}")


def test_from_the_new_game_dialog_to_a_doubled_delivery_by_mouse(manager, monkeypatch):
    """UFR-13"""
    monkeypatch.setattr(secrets, "randbits", lambda bits: 11)
    manager.preferences.animation, manager.preferences.speed = False, "Instant"
    dialog = manager.new_game("crayon")
    for _ in range(2):
        click(dialog.roster.rows[-1].remove)
        flush()
    dialog.rules.start[DRAGON].setValue(160)
    dialog.rules.switches["events"].setChecked(False)
    click(dialog.start_button)
    red = Player(manager)
    red.press(next(name for name in FOREMEN if any(it.text.startswith(name) for it in red.prompt.choices)))
    until(red, lambda: not red.view.opening, red.go)

    dragon = red.side.board
    red.click(quay(dragon, "Wikkedde"))
    red.press("Buy a cross-over spell")
    red.press("Board a ship")
    red.press(red.view.task.cards[0])
    red.click(quay(dragon, "Bluefeld"))
    until(red, lambda: not red.view.train.aboard, red.go)
    if not red.view.train.loads:
        red.press("Pick up Hops")
    red.press("Cross over")
    red.press("East corner")
    red.press("Exchange")
    slider = red.layout.prompt.slider
    QTest.mouseClick(
        slider, Qt.MouseButton.LeftButton, pos=QPoint(slider.width() * 4 // 5, slider.height() // 2)
    )
    red.go()
    red.go()
    red.press("Hops")
    red.go()
    until(red, lambda: red.view.task.kind is TaskKind.DESTINATION, red.go)
    red.click(next(port for port, name in red.side.board.ports.items() if name == "IJmuiden"))

    def hops_wanted():
        hand = red.view.railway.hand if red.view.realm is EUROPE and not red.view.company.crossing else ()
        return any(it.load == "Hops" for card in hand for it in red.view.board.cards[card])

    def look_for_hops():
        if red.view.realm is EUROPE and not red.view.company.crossing:
            red.press("More")
            red.press("Discard hand")
        else:
            red.go()

    until(red, hops_wanted, look_for_hops)
    demand = red.demand(lambda it: it.load == "Hops", click=True)
    until(red, lambda: red.events("delivered"), red.go)
    facts = facts_of(red.events("delivered")[0])
    assert (facts["home"], facts["paid"]) == ("iron-dragon", 2 * demand.payoff)
    assert not [it for it in red.told if it.grave]


def test_a_cross_over_by_keyboard_alone(sit):
    red = sit("ultimate", at_eaglehawk)
    red.keys("c1", "x50", ENTER, " ", "qs", ENTER)
    crossing = red.view.company.crossing
    assert (crossing.stage, crossing.load.good, crossing.spells) == (CrossingStage.LOADING, "Wine", 1)
    until(
        red,
        lambda: red.view.task.kind is TaskKind.DESTINATION,
        lambda: red.keys(" ", "y" if red.prompt.main.text.endswith("…") else ""),
    )
    red.keys("/ijmuiden", ENTER, ENTER)
    until(
        red,
        lambda: red.events("ship_left"),
        lambda: red.keys(" ", "y" if red.prompt.main.text.endswith("…") else ""),
    )
    train = red.view.company.railways[EUROPE].train
    assert ([it.good for it in train.loads], train.spells) == (["Wine"], 1)
    assert red.view.company.purses[Purse.ECU_EURORAILS] == 50 - 10 - 4

    red.keys(" y", "/holland", ENTER, Qt.Key.Key_Left, Qt.Key.Key_Right, ENTER)
    assert red.view.board.place(red.view.train.at) == "Holland"


def test_the_manifest_warns_of_too_little_money_and_of_a_useless_load(sit):
    red = sit("ultimate", lambda rig: rig.stand(0, quay(rig.board, "Eaglehawk"), "Pilgrims", spells=1))
    red.keys("c1", "x15", ENTER, " ", "q", ENTER)
    assert "at most 1M" in red.prompt.text and "ever asks for Pilgrims" in red.prompt.text
    red.keys("n")
    assert red.view.task.kind is TaskKind.MANIFEST and "Pilgrims" in red.prompt.text


def test_the_lane_shows_a_ship_and_pointing_at_it_lights_its_anchors(sit):
    red = sit("ultimate", at_eaglehawk)
    red.keys("c1", "x50", ENTER, " ", ENTER)
    until(red, lambda: red.view.task.kind is TaskKind.DESTINATION, red.go)
    red.press("Dover")
    card = red.layout.lane.cards[0]
    assert card.voyage.manifest == "50M" and card.voyage.arrival.startswith("Lands in rounds")
    card.pointed.emit(card)
    assert (red.tags("anchors", DRAGON), red.tags("anchors", EUROPE)) == ("West corner", "Dover")


def test_six_teams_cross_each_way_with_every_decision_at_its_own_window(sit, manager):
    """UFR-1, UFR-5"""
    seats = {
        (it, realm.value): Seat(f"{realm.name.title()} {it}") for it in range(6) for realm in (DRAGON, EUROPE)
    }
    table = sit("ultimate", at_eaglehawk, companies=6, seats=seats)
    manager.monitors.split()
    flush()
    sailor, asked = table.view.me, set()

    def answer():
        decision, view = table.controller.decision, table.view
        here, there = (table.table.layouts[it] for it in (decision.side, Realm(decision.side).other))
        assert here.window() is manager.window_set.window_for(decision.side) is not there.window()
        assert here.prompt.prompt.title.startswith(f"{seats[decision.player, decision.side].name}, ")
        assert there.prompt.prompt.main is None and here.lane.isVisible() and there.lane.isVisible()
        asked.add((decision.kind, decision.side))
        offered = [it.text for it in here.prompt.prompt.choices if not it.barred]
        if decision.player == sailor and "Cross over" in offered and not view.company.duty:
            table.press("Cross over")
        elif here.prompt.prompt.warning:
            table.press("Go ahead")
        elif view.task.kind is TaskKind.MANIFEST and view.realm is DRAGON and not table.side.form:
            table.press("Cross-over spells")
        else:
            table.press((here.prompt.prompt.main or here.prompt.prompt.choices[0]).text)

    for _ in range(2):
        met = len(table.events("ship_met"))
        until(table, lambda met=met: len(table.events("ship_met")) > met, answer)
    assert [it.realm for it in table.events("ship_met")] == ["eurorails", "iron-dragon"]
    assert {
        ("destination", "eurorails"),
        ("corner", "iron-dragon"),
        ("sail", "iron-dragon"),
        ("sail", "eurorails"),
    } <= asked
    assert {(kind, side) for kind in ("manifest", "ship offer") for side in (DRAGON, EUROPE)} <= asked


def test_a_wish_shows_on_the_partners_monitor(sit, manager):
    seats = {(0, DRAGON.value): Seat("Anna"), (0, EUROPE.value): Seat("<b>Ben</b>")}
    red = sit("ultimate", at_eaglehawk, seats=seats)
    manager.monitors.split()
    flush()
    manager.keyboard.give(EUROPE)
    red.keys("y30", ENTER, window=manager.window_set.window_for(EUROPE))
    assert red.table.layouts[DRAGON].prompt.wish.text() == "<b>Ben</b> in EuroRails: need 30M."


def test_the_next_player_queues_orders_while_the_other_board_is_in_play(sit, manager):
    """UFR-3. ID-6: their desk is covered until they ask."""
    table = sit("ultimate", at_eaglehawk, companies=2)
    manager.monitors.split()
    flush()
    table.keys("c1", "x50", ENTER, " ", ENTER)
    until(table, lambda: table.view.task.kind is TaskKind.DESTINATION, table.go)
    dragon, step = table.table.layouts[DRAGON], table.controller.step
    assert dragon.side.company == table.view.table.order[1]
    assert dragon.side.view.purse(dragon.side.company, Purse.GP) is None and not dragon.side.may_plan
    table.press("I am", dragon)
    assert table.events("desk_shown") and dragon.side.cash == 60
    table.press("Build", dragon)
    for city in ("Kola", "Kutno"):
        table.click(dragon.side.board.cities[city].centre, layout=dragon)
    assert dragon.side.orders.line and table.controller.step == step
    table.press("Dover")
    until(table, lambda: table.events("built"), table.go)
    assert table.events("built")[0].actor == table.view.name(table.view.table.order[1])


def test_the_eurorails_partner_plans_the_landing_with_each_ferrys_price(sit, manager):
    """UFR-40"""
    red = sit("ultimate", at_eaglehawk)
    manager.monitors.split()
    flush()
    europe = red.table.layouts[EUROPE]
    offered = europe.prompt.prompt.choices
    assert len(offered) == 9 and sum(not it.barred for it in offered) == 6
    red.press("Harwich–IJmuiden 4M", europe)
    assert "land at Harwich–IJmuiden" in red.table.layouts[DRAGON].prompt.wish.text()


def test_a_demand_shows_its_doubled_payoff_at_the_other_realms_sources(sit):
    """UFR-13"""
    red = sit("ultimate", lambda rig: rig.hold(lambda it: it.load == "Ale"))
    demand = red.demand(lambda it: it.load == "Ale")
    assert red.tags("lit", EUROPE).count(f"Beer from here pays {2 * demand.payoff} GP") == 4


def test_the_guide_ticks_off_each_step(sit):
    red = sit("ultimate", at_eaglehawk)

    def done():
        return [it.waymark.title for it in red.layout.guide.steps if it.isVisible() and it.waymark.done]

    red.keys("n")
    assert done() == ["Spell"] and "IJmuiden 4M" in red.layout.guide.steps[-1].text.text()
    red.keys("c1", "x50", ENTER, " ", ENTER)
    assert done() == ["Spell", "Exchange", "Port", "Corner", "Manifest"]


def test_spending_the_waiting_charge_warns_of_the_forfeit(sit):
    """UFR-36"""

    def rig(it):
        port = quay(it.board, "Bluefeld")
        ferry = next(iter(it.boards[EUROPE].ports))
        it.stand(0, it.post("Kola"))
        it.set_company(
            crossing=Crossing("Serpent", EUROPE, ferry, CrossingStage.LANDED, 2, destination=port, spells=1)
        )
        it.set_company(railways={**it.company.railways, EUROPE: Railway(Train("Freight", ferry))})

    red = sit("ultimate", rig, start_gp=10)
    red.keys("u1")
    assert "will forfeit 1 cross-over spell" in red.prompt.text and red.view.cash == 10


def test_a_narrow_window_shows_one_board_until_the_table_chooses(sit, manager):
    red = sit("ultimate", at_eaglehawk)

    def shown():
        flush()
        flush()
        return [realm for realm, pane in red.layout.panes.items() if pane.isVisible()]

    assert shown() == [DRAGON, EUROPE]
    manager.windows[0].resize(1366, 768)
    assert shown() == [DRAGON] and manager.windows[0].width() == 1366
    red.keys("v")
    assert shown() == [DRAGON, EUROPE]


@pytest.mark.parametrize(("goal", "crossing"), [("iron-dragon", False), ("ultimate", True)])
def test_the_board_shows_corners_exchanges_and_spells_only_with_a_cross_over(sit, goal, crossing):
    artwork = sit(goal).manager.game_screen.realm_sides[DRAGON].scene.artwork
    lettered = {label.face.text for label in artwork.names(20).labels}
    legend = {row[1] for row in legend_rows(artwork.board, STYLES[DRAGON])}
    assert ["North corner" in lettered, "Exchange" in legend, "Spells sold" in legend] == [crossing] * 3


def test_the_waiting_side_is_told_that_the_ship_is_being_sailed(sit):
    def at_sea(rig):
        port = quay(rig.board, "Eaglehawk")
        rig.stand(0, rig.post("Kola"))
        rig.set_company(
            crossing=Crossing("Seahawk", DRAGON, port, CrossingStage.SAILING, 2, at=port, corner="East")
        )

    red = sit("ultimate", at_sea)
    until(red, lambda: red.view.task.kind is TaskKind.SAIL, red.go)
    waiting = next(it for it in red.manager.game_screen.realm_sides.values() if not it.deciding)
    assert prompt_for(waiting).title == "Red is sailing the cross-over ship"
