"""Writes steps into a record, and reads states and events back. No rule is run either way."""

import msgspec
from msgspec import Struct

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.events import Event
from ufr_desktop.core.game import Outcome, State
from ufr_desktop.storage import blobs, limits
from ufr_desktop.storage.changes import Edit, apply_change, change_between
from ufr_desktop.storage.errors import CorruptData
from ufr_desktop.storage.events import EventReader, StoredEvent, stored_event
from ufr_desktop.storage.migrations import changes_events, current_format, migrated
from ufr_desktop.storage.record import NO_STEP, HistoryRow, Record

SNAPSHOT_EVERY = 100


class _Change(Struct):
    change: list[Edit]


class _Action(Struct):
    action: object


class StepPlace(Struct, frozen=True):
    """Where sides play side by side, who made a step, in which strand and turn."""

    strand: str = ""
    turn: int = 0
    player: int = 0


class _Events(Struct):
    events: list[StoredEvent]


class _OldEvents(Struct):
    events: list[object]


def add_step(
    record: Record,
    parent: int,
    action: object,
    before: object,
    outcome: Outcome[State],
    *,
    snapshot: bool,
    undoable: bool = False,
    abandons: int = NO_STEP,
    place: StepPlace | None = None,
) -> None:
    """`before` is the state at `parent`. A snapshot is taken when asked for, and when one is due."""
    if len(record.steps) >= limits.STEPS:
        raise BadInput(f"A game holds at most {limits.STEPS:,} steps.")
    snapshot = snapshot or len(_since_snapshot(record, parent)) >= SNAPSHOT_EVERY
    change = [] if parent == NO_STEP else change_between(before, outcome.state)
    events = [stored_event(event) for event in outcome.events]
    where = msgspec.structs.asdict(place) if place else {}
    body = blobs.pack({"action": action, "events": events, "change": change, **where})
    state = blobs.pack(outcome.state) if snapshot else b""
    record.append(HistoryRow(0, parent, current_format(), int(undoable), abandons, body, state, 0))


def state_after(record: Record, step: int, kind: type[State]) -> State:
    base, *later = reversed(_since_snapshot(record, step))
    if any(row.format != base.format for row in later):
        raise CorruptData("a change is not in the format of its snapshot")
    if sum(blobs.expanded_size(row.body) for row in later) > limits.CHANGE_BYTES_A_SNAPSHOT:
        raise CorruptData(
            f"over {limits.CHANGE_BYTES_A_SNAPSHOT // limits.MB} MB of changes follow one snapshot"
        )
    tree = blobs.unpack(base.snapshot)
    for row in later:
        tree = apply_change(tree, blobs.unpack(row.body, _Change).change)
    try:
        return blobs.decode(msgspec.json.encode(migrated("state", record.game, tree, base.format)), kind)
    except (RecursionError, TypeError) as error:
        raise CorruptData("its changes do not make a state") from error


def action_of(record: Record, step: int) -> object:
    """As plain JSON. A rewind has None."""
    return blobs.unpack(record.steps[step].body, _Action).action


def place_of(record: Record, step: int) -> StepPlace:
    return blobs.unpack(record.steps[step].body, StepPlace)


def events_of(record: Record, step: int, reader: EventReader) -> list[Event]:
    row = record.steps[step]
    body = blobs.expand(row.body)
    if changes_events(row.format):
        old = blobs.decode(body, _OldEvents).events
        body = msgspec.json.encode(
            _OldEvents([migrated("event", record.game, event, row.format) for event in old])
        )
    return [reader.read(event) for event in blobs.decode(body, _Events).events]


def _since_snapshot(record: Record, step: int) -> list[HistoryRow]:
    """That step and those before it, back to the nearest with a snapshot."""
    rows: list[HistoryRow] = []
    while step != NO_STEP and len(rows) <= limits.CHANGES_A_SNAPSHOT:
        row = record.steps[step]
        rows.append(row)
        if row.snapshot:
            return rows
        step = row.parent
    raise CorruptData(f"a step has no snapshot within {limits.CHANGES_A_SNAPSHOT:,} steps before it")
