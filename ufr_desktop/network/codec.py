"""Messages as text, and back. Whatever arrives is a stranger's data: it is typed, and then checked."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cache, reduce
from operator import or_
from typing import Any, Literal, get_args, get_origin

import msgspec
from msgspec import UNSET, Struct, UnsetType, structs

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.events import Event, events_in
from ufr_desktop.network import lobby, messages
from ufr_desktop.network.messages import AnyUpdate, SentSight, SentUpdate, malformed
from ufr_desktop.session import replies, requests, table_events
from ufr_desktop.session.game import Game
from ufr_desktop.session.replies import Sight, Status, Update
from ufr_desktop.session.seats import SeatId
from ufr_desktop.storage import blobs
from ufr_desktop.storage.errors import CorruptData

# Nothing else can even be read from a guest: above all, no request that names a file.
GUEST_REQUESTS = (
    *(requests.GiveOrders, requests.SetReady, requests.ShowDesk),
    *(requests.Submit, requests.FollowOrders, requests.Overrule, requests.Undo, requests.Redo),
    *(requests.AskReport, requests.AskLines, requests.Replay),
    *(requests.Pause, requests.SetPace, *messages.MOTIONS),
)

# JSON has no keys like a seat, so these fields of `Status` travel as lists of pairs.
_BY_SEAT = {field.name: field.type for field in structs.fields(Status) if get_origin(field.type) is dict}
_SentStatus = msgspec.defstruct(
    "SentStatus",
    [
        (field.name, list[tuple[get_args(field.type)]] if field.name in _BY_SEAT else field.type)  # type: ignore[misc]
        for field in structs.fields(Status)
    ],
)


def encode(message: object) -> bytes:
    return msgspec.json.encode(message)


def decode(data: bytes, kind: Any, sender: Literal["host", "guest"]) -> Any:
    """Raises `Closing`. A host's many long messages are not searched for nesting: their types bound it."""
    try:
        return blobs.decode(data, kind) if sender == "guest" else msgspec.json.decode(data, type=kind)
    except (CorruptData, msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise malformed(sender, str(error)[:300]) from error


def log_digest(log: Sequence[tuple[int, Event]]) -> str:
    return hashlib.sha256(encode(log)).hexdigest()


class GameCodec:
    """The messages of one game, with its own actions, orders, views and events."""

    def __init__(self, game: Game[Any, Any, Any, Any]) -> None:
        self._game = game
        fill = {"Action": game.action_type, "Orders": type(game.no_orders)}
        fill |= {"RequestT": _union(_filled(kind, fill) for kind in GUEST_REQUESTS)}
        fill |= {
            "StatusT": _SentStatus,
            "ViewT": game.portable_type,
            "ChangeT": _changes_to(game.portable_type),
        }
        fill |= {"EventT": _union((*game.event_types, *events_in(table_events)))}
        from_guest = (messages.Send, messages.Say, messages.PointAt, messages.Vote, messages.AskCopy)
        from_host = (
            *(SentUpdate, messages.Done, messages.Declined, messages.Unseated, messages.SavedCopy),
            *(replies.Confirm, replies.OrdersPaused, replies.ComputerFailed, replies.ClockReading),
            *(replies.Reported, replies.Lines, lobby.ChatLine, lobby.Pointed, lobby.Lobby),
            *(messages.Welcome, messages.Goodbye),
        )
        self.from_guest = _union(_filled(kind, fill) for kind in from_guest)
        self.from_host = _union(_filled(kind, fill) for kind in from_host)

    def sent(self, update: Update[Any, Any]) -> AnyUpdate:
        status = structs.asdict(update.status)
        status |= {name: list(status[name].items()) for name in _BY_SEAT}
        views = {player: self._game.portable(sight.view) for player, sight in update.sights.items()}
        sights = tuple(
            SentSight(player, _differences(views[None], views[player]), sight.events, sight.orders)
            for player, sight in update.sights.items()
        )
        return SentUpdate(
            update.status.last_step,
            update.cause,
            status | {"trouble": ""},  # it would name the host's files
            update.replay,
            update.decisions,
            update.answered,
            update.obeying,
            update.held,
            views[None],
            sights,
            update.log_from,
            update.log,
        )

    def received(self, sent: AnyUpdate) -> Update[Any, Any]:
        """Raises `Closing` if it does not hold together."""
        fields = structs.asdict(sent.status)
        fields.update({name: dict(fields[name]) for name in _BY_SEAT})
        status = Status(**fields)
        sights, checked = {}, None
        for sight in sent.sights:
            own = {name: value for name, value in structs.asdict(sight.view).items() if value is not UNSET}
            view, state = self._game.arrived(structs.replace(sent.view, **own))
            if state != checked:
                self._check(state, status, sent)
            sights[sight.player], checked = Sight(view, sight.events, sight.orders), state
        update = Update(
            sent.cause,
            status,
            sent.replay,
            sent.decisions,
            sent.answered,
            sent.obeying,
            sent.held,
            sights,
            sent.log_from,
            sent.log,
            None,
        )
        if not self._holds_together(update):
            raise malformed("host", "its seats do not fit its game")
        return update

    def _check(self, state: object, status: Status, sent: AnyUpdate) -> None:
        """As a saved position is."""
        game = self._game
        try:
            game.rules.validate(state)
        except BadInput as error:
            raise malformed("host", error) from error
        shown = game.players(state), game.colours(state), game.sides(state), game.rules.decisions(state)
        if shown != (status.names, status.colours, status.sides, sent.decisions):
            raise malformed("host", "its view is not of its game")

    def _holds_together(self, update: Update[Any, Any]) -> bool:
        status, game, sights = update.status, self._game, update.sights
        players = range(len(status.names))
        seats = {SeatId(player, side) for player in players for side in status.sides}
        deciding = map(SeatId.deciding, filter(None, (*update.decisions, update.answered)))
        named = {*status.asked, *status.ready, *status.can_undo, *status.can_redo, *update.held, *deciding}
        steps = [update.log_from, *(step for step, _ in update.log), status.last_step + 1]
        return (
            status.game == game.name
            and named <= seats == set(status.seats)
            and set(status.winners) <= set(players)
            and None in sights
            and set(sights) <= {None, *players}
            and all(seat.player in sights and seat.side in sights[seat.player].orders for seat in update.held)
            and steps == sorted(steps)
            and (update.replay or 0) <= status.last_step
        )


def _differences(public: Struct, own: Struct) -> dict[str, object]:
    return {name: value for name, value in structs.asdict(own).items() if value != getattr(public, name)}


@cache
def _changes_to(kind: Any) -> type[Struct]:
    """A struct with any of that one's fields."""
    fields = [(field.name, field.type | UnsetType, UNSET) for field in structs.fields(kind)]
    return msgspec.defstruct("Differences", fields)


def _filled(kind: Any, fill: dict[str, Any]) -> Any:
    parameters = getattr(kind, "__parameters__", ())
    return kind[tuple(fill[parameter.__name__] for parameter in parameters)] if parameters else kind


def _union(kinds: Iterable[Any]) -> Any:
    return reduce(or_, kinds)
