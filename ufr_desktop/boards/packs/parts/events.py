"""events.toml: the event cards of a board of format 2."""

from collections import Counter
from typing import Annotated

from msgspec import Meta, Struct

from ufr_desktop.boards.event_kinds import (
    KINDS,
    MOST_EVENTS,
    MOST_RADIUS,
    PLACES,
    BoardEvent,
    EventKind,
    kinds_of,
)
from ufr_desktop.boards.packs.problems import NameLookup, Problems, quoted
from ufr_desktop.boards.packs.tables import Tables
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import listed

EVENTS_FILE = "events.toml"
KEYS = ("events",)


class EventEntry(Struct):
    kind: str
    title: str = ""
    cities: tuple[str, ...] = ()
    seas: tuple[str, ...] = ()
    radius: Annotated[int, Meta(ge=0, le=MOST_RADIUS)] = 3
    regions: tuple[str, ...] = ()
    underground: bool = False
    rivers: tuple[str, ...] = ()


def read_events(problems: Problems, realm: Realm) -> tuple[BoardEvent, ...]:
    """A place that the board lacks is no error: the event hits nothing there."""
    tables = Tables(EVENTS_FILE, problems, KEYS)
    tables.check_keys()
    entries = tables.entries("events", EventEntry)
    if len(entries) > MOST_EVENTS:
        tables.complain(("events",), f"{len(entries):,} events are over the limit of {MOST_EVENTS}")
        return ()
    events = []
    seen: Counter[EventKind] = Counter()
    for key, entry in entries.items():
        if event := _event(tables, key, entry, realm):
            events.append(event)
            seen[event.kind] += 1
            if seen[event.kind] > 1 and KINDS[event.kind].once:
                tables.complain(("events", key), f"{key}: a deck can hold only one {event.kind}")
    return tuple(events)


def _event(tables: Tables, key: str, entry: EventEntry, realm: Realm) -> BoardEvent | None:
    path, allowed = ("events", key), [kind.value for kind in kinds_of(realm)]
    found = NameLookup("kind", allowed).find(entry.kind)
    if found is None:
        kinds = listed(map(quoted, allowed), "or")
        tables.complain(path, f"{key}: in {realm.label} the kind is {kinds}, not {quoted(entry.kind)}")
        return None
    kind = EventKind(found)
    facts = KINDS[kind]
    if unread := [field for field in PLACES if getattr(entry, field) and field not in facts.places]:
        takes = listed(facts.places, "or") or "no places"
        tables.complain(path, f"{key}: the kind {quoted(kind)} takes {takes}, not {listed(unread)}")
    title = entry.title or facts.title
    for name in (title, *entry.cities, *entry.seas, *entry.regions, *entry.rivers):
        tables.check_name(path, name)
    radius = entry.radius if entry.cities or entry.seas else 0
    if entry.seas and not radius:
        tables.complain(path, f"{key}: the shore itself is 1 from a sea, so the radius must be 1 or more")
    return BoardEvent(
        kind, title, entry.cities, entry.seas, radius, entry.regions, entry.underground, entry.rivers
    )
