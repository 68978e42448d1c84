"""Side by side and Ready, at the host."""

import pytest

from tests.crayon.geography import DRAGON, EUROPE, plains, post
from tests.crayon.helpers import table
from tests.crayon.player import line
from tests.crayon.test_side_by_side import club
from tests.session.guests import guest_at, hosted
from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.core.orders import Readiness
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.cards.pieces import LOCOMOTIVES
from ufr_desktop.crayon.cards.restrictions import restrictions
from ufr_desktop.crayon.plans.model import Errand, TripOrders, TripStop
from ufr_desktop.crayon.search.line_planner import LinePlanner
from ufr_desktop.games.registry import open_session
from ufr_desktop.session import replies
from ufr_desktop.session.host.simulation import Simulation
from ufr_desktop.session.requests import GiveOrders, Redo, SetReady, Submit, Undo
from ufr_desktop.session.seats import Seat, SeatId

ANN, BO = SeatId(0, DRAGON.value), SeatId(0, EUROPE.value)
BLUE = SeatId(1, EUROPE.value)


def pair(t, path=None, seats=None):
    whole, loop = hosted(t.session(path, seats))
    return guest_at(whole, ANN), guest_at(whole, BO), loop


def play(guest, seat, action, number=None):
    return guest.send(Submit(seat, guest.number if number is None else number, (action,)))


def track(guest, realm):
    return len(guest.host.session.state.table.lands[realm].track)


def upgrade(t, realm):
    return next(action for action in map(do.Upgrade, LOCOMOTIVES[realm]) if t.red.side(realm).may(action))


def test_a_partners_move_makes_no_request_late_but_ones_own_does():
    t = club()
    ann, bo, _ = pair(t)
    began = bo.number
    assert play(ann, ANN, upgrade(t, DRAGON)) is None
    assert ann.update.status.asked == {ANN: began + 1, BO: began}
    assert play(bo, BO, line(*plains(EUROPE, 2)), began) is None
    assert play(bo, BO, do.EndPlay(), began).stale
    assert play(ann, ANN, do.EndPlay(), began + 1) is None
    assert play(ann, ANN, do.EndPlay()).reason == "It is Red's decision."


def test_each_partner_undoes_only_their_own_steps(tmp_path):
    """UFR-51."""
    t = club()
    ann, bo, _ = pair(t, tmp_path / "club.ufr")
    play(bo, BO, line(*plains(EUROPE, 2)))
    assert bo.update.status.can_undo == (BO,)
    assert ann.send(Undo(ANN, ann.number)) is None and track(ann, EUROPE)
    play(ann, ANN, upgrade(t, DRAGON))
    play(ann, ANN, do.EndPlay())
    both = ann.host.session.state
    bo.send(Undo(BO, bo.number))
    assert track(bo, EUROPE) == 0 and list(bo.update.status.asked) == [BO]
    assert bo.update.status.can_redo == (BO,) and bo.update.log_from == 0
    assert open_session(tmp_path / "club.ufr", read_only=True).state == bo.host.session.state
    bo.send(Redo(BO, bo.number))
    assert bo.host.session.state == both
    ann.send(Undo(ANN, ann.number, whole_turn=True))
    after = ann.host.session.state.table
    assert after.companies[0].railways[DRAGON] == t.red.railway and track(ann, EUROPE)
    assert list(ann.update.status.asked) == [ANN, BO]


def test_a_partners_new_cards_stay_and_stop_only_their_own_undo(tmp_path):
    t = club()
    ann, bo, _ = pair(t, tmp_path / "club.ufr")
    play(bo, BO, line(*plains(EUROPE, 2)))
    play(ann, ANN, do.DiscardHand())
    hand = ann.host.session.state.table.companies[0].railways[DRAGON].hand
    ann.host.close()
    whole, _ = hosted(open_session(tmp_path / "club.ufr"))
    assert whole.update.status.can_undo == (BO,)
    whole.send(Undo(BO, whole.number))
    assert track(whole, EUROPE) == 0
    assert whole.host.session.state.table.companies[0].railways[DRAGON].hand == hand
    whole.host.close()


