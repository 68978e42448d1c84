"""Truncated, bit-flipped, empty and foreign files give the right game or a clear message."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.session.toy import new_toy, play, save_copy, state_after
from ufr_desktop.core.errors import BadInput
from ufr_desktop.games.registry import open_session, restore_session
from ufr_desktop.session import library
from ufr_desktop.session.seats import Seat
from ufr_desktop.storage import autosave, backups, schema
from ufr_desktop.storage.errors import CannotSave, Damaged


def everything(session):
    states = [session.state_at(step) for step in range(session.step + 1)]
    extras = (
        session.seating,
        session.game.packs,
        session.notes.get("orders", int),
        session.can_undo,
        session.abandoned(),
    )
    return states, list(session.events()), extras


@pytest.fixture
def path(tmp_path, monkeypatch):
    """A game with a rewind, a seat, a note and a picture, in a file whose unused bytes are all zero."""
    connect = schema.connect

    def zeroing(*args):
        db = connect(*args)
        db.execute("PRAGMA secure_delete = ON")  # the default only in some builds of SQLite
        return db

    monkeypatch.setattr(schema, "connect", zeroing)
    session = new_toy(seats={(1, ""): Seat("Robot", "easy")})
    play(session, 24)
    session.rewind(3)
    play(session, 3)
    session.notes.set("orders", 120)
    session.set_picture(b"a picture")
    save_copy(session, tmp_path / "game.ufr")
    return tmp_path / "game.ufr"


def edit(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def refusals(path, versions):
    """How many of these versions of the file are refused. The others must be the very same game."""
    right, refused = everything(open_session(path, read_only=True)), 0
    for data in versions:
        path.write_bytes(data)
        library.describe(path)
        try:
            session = open_session(path, read_only=True)
        except BadInput as error:
            assert str(path) in str(error)
            refused += 1
        else:
            assert everything(session) == right
        assert path.read_bytes() == data and list(path.parent.iterdir()) == [path]
    return refused


def flipped(data, bit):
    copy = bytearray(data)
    copy[bit // 8] ^= 1 << bit % 8
    return bytes(copy)


def test_a_flipped_bit_gives_the_right_game_or_a_message(path):
    data, dice = path.read_bytes(), random.Random(1)
    used = [at for at, byte in enumerate(data) if byte]
    places = [*range(108), *dice.sample(used, 400), *dice.sample(range(len(data)), 50)]
    assert refusals(path, (flipped(data, 8 * at + dice.randrange(8)) for at in places)) > 350


@pytest.mark.long
def test_every_byte_of_a_file_has_a_bit_flipped(path):
    data, dice = path.read_bytes(), random.Random(2)
    bits = [*range(800), *(8 * at + dice.randrange(8) for at in range(100, len(data)))]
    refused = refusals(path, (flipped(data, bit) for bit in bits))
    print(f"{refused} of {len(bits)} refused")
    assert refused > sum(map(bool, data)) * 0.9


def test_a_truncated_file_is_refused(path):
    data = path.read_bytes()
    lengths = [0, 1, 16, 99, 100, *range(512, len(data), 512), len(data) - 20]
    assert refusals(path, (data[:length] for length in lengths)) == len(lengths)


def test_a_blanked_page_is_refused(path):
    data = path.read_bytes()
    pages = range(0, len(data), 4096)
    assert refusals(path, (data[:at] + bytes(4096) + data[at + 4096 :] for at in pages)) == len(pages)


@pytest.mark.parametrize(
    "script",
    [
        "DELETE FROM steps WHERE id = 0",
        "DELETE FROM steps WHERE id = 10",
        "DELETE FROM steps WHERE id = (SELECT max(id) FROM steps)",
        "DELETE FROM steps",
        "DELETE FROM head",
        "DELETE FROM parts WHERE name = 'note:orders'",
        "DELETE FROM parts WHERE name = 'seats'",
        "UPDATE steps SET parent = id",
        "UPDATE steps SET undoable = 1 - undoable WHERE id = 2",
        "UPDATE steps SET snapshot = NULL WHERE id = 0",
        "UPDATE steps SET body = 'text' WHERE id = 2",
        "UPDATE steps SET id = 99 WHERE id = 5",
        """UPDATE head SET body = CAST(replace(body, '"step":28', '"step":27') AS BLOB)""",
        "PRAGMA user_version = 0",
        "PRAGMA journal_mode = WAL",
    ],
)
def test_a_lost_or_altered_row_is_noticed(path, script):
    edit(path, script)
    before = path.read_bytes()
    with pytest.raises(Damaged, match=r"game\.ufr"):
        open_session(path)
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("table", ["head", "parts", "steps"])
def test_a_sound_table_from_an_earlier_moment_is_noticed(path, tmp_path, table):
    earlier = shutil.copy(path, tmp_path / "earlier.ufr")
    with open_session(path) as session:
        play(session, 1)
        session.notes.set("orders", 320)
    edit(
        path, f"ATTACH '{earlier}' AS old; DELETE FROM {table}; INSERT INTO {table} SELECT * FROM old.{table}"
    )
    with pytest.raises(Damaged):
        open_session(path)


def test_foreign_files_are_refused_and_never_written_over(tmp_path):
    edit(tmp_path / "other.db", "CREATE TABLE steps (id)")
    (tmp_path / "text.ufr").write_bytes(b"Dear Ann,\n" * 50)
    (tmp_path / "folder.ufr").mkdir()
    for name, cause in [
        ("other.db", "not a saved game"),
        ("text.ufr", "not a saved game"),
        ("folder.ufr", "not a file"),
    ]:
        with pytest.raises(BadInput, match=f"{name}.*{cause}"):
            open_session(tmp_path / name)
        with pytest.raises(CannotSave, match="never written over"):
            new_toy().save_as(tmp_path / name)
    assert (tmp_path / "text.ufr").read_bytes() == b"Dear Ann,\n" * 50
    with pytest.raises(BadInput, match=r"missing\.ufr cannot be opened"):
        open_session(tmp_path / "missing.ufr")
    assert not (tmp_path / "missing.ufr").exists()


def played_with_backups(path, monkeypatch):
    """Backed up at each of 8 steps, with 6 more that are only in its own file."""
    with new_toy(path) as session:
        monkeypatch.setattr(autosave, "BACKUP_SECONDS", 0)
        states = play(session, 8)
        monkeypatch.setattr(backups, "back_up", lambda *args, **how: None)
        states += play(session, 6)[1:]
        session.notes.set("orders", 5)
    return states


def test_backups_rotate_and_the_newest_good_one_is_offered(tmp_path, monkeypatch, user_home):
    path = tmp_path / "game.ufr"
    states = played_with_backups(path, monkeypatch)
    kept = sorted(user_home.glob("backups/*/*"))
    assert [library.describe(backup).steps for backup in kept] == [4, 5, 6, 7, 8]
    path.write_bytes(b"")
    edit(kept[-1], "DELETE FROM steps WHERE id = 3")
    assert library.newest_backup(path).steps == 7
    with restore_session(path) as session:
        assert session.state == states[7] and session.path != path
    assert path.read_bytes() == b""


@pytest.mark.parametrize(
    ("script", "steps", "orders"),
    [
        ("UPDATE steps SET checksum = 0 WHERE id = 2", 14, 5),
        ("DELETE FROM parts WHERE name = 'packs'", 14, 5),
        ("DELETE FROM head", 14, None),
        ("DELETE FROM steps WHERE id = 12", 11, None),
    ],
)
def test_restoring_keeps_every_sound_step_after_the_backup(tmp_path, monkeypatch, script, steps, orders):
    path = tmp_path / "game.ufr"
    states = played_with_backups(path, monkeypatch)
    edit(path, script)
    damaged = path.read_bytes()
    with pytest.raises(CannotSave):
        new_toy().save_as(path)
    with restore_session(path) as session:
        assert (session.step, session.state, session.notes.get("orders", int)) == (
            steps,
            states[steps],
            orders,
        )
        assert [game.path for game in library.recent_games()] == [session.path]
    assert path.read_bytes() == damaged


def test_a_game_whose_last_states_are_unplayable_is_restored_to_the_step_before_them(tmp_path):
    with new_toy(tmp_path / "game.ufr") as session:
        good = state_after(session, "roll")
        session.act(("build", -1))  # as if a fault in the rules had let this through
        session.act("roll")
    with pytest.raises(Damaged, match="off the board"):
        open_session(tmp_path / "game.ufr")
    with restore_session(tmp_path / "game.ufr") as session:
        assert (session.step, session.state, session.can_redo) == (1, good, False)


def test_a_moved_file_still_finds_its_backups(tmp_path, monkeypatch):
    played_with_backups(tmp_path / "game.ufr", monkeypatch)
    moved = (tmp_path / "game.ufr").rename(tmp_path / "moved.ufr")
    moved.write_bytes(moved.read_bytes()[:-2000])
    assert library.newest_backup(moved).steps == 8


def test_a_game_with_no_backup_says_so(path):
    assert library.newest_backup(path) is None
    with pytest.raises(BadInput, match="no good backup"):
        restore_session(path)


def test_a_game_that_was_saved_over_keeps_a_backup_of_its_own(path, monkeypatch, user_home):
    monkeypatch.setattr(autosave, "BACKUP_SECONDS", 0)
    with new_toy(path, names=("Cy", "Di"), replace=True) as session:
        play(session, 2 * backups.KEPT)
    players = [library.describe(backup).players for backup in user_home.glob("backups/*/*")]
    assert sorted(players) == [("Ann", "Bo"), *[("Cy", "Di")] * backups.KEPT]


def test_looking_at_a_game_does_not_push_older_backups_out(path, user_home):
    for _ in range(3):
        open_session(path).close()
    assert len(list(user_home.glob("backups/*/*"))) == 1
