"""Saving, undo and replay in real games of Ultimate Fantasy Rails."""

import random
import shutil
from collections import Counter
from itertools import islice, pairwise

import pytest
from msgspec.structs import replace

from tests.crayon.random_play import bundled_game, random_action, random_setup, with_spells
from tests.games.real_games import check_decision, exactly, new_crayon, packs_for
from tests.session.toy import save_copy, state_after
from ufr_desktop.boards.model import Terrain, ends
from ufr_desktop.boards.packs.pack import find_pack, load_board
from ufr_desktop.core import resources
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import prices
from ufr_desktop.crayon.actions import Build
from ufr_desktop.crayon.state import Purse, Task, TaskKind
from ufr_desktop.crayon.turns import CHORES
from ufr_desktop.games.crayon import Crayon, new_session
from ufr_desktop.games.crayon_report import round_totals
from ufr_desktop.games.registry import open_session
from ufr_desktop.storage import blobs
from ufr_desktop.storage.errors import Damaged
from ufr_desktop.storage.reading import read_game
from ufr_desktop.storage.writing import write_game

DECISIONS = {kind.value for kind in TaskKind if kind not in CHORES}


def play_at_random(session, steps, seed=0):
    """Returns every state, the present one first."""
    rng, states = random.Random(seed), [session.state]
    while len(states) <= steps and (decision := session.decision):
        states.append(
            state_after(session, random_action(session.game.rules.view(session.state, decision.player), rng))
        )
    return states


def rare_questions(view):
    """Those that an event could ask now. Random play takes minutes to come upon them."""
    if view.task.kind is TaskKind.PLAY and view.train.loads:
        yield Task(TaskKind.LOSE_LOAD, view.me, view.realm, train=True)
    if view.task.kind is TaskKind.PLAY and view.train.aboard:
        yield Task(TaskKind.SHELTER, view.me, view.realm, posts=tuple(view.board.ports)[:2])


def moves_from(state, rng):
    """Each state with its action."""
    game = bundled_game()
    while decision := game.decision(state):
        action = random_action(game.view(state, decision.player), rng)
        yield state, action
        state = game.apply(state, action).state


@pytest.mark.parametrize("posed", [True, pytest.param(False, marks=pytest.mark.long)])
def test_undo_redo_and_save_load_are_exact_at_every_kind_of_decision(tmp_path, posed):
    game, seen, times = bundled_game(), Counter(), 1 if posed else 30

    def check(kind, trail):
        seen[kind] += 1
        check_decision(Crayon(packs_for(setup)), trail, tmp_path / f"{seen.total()}.ufr")

    for seed in range(20 if posed else 1000):
        setup, rng = random_setup(seed), random.Random(seed)
        for trail in pairwise(islice(moves_from(with_spells(game, game.start(setup).state), rng), 400)):
            state = trail[1][0]
            if seen[game.decision(state).kind] < times:
                check(game.decision(state).kind, trail)
            for task in rare_questions(game.view(state, None)) if posed else ():
                if not seen[task.kind.value]:
                    asked = replace(state, table=replace(state.table, agenda=(task, *state.table.agenda)))
                    check(task.kind.value, list(islice(moves_from(asked, random.Random(0)), 2)))
            if set(seen) == DECISIONS:
                return
    pytest.fail(f"never asked: {DECISIONS - set(seen)}")


@pytest.mark.parametrize(
    ("seeds", "stride"), [([0], 9), pytest.param(range(1, 30), 1, marks=pytest.mark.long)]
)
def test_every_state_and_the_graphs_come_back_from_the_file(tmp_path, seeds, stride):
    for seed in seeds:
        setup = random_setup(seed)
        played = new_session(setup, packs_for(setup), {})
        states = play_at_random(played, 400 if stride == 1 else 150, seed)
        save_copy(played, tmp_path / f"{seed}.ufr")
        session = open_session(tmp_path / f"{seed}.ufr", read_only=True)
        for step in range(0, len(states), stride):
            assert exactly(session.state_at(step)) == exactly(states[step])

        table, (*_, totals) = session.state.table, round_totals(session.events()).values()
        for index, company in enumerate(table.companies):
            for realm, land in table.lands.items():
                assert totals["track", realm, company.name] == list(land.track.values()).count(index)
            ashore = sum(company.purses.values()) - company.purses[Purse.ECU_SHIP]
            assert sum(totals["money", realm, company.name] for realm in Realm) == ashore


