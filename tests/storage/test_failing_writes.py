"""Full disks, read-only and vanished folders: a clear message, and the game goes on and is saved whole."""

import errno
import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from tests.session.toy import new_toy, play, saved_toy
from ufr_desktop.core import files
from ufr_desktop.games.registry import find_game, open_session
from ufr_desktop.session import library
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.seats import Seat
from ufr_desktop.storage import autosave, schema
from ufr_desktop.storage.errors import CannotSave, InUse
from ufr_desktop.storage.reading import read_game


class Faults:
    """Fails the nth thing done to the disk: just before it would happen, or just after it has."""

    def __init__(self, monkeypatch):
        self.arm(None)
        self.connections = set()  # those still open, which on Windows keep their files from being removed
        faults = self

        class Connection(sqlite3.Connection):
            def close(self):
                faults.connections.discard(self)
                super().close()

            def execute(self, *args):
                faults.connections.add(self)
                return faults.attempt(super().execute, sqlite3.OperationalError("disk I/O error"), *args)

            def executemany(self, *args):
                return faults.attempt(super().executemany, sqlite3.OperationalError("disk I/O error"), *args)

        connect, rename = sqlite3.connect, Path.replace
        full = OSError(errno.ENOSPC, "No space left on device")
        monkeypatch.setattr(
            sqlite3, "connect", lambda *args, **how: connect(*args, **how, factory=Connection)
        )
        monkeypatch.setattr(Path, "replace", lambda *args: self.attempt(rename, full, *args))

    def arm(self, nth, after=False):
        self.nth, self.after, self.done, self.struck = nth, after, count(), False

    def attempt(self, do, error, *args):
        if next(self.done) != self.nth:
            return do(*args)
        self.struck = True
        if self.after:
            do(*args)
        raise error

    def each(self):
        """Arms every fault in turn, until the code under test runs out of writes."""
        for nth in count():
            for after in (False, True):
                self.arm(nth, after)
                yield f"{nth}-{after}"
                if not self.struck:
                    assert nth > 5
                    return

    def lift(self):
        self.nth = None


def contents(session):
    return (
        session.step,
        session.state,
        session.seating,
        session.notes.get("orders", int),
        list(session.events()),
    )


def on_disk(path):
    return contents(Session(read_game(path)[0], find_game))


CHANGES = {
    "act": lambda session: session.act("roll"),
    "undo": lambda session: session.undo(),
    "rewind": lambda session: session.rewind(0),
    "seat": lambda session: session.set_seat(1, "", Seat("Robot", "easy")),
    "note": lambda session: session.notes.set("orders", 7),
}


@pytest.mark.parametrize("change", CHANGES)
def test_each_write_of_a_change_fails_in_turn(tmp_path, monkeypatch, change):
    faults = Faults(monkeypatch)
    sessions = [new_toy() for _ in range(40)]
    for number, session in enumerate(sessions):
        session.act(("build", 1))
        session.save_as(tmp_path / f"{number}.ufr", scratch=True)
    for _, session in zip(faults.each(), sessions, strict=False):
        before = contents(session)
        CHANGES[change](session)
        faults.lift()
        assert contents(session) != before
        assert (session.trouble is not None) == faults.struck
        assert on_disk(session.path) in (
            [before, contents(session)] if faults.struck else [contents(session)]
        )
        session.act("draw")
        assert session.trouble is None and on_disk(session.path) == contents(session)
    assert not faults.struck
    for session in sessions:
        session.close()


def test_each_write_of_save_as_fails_in_turn(tmp_path, monkeypatch):
    faults = Faults(monkeypatch)
    saved_toy(tmp_path / "old.ufr", 2)
    old = on_disk(tmp_path / "old.ufr")
    session = new_toy(names=("Cy", "Di"))
    for name in faults.each():
        path = shutil.copy(tmp_path / "old.ufr", tmp_path / f"{name}.ufr")
        was = session.path
        try:
            session.save_as(path, scratch=True)
        except CannotSave as error:
            assert ".ufr" in str(error) and session.path == was
        faults.lift()
        assert on_disk(path) in (old, contents(session))
        assert not list(tmp_path.glob(".*")) and not faults.connections
    assert on_disk(session.path) == contents(session)
    session.close()


def test_a_commit_waits_for_the_drive_itself(tmp_path):
    saved_toy(tmp_path / "game.ufr")
    with closing(schema.connect(tmp_path / "game.ufr", "rw")) as db:
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.parametrize("refusals", [2, 3])
def test_a_save_that_windows_holds_is_waited_for_and_then_called_in_use(tmp_path, monkeypatch, refusals):
    left, open_file = iter(range(refusals)), Path.open

    def held(path, *how):
        if next(left, None) is not None:
            raise PermissionError(errno.EACCES, "Permission denied")
        return open_file(path, *how)

    with new_toy(tmp_path / "game.ufr") as session:
        monkeypatch.setattr(files, "_WINDOWS", True)
        monkeypatch.setattr(files, "_PAUSES", (0, 0))
        with monkeypatch.context() as patch:
            patch.setattr(Path, "open", held)
            session.act("roll")
        assert session.trouble is None if refusals == 2 else "in use" in session.trouble
    assert on_disk(tmp_path / "game.ufr") == contents(session)