def test_a_computer_partner_thinks_once_whatever_the_person_does(monkeypatch):
    t, views = club(), []

    class Ender:
        def choose(self, view):
            views.append(view)
            return do.EndPlay()

    session = t.session(seats={BO: Seat("Bo", "easy")})
    monkeypatch.setattr(
        "ufr_desktop.session.bot_client.Bots.choose_with", lambda *asked: (Ender().choose(asked[3]), 0, "")
    )
    whole, loop = hosted(session)
    assert play(whole, ANN, upgrade(t, DRAGON)) is None
    loop.run()
    (view,) = views
    assert view.realm is EUROPE and view.company.railways[DRAGON] == t.red.railway
    assert list(whole.update.status.asked) == [ANN]


def with_line(*places):
    return SeatOrders(TripOrders(line=line(*places).sections))


def paris_to_madrid():
    planner = LinePlanner(table("eurorails").view, 1, EUROPE)
    return SeatOrders(TripOrders(line=planner.line([post("Paris"), post("Madrid")]).sections))


def blue_ready(t, orders, readiness, path=None):
    whole, loop = hosted(t.session(path))
    whole.send(GiveOrders(BLUE, orders))
    whole.send(SetReady(BLUE, readiness))
    assert whole.update.status.ready == {BLUE: readiness}
    return whole, loop


def red_ends(whole, loop, action=None):
    assert whole.deciding.player == 0
    whole.play(action or do.EndPlay())
    loop.run()


def test_a_ready_plan_is_played_as_its_play_comes_and_for_one_turn_only():
    whole, loop = blue_ready(table("eurorails"), with_line(*plains(EUROPE, 2)), Readiness())
    red_ends(whole, loop)
    assert track(whole, EUROPE) and whole.deciding.player == 0 and not whole.update.status.ready
    asking_blue = [update for update in whole.got(replies.Update) if BLUE in update.status.asked]
    assert asking_blue and all(update.obeying == (BLUE,) for update in asking_blue)


def test_a_lasting_ready_goes_on_until_the_plan_is_done():
    whole, loop = blue_ready(table("eurorails"), paris_to_madrid(), Readiness(lasting=True))
    red_ends(whole, loop)
    first = track(whole, EUROPE)
    assert BLUE in whole.update.status.ready
    red_ends(whole, loop)
    assert track(whole, EUROPE) > first and not whole.update.status.ready


def test_a_plan_that_cannot_go_on_does_not_pass_for_ever():
    t = table("eurorails")
    t.blue.has(cash=0)
    whole, loop = blue_ready(t, paris_to_madrid(), Readiness(lasting=True))
    red_ends(whole, loop)
    assert not whole.update.status.ready


def delivering_then_on(t):
    """Blue delivers where it stands, and has a long way to go after that."""
    delivery = t.blue.errand()
    here = t.blue.train.at
    t.blue.joins(here, "Berlin")
    stops = (
        TripStop(here, (Errand("deliver", delivery.load.good, delivery.card),)),
        TripStop(t.view.board.cities["Berlin"].posts[0], whole_city=True),
    )
    return here, SeatOrders(TripOrders(stops))


@pytest.mark.parametrize("through_cards", [False, True])
def test_the_person_chooses_whether_a_new_card_stops_them(through_cards):
    t = table("eurorails")
    here, orders = delivering_then_on(t)
    whole, loop = blue_ready(t, orders, Readiness(True, through_cards))
    red_ends(whole, loop)
    train = whole.host.session.state.table.companies[1].railways[EUROPE].train
    assert not train.loads and (train.at != here) == through_cards
    assert (whole.deciding == BLUE) != through_cards and (BLUE in whole.update.status.ready) == through_cards


