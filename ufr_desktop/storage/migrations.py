"""How what an earlier release saved is brought up to date.

Steps are never rewritten. Each carries its format, and the first step that a release adds to a line
has a snapshot, so a snapshot and the changes after it always share one format. A state is rebuilt in
that format and then migrated whole: changes need no migration of their own.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ufr_desktop.storage import blobs
from ufr_desktop.storage.errors import CorruptData
from ufr_desktop.storage.record import PICTURE, Record

Upgrade = Callable[[str, Any], Any]  # takes the game's name and a JSON value, which it may edit in place


def _unchanged(game: str, value: Any) -> Any:
    return value


@dataclass(frozen=True)
class Migration:
    """From one format to the next.

    A new field with a default needs only `Migration()`, which stops earlier releases from opening
    the file and dropping that field.
    """

    state: Upgrade = _unchanged
    event: Upgrade = _unchanged
    parts: Upgrade = _unchanged  # every part but the picture, by name


def _one_note_of_orders_a_seat(game: str, parts: dict[str, Any]) -> dict[str, Any]:
    """Format 1 kept a crayon seat's trip, its wish and its company's ship order as three notes."""
    moved: dict[str, Any] = {}
    for name, value in parts.items():
        match name.split("/"):
            case ["note:de18", "orders", player]:
                moved[f"note:orders/{player}/"] = value
            case ["note:orders", player, side]:
                moved.setdefault(f"note:orders/{player}/{side}", {})["trip"] = value
            case ["note:wish", player, side]:
                moved.setdefault(f"note:orders/{player}/{side}", {})["wish"] = value
            case ["note:ship", player]:
                for side in ("iron-dragon", "eurorails"):
                    moved.setdefault(f"note:orders/{player}/{side}", {})["ship"] = value
            case _:
                moved[name] = value
    return moved


# The first leads from format 1 to format 2; only ever append.
MIGRATIONS: list[Migration] = [Migration(parts=_one_note_of_orders_a_seat)]


def current_format() -> int:
    return 1 + len(MIGRATIONS)


def changes_events(written: int) -> bool:
    """Whether events of that format need `migrated` before they are read."""
    return any(migration.event is not _unchanged for migration in MIGRATIONS[written - 1 :])


def migrated(what: str, game: str, value: Any, written: int) -> Any:
    """A `state`, an `event` or the `parts`, from the format they were written in to today's."""
    try:
        for migration in MIGRATIONS[written - 1 :]:
            value = getattr(migration, what)(game, value)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise CorruptData(f"its {what} cannot be read as format {written}") from error
    return value


def migrate_parts(record: Record) -> None:
    """Bring a record to the current format. Its steps stay as they are."""
    if record.format < current_format():
        old = {name: blobs.unpack(body) for name, body in record.parts.items() if name != PICTURE}
        for name in old:
            record.put(name, None)
        for name, value in migrated("parts", record.game, old, record.format).items():
            record.put(name, blobs.pack(value))
        record.format = current_format()
