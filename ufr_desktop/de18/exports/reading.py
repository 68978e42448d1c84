"""Reading an export: its players, its options, and the actions left in force after undo and redo."""

from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from ufr_desktop.core.decoding import decode
from ufr_desktop.core.errors import BadInput
from ufr_desktop.de18.audit import setup_faults
from ufr_desktop.de18.state import De18Setup

T = TypeVar("T")

_MOST_MEGABYTES = 20
_MOST_ACTIONS = 50_000
_DEEPEST = 32  # lists and objects inside each other
_NESTS = (dict, list)


class RecordedRoute(Struct):
    train: str
    connections: list[list[str]]
    revenue: int | None = None


class LogEntry(Struct):
    """One action of the site's log. Which fields it has depends on its type."""

    type: str
    entity: int | str | None = None
    entity_type: str | None = None
    id: int | None = None
    action_id: int | None = None
    auto_actions: list[Any] | None = None
    company: str | None = None
    corporation: str | None = None
    price: int | None = None
    city: str | None = None
    choice: int | str | None = None
    target: str | None = None
    target_type: str | None = None
    shares: list[str] | None = None
    percent: int | None = None
    hex: str | None = None
    tile: str | None = None
    rotation: int | None = None
    routes: list[RecordedRoute] | None = None
    kind: str | None = None
    train: str | None = None


class _Player(Struct):
    name: str
    id: int | str | None = None


class _Settings(Struct):
    optional_rules: list[str] | None = None


class _Titled(Struct):
    title: str


class _File(Struct):
    players: list[_Player]
    actions: list[Any]
    settings: _Settings | None = None
    result: Any = None


@dataclass(frozen=True)
class ExportedAction:
    """An action in force."""

    id: int
    auto: int  # 0, or its number among the automatic actions that follow action `id`
    entry: LogEntry

    def __str__(self) -> str:
        automatic = f"automatic action {self.auto} after " if self.auto else ""
        return f"{automatic}action {self.id} ({self.entry.type})"


@dataclass(frozen=True)
class Export:
    source: str  # for messages
    setup: De18Setup
    seats: dict[str, int]  # by player id as text, or by name where there is no id
    moves: list[ExportedAction]
    result: dict[str, int]  # the recorded final values, by player's name; empty if there are none


def read_export(path: Path) -> Export:
    most_bytes = _MOST_MEGABYTES * 1_000_000
    too_deep = BadInput(f"{path}: lists and objects in an export may be nested {_DEEPEST} deep at most.")
    try:
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}.") from None
    if len(content) > most_bytes:
        raise BadInput(f"{path}: an export may be {_MOST_MEGABYTES} MB at most.")
    try:
        data = msgspec.json.decode(decode(content))
    except RecursionError:
        raise too_deep from None
    except (BadInput, ValueError, msgspec.DecodeError) as error:
        raise BadInput(f"{path}: this is not an export from 18xx.games: {error}.") from None
    if _is_too_deep(data):
        raise too_deep
    return parse_export(data, str(path))


def _is_too_deep(data: object) -> bool:
    level = [data]
    for _ in range(_DEEPEST):
        inside = (
            part.values() if isinstance(part, dict) else part for part in level if isinstance(part, _NESTS)
        )
        level = [part for parts in inside for part in parts if isinstance(part, _NESTS)]
    return bool(level)


def parse_export(data: object, source: str) -> Export:
    not_one = f"{source}: this is not an export from 18xx.games"
    title = _convert(data, _Titled, not_one).title
    if title != "18DE":
        raise BadInput(f"{source}: this is a game of {title}, and only 18DE can be played here.")
    file = _convert(data, _File, not_one)
    if len(file.actions) > _MOST_ACTIONS:
        raise BadInput(f"{source}: an export may hold {_MOST_ACTIONS:,} actions at most.")
    options = (file.settings.optional_rules if file.settings else None) or []
    for option in options:
        if option != "modern_trains":
            raise BadInput(f"{source}: 18DE has no optional rule called {option}.")
    setup = De18Setup(tuple(player.name for player in file.players), "online", bool(options))
    for fault in setup_faults(setup):
        raise BadInput(f"{source}: in the list of players, {fault}.")
    seats = {str(p.name if p.id is None else p.id): seat for seat, p in enumerate(file.players)}
    if len(seats) < len(file.players):
        raise BadInput(f"{source}: two players have the same id.")
    moves = []
    for move in _in_force([_move(raw, place, source) for place, raw in enumerate(file.actions, 1)], source):
        moves.append(move)
        for auto, raw in enumerate(move.entry.auto_actions or (), 1):
            where = f"{source}: automatic action {auto} after action {move.id} is malformed"
            moves.append(ExportedAction(move.id, auto, _convert(raw, LogEntry, where)))
    values = _convert(file.result or {}, dict[str, int], f"{source}: its `result` is malformed", strict=False)
    result = {setup.players[seats[key]] if key in seats else key: value for key, value in values.items()}
    return Export(source, setup, seats, moves, result)


def _convert(data: object, kind: type[T], where: str, strict: bool = True) -> T:
    try:
        return msgspec.convert(data, kind, strict=strict)
    except msgspec.ValidationError as error:
        raise BadInput(f"{where}: {error}.") from None


def _move(raw: object, place: int, source: str) -> ExportedAction:
    fields = raw if isinstance(raw, dict) else {}
    number = fields["id"] if isinstance(fields.get("id"), int) else place
    kind = f" ({fields['type']})" if "type" in fields else ""
    return ExportedAction(number, 0, _convert(raw, LogEntry, f"{source}: action {number}{kind} is malformed"))


def _in_force(log: list[ExportedAction], source: str) -> list[ExportedAction]:
    """Resolve undo and redo, which count every entry but chat (DE-89). These lists hold places in the log."""
    kept: list[int] = []
    messages: list[int] = []
    undone: list[list[int]] = []
    for place, move in enumerate(log):
        kind, back_to = move.entry.type, move.entry.action_id
        if kind == "undo":
            if back_to is None and not kept:
                raise BadInput(f"{source}: {move}: there is nothing to undo.")
            if back_to is None:
                stay = len(kept) - 1
            else:
                stay = bisect_right(kept, back_to, key=lambda earlier: log[earlier].id)
            undone.append(kept[stay:])
            del kept[stay:]
        elif kind == "redo":
            if not undone:
                raise BadInput(f"{source}: {move}: there is nothing to redo.")
            kept += undone.pop()
        elif kind == "message":
            messages.append(place)
        else:
            kept.append(place)
            undone.clear()
    return [log[place] for place in sorted(kept + messages)]
