"""Building and moving with the mouse, and how many clicks they take."""

from itertools import pairwise

from PySide6.QtCore import Qt

from tests.ui.crayon.helpers import EUROPE, open_way
from ufr_desktop.boards.model import ends, section
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.events import LoadLost, TurnBegan, TurnSkipped
from ufr_desktop.crayon.state import PlayPhase
from ufr_desktop.session.seats import Seat
from ufr_desktop.ui.crayon.panels.banner import recap

PORT_TOWNS = ("Eaglehawk", "Wikkedde", "Octomare", "Jodarre", "Oykjsord", "Opal Bezin", "Easingwere")
SHIFT = Qt.KeyboardModifier.ShiftModifier


def long_haul(rig):
    rig.line(0, "Paris", "Lisboa")
    rig.stand(0, rig.post("Paris"))


def wheat_for_paris(rig):
    """A few steps out of Paris, with a load that Paris wants."""
    demand = rig.hold(lambda it: it.city == "Paris")
    rig.stand(0, rig.line(0, "Paris", "Lyon")[3][1], demand.load)


def test_a_routine_play_takes_one_click_or_key(sit):
    red = sit(rig=long_haul)
    red.click("Lisboa")
    red.go()
    for play in (red.go, lambda: red.keys(" ")):
        red.inputs, before = 0, red.view.table.round
        play()
        assert red.inputs == 1 and red.view.table.round == before + 1
    assert [len(it.path) - 1 for it in red.events("moved")] == [9, 9, 9]


def test_delivering_and_building_take_three_clicks_and_one_to_give_up_the_steps_left(sit):
    red = sit(rig=wheat_for_paris)
    before = red.view.table.round
    red.click("Paris")
    assert red.events("delivered") and red.view.table.round == before  # a new card stops the orders
    red.click("Bruxelles")
    assert not red.events("built")  # the train could still move
    red.go()
    assert red.inputs == 4 and red.events("built") and red.view.table.round == before + 1


def test_a_line_shows_its_price_first_and_carries_on_in_later_turns(sit):
    red = sit()
    red.click("Paris")
    red.point("Wien")
    shown = red.tags()
    red.click("Wien")
    spent = 50 - red.view.cash
    assert "2 turns" in shown and f"{spent}M now, leaving {20 - spent} of the 20" in shown
    red.go()
    red.go()
    assert f"{50 - red.view.cash}M ·" in shown
    assert red.layout.standings.rows[0].joined[EUROPE] == ["Paris", "Wien"]


def test_the_shortest_line_and_a_waypoint_override_the_cheapest(sit):
    red = sit()

    def proposed():
        red.point("Torino")
        price, sections, _ = red.tags().strip().splitlines()[0].split(" · ")
        return int(price[:-1]), int(sections.split()[0])

    red.click("Ruhr")
    cheapest = proposed()
    red.press("Shortest")
    shortest = proposed()
    assert shortest[0] > cheapest[0] and shortest[1] < cheapest[1]
    red.click("Luxembourg", SHIFT)
    red.click("Milano")
    assert red.post("Luxembourg") in {post for pair in red.view.land.track for post in ends(pair)}


def test_dragging_draws_just_that_line_and_going_back_rubs_out(sit):
    red = sit()
    paris = red.side.board.cities["Paris"]
    way = open_way(red.view, max(paris.posts, key=lambda it: red.side.board.posts[it].at[0]), 4)
    red.drag([*way, way[-2]])
    assert set(red.view.land.track) == {section(a, b) for a, b in pairwise(way[:4])}


def test_a_refusal_names_its_rule_and_changes_nothing(sit):
    """ER-23"""
    taken = []
    red = sit(
        rig=lambda rig: (taken.extend(rig.line(1, "Paris", "Lyon")), rig.stand(0, rig.post("Ruhr"))),
        companies=2,
    )
    step = red.controller.step
    red.drag(list(taken[0]))
    assert [it.rule for it in red.told] == ["ER-23"] and red.controller.step == step


def test_a_drag_that_ends_on_a_rivals_section_keeps_its_legal_part(sit):
    """ER-23"""
    way = []

    def rig(builder):
        paris = builder.board.cities["Paris"]
        way.extend(open_way(builder, max(paris.posts, key=lambda post: builder.board.posts[post].at[0]), 3))
        builder.set_land(track={section(*way[2:]): builder.table.order[1]})
        builder.stand(0, builder.post("Ruhr"))

    red = sit(rig=rig, companies=2)
    red.press("Build")
    red.drag(way)
    mine = {pair for pair, owner in red.view.land.track.items() if owner == red.view.me}
    assert mine == {section(*way[:2]), section(*way[1:3])} and red.told[-1].rule == "ER-23"


def test_own_track_is_proposed_before_a_rivals_shorter_line(sit):
    """ER-32"""

    def rig(it):
        it.line(1, "Paris", "Ruhr")
        it.line(0, "Paris", "Stuttgart", "Ruhr")
        it.stand(0, it.post("Paris"))

    red = sit(rig=rig, companies=2)
    red.point("Ruhr")
    assert "steps" in red.tags() and "Fees" not in red.tags()
    red.press("Shortest")
    assert f"to {red.view.name(red.view.table.order[1])}" in red.tags()


def test_undo_brings_the_orders_back_as_they_were(sit):
    red = sit(rig=long_haul)
    red.click("Lisboa")
    red.controller.undo()
    assert red.view.train.at == red.post("Paris") and not red.side.orders.stops


