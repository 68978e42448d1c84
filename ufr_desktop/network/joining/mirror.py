"""The game as a guest holds it: the boards, the latest update and the public log."""

from bisect import bisect_left
from collections.abc import Iterable
from operator import itemgetter
from typing import Any

from msgspec.structs import replace

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.events import Event
from ufr_desktop.games.registry import find_game
from ufr_desktop.network.codec import GameCodec, log_digest
from ufr_desktop.network.limits import CHAT_LETTERS, NAME_LETTERS
from ufr_desktop.network.lobby import ChatLine, Lobby, Pointed, plain
from ufr_desktop.network.messages import AnyUpdate, LogMark, malformed
from ufr_desktop.session import replies, requests
from ufr_desktop.session.replies import Reply, Update
from ufr_desktop.storage import limits
from ufr_desktop.storage.errors import CorruptData

_MOST_EVENTS = 8 * limits.STEPS


class GameMirror:
    def __init__(self, name: str, packs: bytes | None) -> None:
        """The boards are held to the same checks and limits as a save's. Raises `Closing`."""
        try:
            self.game = find_game(name, packs or b"")
        except (BadInput, CorruptData) as error:
            raise malformed("host", error) from error
        self.codec = GameCodec(self.game)
        self.latest: Update[Any, Any] | None = None
        self._log: list[tuple[int, Event]] = []

    @property
    def whole(self) -> Update[Any, Any]:
        assert self.latest is not None
        sights = {player: replace(sight, events=()) for player, sight in self.latest.sights.items()}
        return replace(
            self.latest, cause="jump", answered=None, sights=sights, log_from=0, log=tuple(self._log)
        )

    @property
    def mark(self) -> LogMark | None:
        """The latest step may yet get a remark, so it is left out."""
        if self.latest is None:
            return None
        steps = self.latest.status.last_step
        return LogMark(steps, log_digest(self._log[: self._index(steps)]))

    def take(self, sent: AnyUpdate, under_way: Iterable[requests.Request]) -> Update[Any, Any]:
        """Orders that are still on their way to the host stay on the screen."""
        update = self.codec.received(sent)
        if self.latest and self.latest.status.names != update.status.names:
            raise malformed("host", "it is another game")
        self._log[self._index(update.log_from) :] = update.log
        if len(self._log) > _MOST_EVENTS:
            raise malformed("host", f"its log has over {_MOST_EVENTS:,} events")
        for request in under_way:
            if isinstance(request, requests.GiveOrders) and request.seat and request.seat in update.held:
                update.sights[request.seat.player].orders[request.seat.side] = request.orders
        self.latest = update
        return update

    def fits(self, reply: Reply) -> bool:
        """Whether it names only what this game has."""
        if self.latest is None:
            return False
        match reply:
            case replies.Confirm() | replies.OrdersPaused() | replies.ComputerFailed():
                return reply.seat in self.latest.status.seats
            case replies.Reported(report=report):
                players = range(len(self.latest.status.names))
                charts = [chart for row in report.charts for chart in row]
                return all(
                    player in players and len(row) == len(report.headings)
                    for player, row in report.figures.items()
                ) and all([*map(len, chart.lines)] == [len(chart.rounds)] * len(players) for chart in charts)
        return True

    def checked(self, tiding: Lobby | ChatLine | Pointed) -> Lobby | ChatLine | Pointed:
        """Raises `Closing` if it names a seat that the game lacks."""
        assert self.latest is not None
        seats = self.latest.status.seats
        if isinstance(tiding, Lobby):
            waiting = tiding.motion.waiting if tiding.motion else ()
            sound = [row.seat for row in tiding.seats] == list(seats) and set(waiting) <= set(seats)
        else:
            sound = tiding.seat in (None, *seats)
        if not sound:
            raise malformed("host", "it names a seat that the game does not have")
        if isinstance(tiding, ChatLine):
            return replace(
                tiding, name=plain(tiding.name, 2 * NAME_LETTERS), text=plain(tiding.text, CHAT_LETTERS)
            )
        return tiding

    def _index(self, step: int) -> int:
        return bisect_left(self._log, step, key=itemgetter(0))
