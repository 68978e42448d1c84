"""Undo, redo, rewinds, branches, seats and notes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.session import toy
from tests.session.toy import new_toy, play, save_copy, saved, state_after
from ufr_desktop.core.errors import BadInput, Refusal
from ufr_desktop.core.events import tag_of
from ufr_desktop.games.registry import open_session
from ufr_desktop.session import library
from ufr_desktop.session.seats import Seat


def reopened(session):
    return open_session(session.path, read_only=True)


@pytest.fixture
def game(tmp_path):
    with new_toy(tmp_path / "game.ufr") as session:
        yield session


def test_each_action_is_in_the_file_when_act_returns(game):
    for _ in range(8):
        play(game, 1)
        assert (reopened(game).step, reopened(game).state) == (game.step, game.state)


def test_a_refused_action_changes_nothing(game):
    before = game.state, game.path.read_bytes()
    with pytest.raises(Refusal):
        game.act("answer")
    assert (game.state, game.path.read_bytes()) == before


def test_every_step_of_a_long_game_comes_back(tmp_path):
    states = toy.saved_toy(tmp_path / "game.ufr", 250)
    session = open_session(tmp_path / "game.ufr", read_only=True)
    assert [repr(session.state_at(step)) for step in range(251)] == list(map(repr, states))
    assert [step for step, _ in session.events(248)] == [248, 249, 250]
    assert [step for step, _ in session.events()][:3] == [0, 0, 1]
    for outside in (-1, 251):
        with pytest.raises(BadInput, match="no step"):
            session.state_at(outside)


def test_opening_undo_redo_and_replay_never_run_the_rules(game, monkeypatch):
    states = [game.state, state_after(game, ("build", 1)), state_after(game, ("build", 2))]
    game.close()
    monkeypatch.delattr(toy.Rules, "apply")
    monkeypatch.delattr(toy.Rules, "start")
    with open_session(library.recent_games()[0].path) as session:
        assert session.undo() and session.state == states[1]
        assert session.redo() and session.state == states[2]
        assert session.state_at(0) == states[0]


@pytest.mark.parametrize("stop", [["roll"], ["draw"], ["end"], ["offer", "answer"]])
def test_undo_stops_at_anything_revealed_and_at_another_players_decision(game, stop):
    for action in [("build", 1), *stop]:
        game.act(action)
    there = game.state
    game.act(("build", 2))
    game.act(("build", 3))
    assert [game.undo() for _ in range(4)] == [True, True, False, False]
    assert game.state == there
    assert not reopened(game).can_undo


def test_undo_never_goes_back_into_a_computers_moves(game):
    game.set_seat(0, "", Seat("Robot", "normal"))
    game.act(("build", 1))
    game.set_seat(0, "", Seat("Ann"))
    game.act(("build", 2))
    assert game.undo_turn()
    assert (game.step, game.can_undo) == (1, False)


def test_undo_and_redo_outlive_closing(game):
    for post in range(3):
        game.act(("build", post))
    last, path = game.state, game.path
    game.undo_turn()
    game.close()
    with open_session(path) as session:
        assert (session.step, list(session.events(1))) == (0, [])
        assert [session.redo() for _ in range(4)] == [True, True, True, False]
        assert session.state == last


def test_a_new_action_ends_redo_and_abandons_no_line(game):
    game.act(("build", 1))
    game.undo()
    game.act(("build", 2))
    assert not game.can_redo and not game.abandoned()
    assert reopened(game).state.table.track == {2: 0}


def test_a_rewind_is_logged_and_gives_the_same_cards_and_dice(game):
    game.act(("build", 1))
    first = [state_after(game, action) for action in ("roll", "draw", "end")]
    game.rewind(1)
    [(step, event)] = reopened(game).events(2)
    assert (step, tag_of(event), event.from_step, event.to_step) == (2, "rewound", 4, 1)
    assert "rewound" in event.text
    assert not game.can_undo and not game.can_redo
    assert [state_after(game, action) for action in ("roll", "draw", "end")] == first


def test_an_abandoned_line_can_be_recovered_and_abandons_the_present_one(game):
    first = play(game, 20)
    game.rewind(5)
    second = state_after(game, "answer" if game.decision.kind == "answer" else "roll")
    path = game.path
    game.close()
    with open_session(path) as session:
        [line] = session.abandoned()
        assert (line.fork, line.steps, line.round) == (5, 20, toy.round_of(first[-1]))
        session.recover(line.id)
        assert [session.state_at(step) for step in range(22)] == [*first, first[-1]]
        assert [tag_of(event) for _, event in session.events(21)] == ["recovered"]
        [other] = session.abandoned()
        session.recover(other.id)
        assert session.state == second


def test_a_branch_is_a_new_game_with_the_history_and_seats_so_far(game, tmp_path):
    game.set_seat(1, "", Seat("Robot", "hard"))
    play(game, 8)
    game.rewind(4)
    play(game, 6)
    game.notes.set("orders", [1])
    with saved(game.branch(7), tmp_path / "branch.ufr") as branch:
        assert list(branch.events()) == [row for row in game.events() if row[0] <= 7]
        assert (branch.state, branch.seat(1).level) == (game.state_at(7), "hard")
        assert branch.notes.get("orders", list) is None and not branch.abandoned()
        play(branch, 3)
        assert reopened(branch).state == branch.state
    assert reopened(game).step == 11


def test_seats_notes_and_picture_come_back(game):
    game.set_seat(0, "eurorails", Seat("<b>Cy</b>", "easy"))
    game.notes.set("orders", {3: (1, 2)})
    game.notes.set("gone", 1)
    game.notes.set("gone", None)
    game.set_picture(b"\x89PNG")
    session = reopened(game)
    assert session.seat(0, "eurorails") == Seat("<b>Cy</b>", "easy")
    assert session.seat(0, "iron-dragon") == Seat("Ann")
    assert session.notes.get("orders", dict[int, tuple[int, ...]]) == {3: (1, 2)}
    assert session.notes.get("orders", str) is None and session.notes.get("gone", int) is None
    game.set_seat(0, "", Seat("Di"))
    assert reopened(game).seat(0, "eurorails") == Seat("Di")


def test_save_as_goes_on_in_the_new_file_and_a_copy_does_not(game, tmp_path):
    first = game.path
    save_copy(game, tmp_path / "copy.ufr")
    game.save_as(tmp_path / "second #%é.ufr")
    play(game, 2)
    game.close()
    steps = {file.name: open_session(file, read_only=True).step for file in tmp_path.iterdir()}
    assert steps == {"game.ufr": 0, "copy.ufr": 0, "second #%é.ufr": 2}
    open_session(first).close()


def test_a_new_game_never_takes_an_existing_file_unasked(tmp_path):
    states = toy.saved_toy(tmp_path / "game.ufr")
    with pytest.raises(BadInput, match="already exists"):
        new_toy(tmp_path / "game.ufr")
    with open_session(tmp_path / "game.ufr") as session:
        assert session.state == states[-1]


@given(
    st.lists(st.tuples(st.sampled_from(["act", "act", "act", "undo", "redo", "rewind"]), st.integers(0, 99)))
)
def test_any_mix_of_moves_matches_a_plain_list_of_states(tmp_path_factory, moves):
    session = new_toy()
    line, at = [session.state], 0
    for move, number in moves:
        if move == "act":
            line[at:] = play(session, 1 + number % 3)
            at = len(line) - 1
        elif move == "rewind":
            target = number % (at + 1)
            session.rewind(target)
            line[target + 1 :], at = [line[target]], target + 1
        else:
            at += session.redo() if move == "redo" else -session.undo()
        assert (session.step, session.state) == (at, line[at])
    path = tmp_path_factory.mktemp("mix") / "game.ufr"
    save_copy(session, path)
    again = open_session(path, read_only=True)
    assert again.step == at
    while again.redo():
        pass
    assert [repr(again.state_at(step)) for step in range(again.step + 1)] == list(map(repr, line))