def test_ending_the_turn_at_a_possible_delivery_asks_first(sit):
    red = sit(rig=lambda rig: rig.stand(0, rig.post("Paris"), rig.hold(lambda it: it.city == "Paris").load))
    red.go()
    assert red.prompt.warning and red.view.play.phase is PlayPhase.OPERATE
    red.press("Deliver")
    assert red.events("delivered")


def event_cards_shown(player):
    return [moment.event_card for moment in player.layout.stage.moments if moment.event_card]


def test_three_events_in_a_row_are_all_shown_and_shaded(sit):
    """ER-52"""
    red = sit(rig=lambda rig: (wheat_for_paris(rig), rig.next_cards(-155, -158, -153)), events=True)
    red.click("Paris")
    assert event_cards_shown(red) == [155, 158, 153]
    assert red.tags("events").count(f"to Red's round {red.view.table.round + 1}") == 3


def test_an_event_card_leaves_the_board_with_its_event_though_no_person_plays(sit, qtbot):
    red = sit(rig=lambda rig: (wheat_for_paris(rig), rig.next_cards(-155)), events=True)
    red.click("Paris")
    assert event_cards_shown(red) == [155]
    red.manager.controller.set_seats({(0, ""): Seat("Red", "easy")})
    qtbot.waitUntil(lambda: any(it.card == 155 for it in red.events("event_over")), timeout=60_000)
    assert 155 not in event_cards_shown(red)


def test_search_ignores_accents_and_case(sit):
    red = sit()
    red.keys("/LODZ", Qt.Key.Key_Return)
    assert red.layout.panes[EUROPE].view.cursor_post == red.post("Łódź")
    red.keys("/wiNe", Qt.Key.Key_Return)
    assert set(red.tags("lit").split()) == {"Bordeaux", "Frankfurt", "Porto", "Wien"}


def test_cash_is_hidden_from_other_seats_unless_the_table_plays_open(sit, manager):
    """ER-7"""
    red = sit(rig=long_haul, companies=2)
    rival = red.layout.standings.rows[1]
    assert "hidden" in rival.toolTip()
    manager.controller.open_cash(True)
    assert "50M of 250M" in rival.toolTip()


def test_the_train_waits_at_a_junction_rather_than_pay_one_fee_twice(sit):
    """ER-32"""

    def rig(it):
        line = it.line(0, "Paris", "Toulouse")
        theirs = {section(*pair): it.table.order[1] for pair in line[-8:]}
        it.set_land(track=it.land.track | theirs)
        it.stand(0, line[0][0])
        it.stand(1, it.post("Ruhr"))

    red = sit(rig=rig, companies=2)
    red.click("Toulouse")
    assert "fees 4M" in red.prompt.text
    red.go()
    red.go()  # the rival's turn
    red.go()
    assert len(red.events("fee_paid")) == 1 and red.view.train.at == red.post("Toulouse")


def test_a_line_that_the_cash_cannot_finish_asks_first(sit):
    red = sit(rig=long_haul, start_ecu=5)
    red.click("Roma")
    assert "costs 30M more" in red.prompt.text
    red.go()
    assert "the rest of the line costs" in red.prompt.text and red.view.cash == 5


def test_a_third_line_branches_off_own_track_rather_than_wait_to_leave_the_city(sit):
    """ER-21"""
    red = sit()
    rim = red.side.board.cities["Paris"].posts[1:]
    for post in sorted(rim, key=lambda it: -red.side.board.posts[it].at[0])[:2]:
        red.drag(open_way(red.view, post, 1))
    red.click("Lyon")
    assert red.view.play.city_starts == 2 and len(red.events("built")) == 3


def test_a_quote_includes_the_bribes_and_the_log_keeps_to_the_underground(sit):
    """ID-57"""
    red = sit(
        "iron-dragon",
        lambda rig: (rig.set_company(foreman="Groc"), rig.stand(0, rig.post("Kola"))),
        start_gp=99,
    )
    tunnel = red.side.board.tunnels[0].underground
    red.click("Uloggh", SHIFT)
    red.point(tunnel)
    quoted = int(red.tags().split()[0])
    red.click(tunnel)
    while red.side.orders.line:
        red.go()
    assert red.events("bribe_paid") and red.view.cash == 99 - quoted
    board = red.side.board
    assert all(board.place(it).endswith(("Uloggh", "Uderyn")) for it in board.neighbours[tunnel])


def test_news_outlasts_a_turn_that_was_sat_out():
    turn = TurnBegan(actor="Red")
    events = [
        turn,
        TurnBegan(actor="Blue"),
        LoadLost("Ale", Realm.IRON_DRAGON, False, actor="Red", text="Lost."),
        turn,
        TurnSkipped(actor="Red", text="Sat out."),
        turn,
    ]
    assert recap(events, "Red") == ["Lost.", "Sat out."]
    assert recap([*events, turn], "Red") == []


def test_a_question_goes_when_its_answer_ends_the_game(sit):
    """UFR-44"""
    red = sit(companies=2)
    red.keys("mqy")
    assert red.prompt.title.endswith("has won") and not red.prompt.choices


def test_a_question_goes_when_the_seat_passes_to_a_computer(sit):
    red = sit()
    red.controller.pause(True)
    red.keys("mq")
    red.controller.set_seats({(0, ""): Seat("", "easy")})
    assert not red.prompt.warning


def test_landing_where_no_track_leads_asks_first(sit):
    """ID-23"""

    def port(board, name):
        return next(post for post, it in board.ports.items() if it == name)

    red = sit("iron-dragon", lambda rig: rig.stand(0, port(rig.board, "Bulatz port"), aboard="Vulture"))
    red.click(port(red.side.board, "Parekis port"))
    assert "No track leads from Parekis port" in red.prompt.text and red.view.train.aboard
