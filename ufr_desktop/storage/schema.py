"""The tables of a `.ufr` file, and the one way to connect to one."""

import sqlite3
from pathlib import Path

from ufr_desktop.storage import limits

APPLICATION_ID = int.from_bytes(b"UFRs", "big")
BUSY_SECONDS = 5

TABLES = {
    "head": "CREATE TABLE head (id INTEGER PRIMARY KEY, body BLOB, checksum INTEGER)",
    "parts": "CREATE TABLE parts (name TEXT PRIMARY KEY, body BLOB, checksum INTEGER)",
    "steps": (
        "CREATE TABLE steps (id INTEGER PRIMARY KEY, parent INTEGER, format INTEGER, undoable INTEGER,"
        " abandons INTEGER, body BLOB, snapshot BLOB, checksum INTEGER)"
    ),
}


def connect(path: Path, mode: str) -> sqlite3.Connection:
    """`mode` is SQLite's: `ro` or `rw`."""
    # A network share's host must stay in the path, as SQLite takes no host in a URI.
    address = path.absolute().as_uri().removeprefix("file://")
    address = address if address.startswith("/") else f"//{address}"
    db = sqlite3.connect(
        f"file://{address}?mode={mode}", timeout=BUSY_SECONDS, uri=True, isolation_level=None
    )
    try:
        db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 3 * limits.VALUE_BYTES)
        db.setlimit(sqlite3.SQLITE_LIMIT_SQL_LENGTH, 2_000)
        db.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
        db.execute("PRAGMA trusted_schema = OFF")
        db.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync stops at the drive's own cache
    except BaseException:
        db.close()  # Windows cannot remove a file that is open
        raise
    return db


def error_code(error: Exception) -> int:
    """SQLite's primary code, or 0 for an error that has none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def journal_of(path: Path) -> Path:
    """Where SQLite keeps the old pages during a write. It outlives a write that was cut short."""
    return path.with_name(f"{path.name}-journal")
