"""Later releases open earlier saves. Earlier releases refuse later saves and leave them alone."""

import msgspec
import pytest
from msgspec import Struct
from msgspec.structs import replace

from tests.session import toy
from ufr_desktop.core.events import tag_of
from ufr_desktop.core.game import Outcome
from ufr_desktop.games import registry
from ufr_desktop.games.registry import open_session
from ufr_desktop.session import library
from ufr_desktop.storage import migrations, writing
from ufr_desktop.storage.errors import CannotSave, TooNew
from ufr_desktop.storage.migrations import Migration
from ufr_desktop.storage.reading import read_game


class LaterState(Struct, frozen=True):
    """A later release has moved the toy's table, and added a tally with a default."""

    board: toy.Table
    tally: dict[str, int] = {}


class LaterRules(toy.Rules):
    def validate(self, state):
        pass

    def decision(self, state):
        return super().decision(toy.State(state.board, None, ()))

    def apply(self, state, action):
        return Outcome(replace(state, tally=state.tally | {action: self.price}))


class Cash(toy.Paid, frozen=True, tag="cash"):
    pass


class LaterToy(toy.Toy):
    event_types = (Cash,)
    state_type = LaterState
    rules_type = LaterRules

    def players(self, state):
        return "Ann", "Bo"

    def round(self, state):
        return state.board.turn


def release(monkeypatch, *more):
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, *more])


def test_snapshots_changes_events_and_parts_are_all_migrated(tmp_path, monkeypatch, user_home):
    path = tmp_path / "game.ufr"
    tables = [state.table for state in toy.saved_toy(path, 120)]
    original, first = path.read_bytes(), migrations.current_format()
    release(
        monkeypatch,
        Migration(state=lambda game, state: {"board": state["table"]}),
        Migration(
            event=lambda game, event: event | {"type": "cash"},
            parts=lambda game, parts: parts | {"packs": {"price": "7"}},
        ),
    )
    monkeypatch.setitem(registry.GAMES, "toy", LaterToy.stored)

    assert open_session(path, read_only=True).state == LaterState(tables[-1])
    assert path.read_bytes() == original

    with open_session(path) as session:
        session.act("one")
        session.act("two")
    session = open_session(path, read_only=True)
    assert [session.state_at(step).board for step in range(121)] == tables
    assert session.state == LaterState(tables[-1], {"one": 7, "two": 7})
    assert {tag_of(event) for _, event in session.events()} == {"cash"}
    assert read_game(path)[1].format == first + 2
    [kept] = user_home.glob("backups/*/format-*")
    assert read_game(kept)[1].format == first


def test_a_new_field_with_a_default_plays_on_from_any_old_step(tmp_path, monkeypatch):
    path = tmp_path / "game.ufr"
    with toy.new_toy(path) as session:
        session.act(("build", 1))
        session.act(("build", 2))
    wider = msgspec.defstruct("Wider", [("tally", dict[str, int], {})], bases=(toy.State,))
    release(monkeypatch, Migration())
    monkeypatch.setattr(toy.Toy, "state_type", wider)
    monkeypatch.setattr(toy.Rules, "apply", LaterRules.apply)
    with open_session(path) as session:
        assert session.undo()
        session.act("one")
    state = open_session(path, read_only=True).state
    assert (state.tally, state.table.track) == ({"one": 1}, {1: 0})


def test_a_newer_save_is_refused_by_name_and_left_untouched(tmp_path, monkeypatch):
    path = tmp_path / "game.ufr"
    with monkeypatch.context() as later:
        release(later, Migration())
        later.setattr(writing, "__version__", "9.1.0")
        toy.saved_toy(path)
    before = path.read_bytes(), path.stat().st_mtime_ns
    with pytest.raises(TooNew, match=r"game\.ufr was saved by a newer version \(9\.1\.0\)"):
        open_session(path)
    with pytest.raises(CannotSave, match="newer version"):
        toy.new_toy().save_as(path)
    assert "newer version" in library.describe(path).problem
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before and list(tmp_path.iterdir()) == [path]
