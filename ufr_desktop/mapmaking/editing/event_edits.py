"""Editing a board's events. The first change by hand stops them from following the map."""

from collections.abc import Sequence

from msgspec.structs import replace

from ufr_desktop.boards.event_kinds import KINDS, MOST_EVENTS, PLACES, BoardEvent, EventKind
from ufr_desktop.boards.model import Board
from ufr_desktop.crayon.cards.board_events import printed_events
from ufr_desktop.mapmaking.editing.design import CannotEdit, Design
from ufr_desktop.mapmaking.editing.names import good_name, swapped

_USUAL_RADIUS = 3


def events_of(design: Design, board: Board | None) -> tuple[BoardEvent, ...]:
    """`board` is the latest one built from the design."""
    if design.events_follow:
        return (board.events or ()) if board else ()
    return printed_events(design.realm) if design.events is None else design.events


def follow_the_map(design: Design) -> Design:
    return replace(
        design, events=(), events_follow=True, compass_coasts=design.compass_coasts or not design.shores.rows
    )


def set_events(design: Design, events: Sequence[BoardEvent]) -> Design:
    if len(events) > MOST_EVENTS:
        raise CannotEdit(f"A board can have no more than {MOST_EVENTS} events.")
    for kind, facts in KINDS.items():
        if facts.once and sum(event.kind is kind for event in events) > 1:
            raise CannotEdit(f"A deck can hold only one {kind}.")
    return replace(design, events=tuple(map(_sound, events)), events_follow=False)


def _sound(event: BoardEvent) -> BoardEvent:
    blank = BoardEvent(event.kind, good_name(event.title))
    places = {field: getattr(event, field) for field in PLACES if field in KINDS[event.kind].places}
    event = replace(blank, radius=event.radius or _USUAL_RADIUS, **places)
    return event if event.cities or event.seas else replace(event, radius=0)


def of_kind(event: BoardEvent, kind: EventKind) -> BoardEvent:
    """A title that was only its kind's changes with it."""
    return replace(
        event, kind=kind, title=KINDS[kind].title if event.title == KINDS[event.kind].title else event.title
    )


def with_place_renamed(design: Design, field: str, old: str, new: str) -> Design:
    """The printed cards become the board's own if they name the place."""
    events = events_of(design, None)
    if not any(old in getattr(event, field) for event in events):
        return design
    renamed = (replace(event, **{field: swapped(getattr(event, field), old, new)}) for event in events)
    return replace(design, events=tuple(renamed))