def cramp(monkeypatch, path, pragma):
    """Let SQLite itself refuse to write that file."""
    connect = schema.connect

    def cramped(target, mode):
        db = connect(target, mode)
        if target == path:
            db.execute(f"PRAGMA {pragma}")
        return db

    monkeypatch.setattr(schema, "connect", cramped)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda patch, path: cramp(patch, path, "max_page_count = 1"), "the disk is full"),
        (lambda patch, path: cramp(patch, path, "query_only = ON"), "read-only"),
        (lambda patch, path: shutil.rmtree(path.parent), "its folder is not there"),
        (lambda patch, path: path.unlink(), "the file is gone"),
        (lambda patch, path: path.write_bytes(b"a shopping list" * 99), "the file has been damaged"),
    ],
)
def test_the_game_goes_on_in_memory_and_is_saved_whole_elsewhere(tmp_path, monkeypatch, spoil, cause):
    path = tmp_path / "stick" / "game.ufr"
    path.parent.mkdir()
    with new_toy(path) as session:
        states = play(session, 5)
        spoil(monkeypatch, path)
        states += play(session, 30)[1:]
        assert cause in session.trouble and str(path) in session.trouble
        assert not session.retry()
        with pytest.raises(CannotSave, match="folder is not there"):
            session.save_as(tmp_path / "nowhere" / "game.ufr")
        session.save_as(tmp_path / "safe.ufr")
        assert session.trouble is None
    again = open_session(tmp_path / "safe.ufr", read_only=True)
    assert [again.state_at(step) for step in range(36)] == states


def test_saving_catches_up_when_the_folder_comes_back(tmp_path):
    (tmp_path / "stick").mkdir()
    with new_toy(tmp_path / "stick" / "game.ufr") as session:
        (tmp_path / "stick").rename(tmp_path / "away")
        play(session, 4)
        assert session.trouble
        (tmp_path / "away").rename(tmp_path / "stick")
        assert session.retry() and on_disk(session.path) == contents(session)


def test_a_deleted_file_can_be_saved_again_under_its_own_name(tmp_path):
    with new_toy(tmp_path / "game.ufr") as session:
        session.path.unlink()
        play(session, 2)
        session.save_as(tmp_path / "game.ufr")
        play(session, 2)
        assert session.trouble is None and on_disk(session.path) == contents(session)


def test_moves_made_while_the_file_failed_come_back_from_the_backups(tmp_path):
    path = tmp_path / "stick" / "game.ufr"
    path.parent.mkdir()
    with new_toy(path) as session:
        path.parent.rename(tmp_path / "away")
        play(session, 4)
    assert [game.path for game in library.recent_games() if game.problem] == [path]
    (tmp_path / "away").rename(path.parent)
    open_session(path).close()
    assert on_disk(path) == contents(session)


def test_a_game_cannot_be_opened_twice_or_saved_over_while_open(tmp_path):
    path = tmp_path / "game.ufr"
    with new_toy(path):
        for attempt in (open_session, new_toy().save_as):
            with pytest.raises(InUse):
                attempt(tmp_path / ".." / tmp_path.name / "game.ufr")
        with open_session(path, read_only=True) as second:
            play(second, 2)
            second.save_as(tmp_path / "second.ufr")
    assert (on_disk(path)[0], on_disk(tmp_path / "second.ufr")[0]) == (0, 2)


def test_two_machines_that_cannot_see_each_others_lock_do_not_mix_their_moves(tmp_path, monkeypatch):
    with new_toy(tmp_path / "game.ufr") as here:
        monkeypatch.setenv("UFR_HOME", str(tmp_path / "other machine"))
        with open_session(here.path) as there:
            there.act("roll")
            here.act("draw")
            assert "another program has changed the file" in here.trouble
            assert on_disk(there.path) == contents(there)


def test_a_game_is_saved_even_if_the_users_folder_is_unusable(tmp_path, monkeypatch):
    (tmp_path / "home").write_bytes(b"")
    monkeypatch.setenv("UFR_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(autosave, "BACKUP_SECONDS", 0)
    with new_toy(tmp_path / "game.ufr") as session:
        play(session, 2)
        assert session.trouble is None and on_disk(session.path) == contents(session)
    assert library.recent_games() == []
