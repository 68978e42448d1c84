"""Which lines a rival is offered when a company restarts, and what is left on the board."""

import pytest

from tests.crayon.geography import DRAGON, EUROPE, board, bridge, city, plains, post, trail, trails
from tests.crayon.helpers import dragon, europe
from ufr_desktop.boards.model import section
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.state import NOBODY, TaskKind, Washout
from ufr_desktop.crayon.stuck.kept_track import keeping, lifelines


@pytest.mark.parametrize("seat", [0, 1, 2])
def test_the_rivals_are_asked_from_the_next_seat_on(seat):
    """ER-75"""
    t, way = europe(3, restart=True), plains(EUROPE, 2)
    t.pass_until(lambda: t.task.company == seat)
    t.players[seat].track(*way)
    for player in t.players:
        player.has(at=way[2])
    t.act(do.Restart())
    t.act(do.KeepTrack((section(*way[:2]),)))
    t.act(do.KeepTrack())
    leaver, first, second = (t.view.name((seat + later) % 3) for later in range(3))
    assert [event.text for event in t.rows("track_kept")] == [
        f"{first} keeps 1 section of {leaver}'s railway.",
        f"{second} keeps none of {leaver}'s railway.",
    ]
    assert t.rows("restarted")[0].erased == 2


def test_a_train_in_a_major_city_keeps_nothing_and_only_the_leavers_track_goes():
    """ER-75"""
    t, (rim, first, second) = europe(3, restart=True), plains(EUROPE, 2)
    t.red.track(rim, first, second).has(at="Madrid")
    t.green.track(*plains(EUROPE, 4)[3:])
    t.red.end()
    t.blue.track(*trail(EUROPE, "Berlin", None)).has(at=trail(EUROPE, "Berlin", None)[0])
    t.red.has(at=trail(EUROPE, "Berlin", None)[0])
    before = {pair: owner for pair, owner in t.land().track.items() if owner != t.blue.index}
    t.blue.do(do.Restart())
    assert (t.task.kind, t.land().track) == (TaskKind.PLAY, before)


def test_a_line_that_the_rival_can_go_round_is_not_offered():
    """ER-75"""
    t, land = europe(3, restart=True), board(EUROPE)
    start, corner, goal = next(
        three for three in trails(EUROPE, None, None, "Praha") if three[0] in land.neighbours[three[2]]
    )
    t.red.track(start, goal)
    t.blue.track(start, corner, goal).has(at=start).demand(at="Praha")
    t.red.do(do.Restart())
    assert t.task.kind is TaskKind.PLAY and t.land().track[section(start, goal)] == NOBODY


def test_a_rival_is_offered_the_line_to_a_source_of_a_load_on_its_cards():
    """ER-75"""
    t, good = europe(restart=True), city("Valencia").goods[0]
    way = t.red.joins("Madrid", "Valencia")
    t.blue.demand(good)
    t.red.do(do.Restart())
    (line,) = lifelines(t.view)
    assert (line.to.split(",")[0], line.posts[-1], line.ferries) == ("Valencia", way[-1], ())


def test_a_ferry_that_is_kept_is_named_and_one_with_another_holder_need_not_be():
    """ER-75"""
    ferry = board(EUROPE).ferry_at[post("Dover")].name
    for shared in (False, True):
        t = europe(3, restart=True)
        t.red.holds("Dover")
        t.blue.has(at="Dover").track(*trail(EUROPE, post("Calais"), None, None)[1:])
        t.green.track(*trail(EUROPE, post("Calais"), None)).has(ferries=(ferry,) if shared else ())
        t.red.do(do.Restart())
        if not shared:
            t.blue.do(keeping(lifelines(t.view)))
        told = [event.text for event in t.rows("track_kept")]
        assert told == ([] if shared else [f"Blue keeps the {ferry} ferry of Red's railway."])


def test_a_train_at_sea_keeps_no_track_at_its_port():
    """ER-75"""
    t = dragon(restart=True)
    port = next(at for at in board(DRAGON).ports if at not in board(DRAGON).city_at)
    beside = board(DRAGON).neighbours[port][0]
    t.blue.has(at=port, aboard="Serpent")
    t.red.track(port, beside).do(do.Restart())
    assert (t.task.kind, t.land().track) == (TaskKind.PLAY, {})


def test_only_the_leavers_right_to_rebuild_ends():
    """ER-63, ER-75"""
    t = europe(3, restart=True)
    rights = {
        section(*bridge(EUROPE, river)): Washout(seat, 9)
        for seat, river in enumerate(("Rhein", "Donau", "Ebro"))
    }
    with t.arranging() as step:
        step.set_land(washouts=rights)
    t.blue.turn().do(do.Restart())
    assert [right.owner for right in t.land().washouts.values()] == [0, 2]
