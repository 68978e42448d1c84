"""Files whose checksums are right but whose contents are not what this program writes."""

import sqlite3
import zlib
from contextlib import closing

import pytest

from tests.session.toy import new_toy, saved_toy
from ufr_desktop.core.errors import BadInput
from ufr_desktop.games.registry import open_session
from ufr_desktop.session import library
from ufr_desktop.storage import blobs, limits
from ufr_desktop.storage.errors import CorruptData, Damaged
from ufr_desktop.storage.reading import read_game
from ufr_desktop.storage.record import NO_STEP, HistoryRow
from ufr_desktop.storage.writing import write_game


@pytest.fixture
def path(tmp_path):
    saved_toy(tmp_path / "game.ufr", 3)
    return tmp_path / "game.ufr"


def body(change=(), events=()):
    return blobs.pack({"events": events, "change": change})


def append(path, times=1, **fields):
    record, _ = read_game(path)
    for _ in range(times):
        record.append(
            HistoryRow(0, record.step, record.format, 0, NO_STEP, body(), b"", 0)._replace(**fields)
        )
    write_game(path, record)


def test_a_well_formed_step_from_elsewhere_is_accepted(path):
    append(path, body=body([[["table", "track", "5"], 1]]))
    assert open_session(path, read_only=True).state.table.track[5] == 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"body": body([[["table", "track", "-5"], 0]])}, "track lies off the board"),
        ({"body": body([[["table", "players", 0, "cash"], "lots"]])}, r"table\.players\[0\]\.cash"),
        ({"body": body([[["nowhere", "at all"], 0]])}, "does not fit"),
        ({"body": blobs.compress(b"import os")}, "malformed"),
        ({"body": blobs.compress(b'{"change":[["\xff"]]}')}, "row 4"),
        ({"body": b"\0\0\0\5hello"}, "not compressed"),
        ({"parent": 4}, "does not exist"),
        ({"parent": NO_STEP}, "does not exist"),
        ({"abandons": 99}, "does not exist"),
        ({"format": 0}, "does not exist"),
        ({"snapshot": blobs.compress(b"[" * 100_000 + b"]" * 100_000)}, "nested more than 64"),
        ({"snapshot": b"\x7f\xff\xff\xff" + zlib.compress(b"0")}, "larger than 16 MB"),
        ({"snapshot": b"\0\0\0\1" + zlib.compress(bytes(20_000_000), 1)}, "not as long as it says"),
        ({"body": b"\xff\xff\xff\xff"}, "expand to more than"),
        ({"body": b"\0\xf0\0\0", "times": 3}, "of changes follow one snapshot"),
        ({"times": limits.CHANGES_A_SNAPSHOT}, "no snapshot within"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_step_is_refused_with_its_cause(path, fields, cause):
    append(path, **fields)
    with pytest.raises(Damaged, match=rf"game\.ufr.*{cause}"):
        open_session(path)


def test_a_bad_event_is_refused_when_it_is_read(path):
    append(path, body=body(events=[{"type": 5}]))
    with pytest.raises(Damaged, match=r"game\.ufr.*step 4"):
        list(open_session(path, read_only=True).events())


@pytest.mark.parametrize(
    ("alter", "cause"),
    [
        (lambda record: setattr(record, "game", "os.system"), "does not play"),
        (lambda record: setattr(record, "redo", 99), "current step"),
        (lambda record: record.put("packs", None), "no packs"),
        (lambda record: record.put("seats", blobs.pack([[0, "", 5]])), "Expected"),
        (lambda record: record.put("seats", blobs.pack([[9, "", {"name": "Cy"}]])), "not in the game"),
    ],
)
def test_a_bad_head_or_part_is_refused(path, alter, cause):
    record, _ = read_game(path)
    alter(record)
    write_game(path, record)
    with pytest.raises(Damaged, match=cause):
        open_session(path)


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TRIGGER wipe AFTER INSERT ON steps BEGIN DELETE FROM parts; END",
        "CREATE VIEW extra AS SELECT 1",
        "DROP TABLE head; CREATE VIEW head AS WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id FROM n)"
        " SELECT max(id) AS id, 0 AS body, 0 AS checksum FROM n",
        "ALTER TABLE steps ADD COLUMN more",
        "CREATE INDEX extra ON steps (parent)",
    ],
)
def test_views_triggers_and_other_tables_are_refused(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)
    with pytest.raises(Damaged, match="views or triggers"):
        open_session(path)
    assert "views or triggers" in library.describe(path).problem


@pytest.mark.parametrize(("limit", "value"), [("FILE_BYTES", 1000), ("STEPS", 3), ("PARTS", 1)])
def test_a_file_past_a_limit_is_refused(path, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(Damaged, match=r"(larger|more) than"):
        open_session(path)


def test_brackets_in_text_are_not_nesting():
    text = ['\\"[' * 200, "\\", "{" * 200]
    assert blobs.unpack(blobs.pack(text)) == text


def test_nothing_is_written_that_could_not_be_read(tmp_path):
    deep = []
    for _ in range(limits.NESTING):
        deep = [deep]
    with new_toy(tmp_path / "game.ufr") as session:
        with pytest.raises(CorruptData):
            session.notes.set("deep", deep)
        with pytest.raises(BadInput):
            session.set_picture(bytes(limits.PICTURE_BYTES + 1))
    assert open_session(tmp_path / "game.ufr", read_only=True).step == 0
