"""What a save holds beside the game's history: standing orders, the table's own rules, and its remarks."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.events import Event
from ufr_desktop.core.orders import Orders, Readiness
from ufr_desktop.session.seats import SeatId
from ufr_desktop.storage import blobs, limits
from ufr_desktop.storage.errors import CorruptData
from ufr_desktop.storage.events import EventReader, StoredEvent, stored_event
from ufr_desktop.storage.record import Record

T = TypeVar("T")

_OPEN_CASH, _REMARKS, _READY = "open-cash", "remarks", "ready"
TABLE_PARTS = {f"note:{_OPEN_CASH}", f"note:{_REMARKS}"}  # they hold for all of a game's past too


class Notes(Generic[Orders]):
    def __init__(
        self, record: Record, no_orders: Orders, reader: EventReader, put: Callable[[str, bytes | None], None]
    ) -> None:
        self._record, self._no_orders, self._put = record, no_orders, put
        self._orders: dict[SeatId, Orders] = {}
        self.open_cash = self.get(_OPEN_CASH, bool) or False
        ready = self.get(_READY, list[tuple[SeatId, Readiness]]) or []
        self.ready: dict[SeatId, Readiness] = dict(ready)
        # These are no steps, so no undo or rewind takes them back. Each has the step that it follows.
        self.remarks: list[tuple[int, Event]] = []
        with suppress(CorruptData):
            stored = self.get(_REMARKS, list[tuple[int, StoredEvent]]) or []
            self.remarks = [(step, reader.read(event)) for step, event in stored]

    def get(self, key: str, kind: type[T]) -> T | None:
        """None if there is no such note, or none of that type."""
        body = self._record.parts.get(f"note:{key}")
        try:
            return None if body is None else blobs.unpack(body, kind)
        except CorruptData:
            return None

    def set(self, key: str, value: object) -> None:
        """None removes the note."""
        name, parts = f"note:{key}", self._record.parts
        if value is not None and name not in parts and len(parts) >= limits.PARTS - 1:
            raise BadInput(f"A game holds at most {limits.PARTS:,} notes and other parts.")
        self._put(name, None if value is None else blobs.pack(value))

    def orders(self, seat: SeatId) -> Orders:
        if seat not in self._orders:
            self._orders[seat] = self.get(_orders_key(seat), type(self._no_orders)) or self._no_orders
        return self._orders[seat]

    def set_orders(self, seat: SeatId, orders: Orders) -> None:
        if orders != self.orders(seat):
            self.set(_orders_key(seat), orders)
            self._orders[seat] = orders

    def memory(self, seat: SeatId) -> str:
        """A computer player's."""
        return self.get(_memory_key(seat), str) or ""

    def set_memory(self, seat: SeatId, memory: str) -> None:
        self.set(_memory_key(seat), memory or None)

    def set_ready(self, seat: SeatId, readiness: Readiness | None) -> None:
        if readiness != self.ready.get(seat):
            ready = {other: how for other, how in {**self.ready, seat: readiness}.items() if how}
            self.set(_READY, list(ready.items()) or None)
            self.ready = ready

    def set_open_cash(self, opened: bool) -> None:
        self.set(_OPEN_CASH, opened)
        self.open_cash = opened

    def set_remarks(self, remarks: list[tuple[int, Event]]) -> None:
        if remarks != self.remarks:
            self.set(_REMARKS, [(step, stored_event(event)) for step, event in remarks] or None)
            self.remarks = remarks


def _memory_key(seat: SeatId) -> str:
    return f"memory/{seat.player}/{seat.side}"


def _orders_key(seat: SeatId) -> str:
    return f"orders/{seat.player}/{seat.side}"
