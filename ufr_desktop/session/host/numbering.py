"""Positions are numbered, so that a request which is late or repeated can be told from one in time."""

import secrets
from collections.abc import Mapping

from ufr_desktop.core.game import Decision
from ufr_desktop.session.seats import SeatId


class Numbering:
    """A partner's step in another strand makes no request late."""

    def __init__(self, decisions: Mapping[SeatId, Decision]) -> None:
        self.number = 0
        self.asked = dict.fromkeys(decisions, 0)  # as `Status.asked`
        self._decisions = decisions
        self._all_moved = 0
        self._moved: dict[str, int] = {}  # by strand

    def advance(self, decisions: Mapping[SeatId, Decision], strand: str = "") -> None:
        """The position has changed: in that strand, or with "" as a whole."""
        self.number += 1
        turns = {decision.turn for decision in (*self._decisions.values(), *decisions.values())}
        if strand and decisions and len(turns) == 1:
            self._moved[strand] = self.number
        else:
            self._all_moved = self.number
        self.asked = {
            seat: self.asked[seat]
            if self._decisions.get(seat) == decision and self._last_move(seat) < self.number
            else self.number
            for seat, decision in decisions.items()
        }
        self._decisions = decisions

    def skip_ahead(self) -> None:
        self.number += secrets.randbits(26)
        self.advance(self._decisions)

    def in_time(self, seat: SeatId | None, number: int) -> bool:
        """Whether nothing has changed for that seat since that number. With None, for anyone."""
        since = self.number if seat is None else self.asked.get(seat, self._last_move(seat))
        return since <= number <= self.number

    def _last_move(self, seat: SeatId) -> int:
        return max(self._all_moved, self._moved.get(seat.side, 0))
