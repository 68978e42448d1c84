"""Computer players' plans are saved with the game, so a break changes nothing."""

import json

import pytest

from tests.bots.crayon.helpers import play, view_of
from tests.crayon.helpers import new_game
from ufr_desktop.boards.packs.pack import find_pack
from ufr_desktop.bots.crayon import computer
from ufr_desktop.core.game import digest
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.options import PRESETS, CrayonSetup, Options
from ufr_desktop.games.crayon import new_session
from ufr_desktop.games.registry import open_session
from ufr_desktop.session.bot_client import Bots
from ufr_desktop.session.host.autoplay import Autoplay
from ufr_desktop.session.host.simulation import play_out
from ufr_desktop.session.seats import Seat, SeatId


def table(goal, levels, seed=1, **rules):
    options = Options.for_goal(goal, **rules)
    packs = {realm: find_pack(realm.value) for realm in options.realms}
    seats = {(player, ""): Seat("Someone", level) for player, level in enumerate(levels)}
    return new_session(CrayonSetup.of(len(levels), options, seed), packs, seats)


def test_a_game_that_is_reopened_goes_on_as_without_the_break(tmp_path):
    whole, broken = table("eurorails", ["hard"]), table("eurorails", ["hard"])
    play_out(whole, 8)
    with broken:
        broken.save_as(tmp_path / "game.ufr")
        play_out(broken, 4)
    with open_session(tmp_path / "game.ufr") as reopened:
        assert json.loads(reopened.notes.memory(SeatId(0, "eurorails")))["trip"]["stops"]
        play_out(reopened, 8)
        assert digest(reopened.state) == digest(whole.state)


@pytest.mark.long
@pytest.mark.parametrize("rules", [{}, PRESETS["Club night"]])
def test_a_new_player_for_every_move_plays_the_same_game_across_both_realms(rules, monkeypatch):
    whole, broken = (table("evening", ["hard", "normal"], **rules) for _ in range(2))
    play_out(whole)
    remembering = Bots.choose_with
    monkeypatch.setattr(Bots, "choose_with", lambda _, *asked: remembering(Bots(broken.game), *asked))
    play_out(broken)
    assert whole.state.table.finished and digest(broken.state) == digest(whole.state)


def test_thinking_ahead_changes_no_move():
    t, memory = new_game("eurorails", 1, 4), ""
    keen = computer("hard")
    while t.round < 6:
        keen.think_ahead(view_of(t), 0, "eurorails", memory)
        action, after = keen.choose_with(view_of(t), memory)
        assert computer("hard").choose_with(view_of(t), memory) == (action, after)
        t.act(action)
        memory = after


def test_computers_think_ahead_once_in_each_position_in_which_a_person_decides():
    class Process:
        def __init__(self):
            self.asked = []

        def meanwhile(self, work, topic):
            self.asked.append(work)

    session, process = table("eurorails", [None, None]), Process()
    waiting = 1 - session.decision.player
    session.set_seat(waiting, "", Seat("Rival", "hard"))
    bots = Bots(session.game)
    autoplay = Autoplay(session, bots, process, lambda: None)
    autoplay.consult_computers()
    autoplay.consult_computers()
    [work] = process.asked
    work()
    assert bots._players[waiting, "hard"]._planners[Realm.EURORAILS]._graph.fields


@pytest.mark.parametrize(
    "memory",
    [
        "nonsense",
        '{"round": 3, "trip": {"stops": [{"post": 99999999}]}}',
        '{"round": 3, "trip": {"stops": [{"post": 5, "errands": [{"kind": "pick up", "good": "Moon"}]}]}}',
        '{"round": 3, "shunned": {"7": 3}}',
        '{"round": 3, "backbones": {"eurorails": {"lines":[[-1]],"prices":{},"owned":0,"rainbow":false}}}',
    ],
)
def test_a_memory_that_makes_no_sense_is_forgotten(memory):
    t = new_game("eurorails", 1, 4)
    play(t, rounds=3 - t.round, level="easy")
    answer = computer("easy").choose_with(view_of(t), memory)
    assert answer == computer("easy").choose_with(view_of(t), "") and referee.allowed(view_of(t), answer[0])
