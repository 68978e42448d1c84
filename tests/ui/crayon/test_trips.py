"""Ticking demands, editing the trip's stops, and the coach, all with the mouse."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.ui.crayon.helpers import EUROPE, LEFT, PLAIN, move
from tests.ui.crayon.test_clicks import SHIFT, long_haul
from tests.ui.crayon.test_cross_over import quay
from tests.ui.helpers import click, flush
from ufr_desktop.crayon.draws import hands
from ufr_desktop.crayon.plans.model import Errand, TripOrders, TripStop
from ufr_desktop.crayon.state import Railway, Train
from ufr_desktop.ui.board import marks
from ufr_desktop.ui.crayon.almanac import Almanac


def rich(sit, goal="eurorails", **changes):
    return sit(goal, lambda rig: None, start_ecu=200, start_gp=200, **changes)


def settle(red):
    """Let the planner answer."""
    for _ in range(4):
        flush()
    assert red.side.editor.rough is None


def tick(red, card, row=0):
    widget = red.layout.hands[red.side.realm].cards[card]
    at = widget.row_box(row).center().toPoint()
    move(widget, at)
    QTest.mouseClick(widget, LEFT, PLAIN, at)
    widget.light(None)
    settle(red)
    return widget.demands[row]


def places(red):
    return [stop.title.text().split(". ", 1)[1] for stop in red.layout.trip.stops]


def deliveries(red):
    return {errand.good for errand in red.side.orders.errands("deliver")}


def press_on(red, presses, until):
    for _ in range(presses):
        if until():
            return
        settle(red)
        assert red.prompt.main, f"{red.prompt.title}. {red.prompt.text}"
        red.go()
    raise AssertionError(f"still at: {red.prompt.title}. {red.prompt.text}")


def test_a_pick_up_that_is_made_by_hand_leaves_the_trip_one_load_at_a_time(sit):
    red = sit(rig=lambda rig: (long_haul(rig), rig.stand(0, rig.post("Lisboa"))))
    good = red.side.board.cities["Lisboa"].goods[0]
    here = TripStop(red.post("Lisboa"), (Errand("pick up", good),) * 2, whole_city=True)
    red.side.give(TripOrders((here, TripStop(red.post("Paris")))))
    settle(red)
    for left in (1, 0):
        red.press(f"Pick up {good}")
        settle(red)
        assert len(list(red.side.orders.errands("pick up"))) == left
    assert places(red) == ["Paris"] and len(red.view.train.loads) == 2


def test_pointing_prices_a_demand_as_ticking_it_then_does(sit):
    red = rich(sit)
    demand = red.demand(lambda demand: True)
    settle(red)
    priced = red.tags("lit")
    assert f"{demand.city} pays {demand.payoff}M" in priced and red.side.orders.empty
    tick(red, 0)
    assert f"{red.side.forecast.turns} turn" in priced and f"track {red.side.forecast.track}M" in priced


def test_each_stop_has_its_turn_and_cash_and_the_big_button_makes_them_come_true(sit):
    red = rich(sit)
    wanted = [tick(red, card) for card in range(3)]
    assert red.layout.tabs.currentWidget() is red.layout.trip
    assert all(" turn" in stop.figure.text() and "M" in stop.figure.text() for stop in red.layout.trip.stops)
    expected, began = red.side.forecast, red.view.table.round
    press_on(red, 60, lambda: len(red.events("delivered")) == 3)
    assert {(event.load, event.city) for event in red.events("delivered")} == {
        (d.load, d.city) for d in wanted
    }
    assert (red.view.table.round - began, red.view.cash) == (
        expected.arrivals[-1].turn,
        expected.arrivals[-1].cash,
    )
    assert not red.layout.trip.stops


def test_the_order_of_ticking_does_not_matter_and_a_second_click_unticks(sit):
    red = rich(sit)
    for card in (0, 1, 2):
        tick(red, card)
    turns = red.side.forecast.turns
    red.press("Clear trip")
    for card in (2, 1, 0):
        demand = tick(red, card)
    assert red.side.forecast.turns == turns
    tick(red, 0)
    assert len(list(red.side.orders.errands("deliver"))) == 2
    assert demand not in [
        red.side.board.cards[errand.card][0] for errand in red.side.orders.errands("deliver")
    ]


def test_a_stop_is_dragged_pinned_or_removed_and_every_edit_is_undone(sit):
    red = rich(sit)
    tick(red, 0), tick(red, 1)
    planned, first = red.side.orders, places(red)
    last = red.layout.trip.stops[-1]
    QTest.mousePress(last, LEFT, PLAIN, QPoint(20, 8))
    move(last, QPoint(20, 8 - round(2.6 * last.height())), LEFT)
    QTest.mouseRelease(last, LEFT, PLAIN, QPoint(20, 8))
    settle(red)
    moved = places(red).index(first[-1])
    assert moved < len(first) - 1 and red.side.orders.stops[moved].pinned
    click(red.layout.trip.stops[moved].buttons["Pin"])
    settle(red)
    assert not any(stop.pinned for stop in red.side.orders.stops)
    click(red.layout.trip.stops[-1].buttons["Remove"])
    settle(red)
    assert len(list(red.side.orders.errands("deliver"))) == 1
    step = red.controller.step
    for _ in range(3):
        red.manager.commands.undo.trigger()
    assert (red.side.orders, red.controller.step) == (planned, step)
    click(red.layout.trip.redo)
    assert places(red).index(first[-1]) == moved


def test_a_loads_source_can_be_chosen(sit):
    red = sit(rig=lambda rig: rig.hold(lambda demand: demand.load == "Wine"), start_ecu=200)
    red.demand(lambda demand: demand.load == "Wine", click=True)
    settle(red)
    other = next(city.name for city in red.side.board.sources["Wine"] if city.name not in places(red))
    click(red.layout.trip.stops[0].buttons["Choose the source"])
    red.press(f"Wine from {other}")
    settle(red)
    assert places(red)[0] == other and deliveries(red) == {"Wine"}


def test_a_trip_that_cannot_be_paid_for_says_so_and_offers_the_nearest_that_can(sit):
    red = sit(rig=lambda rig: None, start_ecu=30)
    for card in red.layout.hands[red.side.realm].cards[:3]:
        dearest = max(range(3), key=lambda row: card.demands[row].payoff)
        tick(red, red.layout.hands[red.side.realm].cards.index(card), dearest)
    assert red.side.forecast.shortfall and red.side.forecast.trouble in red.prompt.text
    nearest = red.layout.trip.offers[0]
    assert nearest.text == "Take the nearest trip"
    click(nearest.button)
    assert deliveries(red) and not red.side.forecast.shortfall and not red.events("built")


def test_a_click_on_the_board_keeps_the_ticked_demands_and_goes_no_further_than_the_click(sit):
    def rig(builder):
        long_haul(builder)
        builder.stand(0, builder.post("Paris"), builder.hold(lambda demand: demand.city == "Lisboa").load)

    red = sit(rig=rig, start_ecu=200)
    red.demand(lambda demand: demand.city == "Lisboa", click=True)
    settle(red)
    near = red.side.orders.stops[0].way[4]
    red.click(near)
    settle(red)
    assert red.view.train.at == near and places(red) == ["Lisboa"]


def test_clicking_ones_own_stop_keeps_the_later_ones(sit):
    red = sit(rig=long_haul)
    red.click("Lisboa", SHIFT)
    red.click("Paris", SHIFT)
    red.keys(Qt.Key.Key_Escape)
    red.side.set(adding=False)
    red.click("Lisboa")
    assert places(red) == ["Lisboa", "Paris"] and red.events("moved")


def test_an_upgrade_joins_the_trip_and_is_bought_after_the_move(sit):
    """ER-11"""
    red = sit(rig=long_haul)
    red.click("Lisboa", SHIFT)
    red.keys("u1")
    assert not red.events("upgraded") and "upgrade" in red.prompt.main.text.lower()
    before = red.view.table.round
    red.go()
    assert red.events("moved") and red.events("upgraded") and red.view.table.round == before + 1


def test_ending_a_play_with_movement_left_takes_a_second_step(sit):
    red = sit(rig=long_haul)
    before = red.view.table.round
    red.keys("  ")
    assert red.view.table.round == before and red.prompt.warning
    red.press("Go ahead")
    assert red.view.table.round == before + 1


def test_a_train_that_is_left_standing_is_asked_about_once_until_it_moves(sit):
    red = sit(rig=long_haul)
    before = red.view.table.round
    red.keys(" Y")
    assert red.prompt.main.text == "End turn"
    red.keys("  ")
    assert red.view.table.round == before + 3
    red.click(next(post for post in red.side.router().reach() if post != red.view.train.at))
    red.keys(" Y ")
    assert red.view.table.round == before + 4 and red.prompt.warning


def test_rented_track_and_track_to_build_look_different(sit):
    """ER-24"""

    def rig(builder):
        builder.stand(0, builder.post("Paris"), builder.hold(lambda demand: demand.city == "Lyon").load)
        for rival in (1, 2):
            builder.line(rival, "Paris", "Lyon")

    red = sit(rig=rig, companies=3, start_ecu=200)
    red.demand(lambda demand: demand.city == "Lyon", click=True)
    settle(red)

    def looks():
        return set(map(type, red.side.scene.layer("orders")))

    assert marks.RentedMark in looks() and red.side.forecast.fees
    tick(red, 1)
    assert {marks.RentedMark, marks.LineMark} <= looks()


def test_a_crossing_joins_the_trip_with_its_spell_and_exchange(sit):
    red = rich(sit, "ultimate")
    red.press("Add")
    red.press("Cross over")
    red.go()
    settle(red)
    assert [errand.kind for errand in red.side.orders.errands("buy spells", "cross over")] == [
        "buy spells",
        "cross over",
    ]
    press_on(red, 60, lambda: red.view.company.crossing or red.view.task.kind == "ship offer")
    assert red.events("spells_bought")


def test_the_coach_shows_one_trip_at_a_time_and_its_first_can_be_followed_to_a_delivery(sit):
    red = rich(sit, "iron-dragon")
    red.press("Advice")
    settle(red)
    advice = red.side.coaching.advice(red.side.company)
    offers = [
        offer for offer, said in zip(red.layout.coach.offers, advice, strict=True) if said.topic == "trip"
    ]
    assert len(offers) > 1 and all(offer.why.text().endswith(".") for offer in offers)
    first = list(red.side.scene.layer("orders"))
    offers[1].pointed.emit(True)
    assert first != list(red.side.scene.layer("orders"))
    offers[1].pointed.emit(False)
    assert first == list(red.side.scene.layer("orders"))
    click(offers[0].button)
    promised = deliveries(red)
    press_on(red, 40, lambda: red.events("delivered"))
    assert red.events("delivered")[0].load in promised


def test_the_cheapest_track_to_the_goal_is_priced_drawn_and_planned_in_one_click(sit):
    red = sit(rig=long_haul, start_ecu=400)
    red.press("Add")
    red.press("Cheapest track")
    settle(red)
    assert red.side.scene.layer("choice") and "M" in red.prompt.text
    red.go()
    press_on(
        red, 30, lambda: len(red.layout.standings.rows[0].joined[red.side.realm]) >= 7 or red.prompt.warning
    )
    assert red.events("built")


def test_the_almanac_opens_from_the_table_once(sit):
    red = sit()
    red.keys("##")
    assert len(red.manager.windows[0].findChildren(Almanac)) == 1


def test_the_manifest_marks_a_good_that_the_other_realm_never_wants(sit):
    def rig(builder):
        builder.stand(0, quay(builder.board, "Eaglehawk"), "Wine", "Dragons", spells=1)

    red = sit("ultimate", rig, start_gp=200)
    red.keys("c1", "x50", Qt.Key.Key_Return, " ")
    assert [choice.text for choice in red.prompt.choices[:2]] == ["Wine", "Dragons (never wanted there)"]


def test_a_tick_in_the_other_realm_shows_that_realms_trip(sit):
    def rig(builder):
        builder.stand(0, builder.post("Kola"))
        builder.set_company(railways={**builder.company.railways, EUROPE: Railway(Train("Freight"))})
        hands.deal(builder, builder.me, EUROPE, 3)

    red = sit("ultimate", rig)
    card = red.layout.hands[EUROPE].cards[0]
    card.light(0)
    card.pick()
    settle(red)
    assert red.layout.trip.side.realm is EUROPE and red.layout.trip.stops and red.side.orders.empty