def test_an_event_that_touches_the_plan_is_told_before_the_play_comes():
    t = table("eurorails", companies=3)
    t.green.has(at="München")
    t.green.joins("München", "Paris")
    t.next_cards(-next(number for number in range(147, 170) if slows(number)))
    green, orders = (
        SeatId(2, EUROPE.value),
        SeatOrders(TripOrders((TripStop(t.view.board.cities["Paris"].posts[0], whole_city=True),))),
    )
    whole, loop = hosted(t.session())
    rival = guest_at(whole, BLUE)
    whole.send(GiveOrders(green, orders))
    whole.send(SetReady(green, Readiness(lasting=True)))
    red_ends(whole, loop, do.DiscardHand())
    (paused,) = whole.got(replies.OrdersPaused)
    assert paused.seat == green and "hold your trip up" in paused.reason
    assert whole.deciding == BLUE and not whole.update.status.ready and not rival.got(replies.OrdersPaused)


def test_a_rivals_track_on_the_plan_is_told_before_the_play_comes_and_ready_again_agrees_to_its_fee():
    """ER-32"""
    t = table("eurorails", companies=3)
    way, green = plains(EUROPE, 2), SeatId(2, EUROPE.value)
    built = line(*way)
    posts = (built.sections[0][0], *(end for _, end in built.sections))
    whole, loop = hosted(t.session())
    whole.send(GiveOrders(green, SeatOrders(TripOrders((TripStop(posts[-1], way=posts),)))))
    whole.send(SetReady(green, Readiness(lasting=True)))
    red_ends(whole, loop, built)
    (paused,) = whole.got(replies.OrdersPaused)
    assert paused.seat == green and paused.reason.startswith("Red has built on your planned way")
    assert whole.deciding.player == 0 and not whole.update.status.ready
    whole.send(SetReady(green, Readiness(lasting=True)))
    assert whole.host.session.notes.orders(green).trip.stops[0].rivals == (0,)


def slows(number):
    t = table("eurorails")
    t.red.draws(number)
    return t.view.board.cities["München"].posts[0] in restrictions(t.view).slow


def test_a_hand_can_be_discarded_by_order():
    """ER-13."""
    t = table("eurorails")
    hand = t.blue.railway.hand
    whole, loop = blue_ready(t, SeatOrders(discard=hand), Readiness(lasting=True))
    red_ends(whole, loop)
    assert set(whole.host.session.state.table.companies[1].railways[EUROPE].hand).isdisjoint(hand)
    assert not whole.update.status.ready


def test_ready_is_saved_and_played_after_reopening(tmp_path):
    whole, _ = blue_ready(
        table("eurorails"), with_line(*plains(EUROPE, 2)), Readiness(), tmp_path / "days.ufr"
    )
    whole.play(do.EndPlay())
    whole.host.close()
    whole, loop = hosted(open_session(tmp_path / "days.ufr"))
    loop.run()
    assert track(whole, EUROPE) and whole.deciding.player == 0
    whole.host.close()


def test_ready_can_be_taken_back_and_is_nobody_elses_to_press():
    whole, loop = blue_ready(table("eurorails"), with_line(*plains(EUROPE, 2)), Readiness())
    assert guest_at(whole, BO).send(SetReady(BLUE, None)).reason == "That seat is not yours."
    whole.play(do.EndPlay())
    whole.send(SetReady(BLUE, None))
    loop.run()
    assert whole.deciding == BLUE and not track(whole, EUROPE)


def test_advice_seats_that_press_ready_are_waited_for_less():
    waits = {}
    for ready in (False, True):
        simulation = Simulation(
            table(round=1, companies=1, running_start=True, side_by_side=ready).session(), [0], ready
        )
        simulation.run(3)
        waits[ready] = simulation.stand_ins.waits
    assert waits[False] == 6 and waits[True] <= 3