def a_section_out_of_berlin(session):
    board = session.game.rules.boards[Realm.EURORAILS]
    posts = board.cities["Berlin"].posts
    return next(
        (start, to)
        for start in posts
        for to in board.neighbours[start]
        if board.posts[to].terrain is Terrain.PLAIN
        and prices.water_surcharge(board, start, to) == 0
        and not any(to in ends(pair) for pair in session.state.table.lands[Realm.EURORAILS].track)
    )


def test_a_save_plays_on_after_a_rule_is_corrected(tmp_path, monkeypatch):
    with new_crayon(tmp_path / "game.ufr", seats={}) as session:
        session.act(Build((a_section_out_of_berlin(session),)))
        before, builder = session.state, session.decision.player
    monkeypatch.setitem(prices.TERRAIN_PRICES, Terrain.PLAIN, 7)
    with open_session(tmp_path / "game.ufr") as session:
        assert session.undo() and session.redo() and session.state == before
        session.act(Build((a_section_out_of_berlin(session),)))
        assert session.state.table.companies[builder].purses[Purse.ECU_EURORAILS] == 50 - 1 - 7


def test_a_save_plays_on_unchanged_after_its_bundled_board_is_redrawn(tmp_path, monkeypatch):
    played = new_crayon(seats={})
    play_at_random(played, 20)
    save_copy(played, tmp_path / "game.ufr")

    redrawn = shutil.copytree(resources.bundled("maps", "eurorails"), tmp_path / "maps" / "eurorails")
    terrain = (redrawn / "terrain.txt").read_text(encoding="utf-8")
    (redrawn / "terrain.txt").write_text(terrain.replace(". . . . .", ". a a a ."), encoding="utf-8")
    monkeypatch.setattr(resources, "_PACKAGE", tmp_path / "ufr_desktop")
    assert load_board(find_pack("eurorails")).posts != played.game.rules.boards[Realm.EURORAILS].posts

    with open_session(tmp_path / "game.ufr") as session:
        assert (
            session.game.rules.boards[Realm.EURORAILS].posts
            == played.game.rules.boards[Realm.EURORAILS].posts
        )
        assert play_at_random(session, 30) == play_at_random(played, 30)


def with_track_off_the_board(record, session):
    table = session.state.table
    lands = {realm: replace(land, track={10**12: 0}) for realm, land in table.lands.items()}
    snapshot = blobs.pack(replace(session.state, table=replace(table, lands=lands)))
    record.append(record.steps[0]._replace(parent=0, snapshot=snapshot))


@pytest.mark.parametrize(
    ("forge", "cause"),
    [
        (with_track_off_the_board, "the track"),
        (lambda record, _: record.put("packs", blobs.pack({})), "its realms"),
        (lambda record, _: record.put("packs", blobs.pack({"eurorails": {"files": {}}})), r"board\.toml"),
        (
            lambda record, _: record.put("packs", blobs.pack({"iron-dragon": find_pack("eurorails")})),
            "is one for",
        ),
    ],
)
def test_a_strangers_save_that_does_not_fit_its_boards_is_refused(tmp_path, forge, cause):
    path, session = tmp_path / "game.ufr", new_crayon()
    save_copy(session, path)
    record, _ = read_game(path)
    forge(record, session)
    write_game(path, record)
    with pytest.raises(Damaged, match=rf"(?s)game\.ufr.*{cause}"):
        open_session(path)
