"""Whose desk each place shows: the deciding seat's, one that a waiting person chose, or the next to play."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.state import TaskKind
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.crayon.trip_editor import CrayonController


class Desks(QObject):
    turned = Signal()  # at someone's wish. The screen then has them arranged.

    def __init__(self, controller: CrayonController, parent: QObject) -> None:
        super().__init__(parent)
        self.monitors = False  # each realm has its own
        self.apart = False  # each realm has its own place, as partners also do side by side on one screen
        self._controller, self._realms = controller, controller.view.options.realms
        self._shown: dict[str, SeatId] = {}
        self._chosen: dict[str, SeatId] = {}
        self._waits: dict[str, set[tuple[SeatId, int]]] = {}
        controller.chairs.taken.connect(self._taken)
        self.arrange()

    def place(self, realm: Realm) -> str:
        return realm.value if self.apart else ""

    def at(self, realm: Realm) -> SeatId:
        """Where the realms share a place, it may be the other realm's seat."""
        controller, table = self._controller, self._controller.view.table
        if table.finished:
            return SeatId(table.winner or 0, realm)
        if controller.replaying and controller.decision:
            return SeatId.deciding(controller.decision)
        return self._shown[self.place(realm)]

    def seats(self, place: str) -> list[SeatId]:
        """The held ones that can be shown there, in the order of play."""
        seats = (SeatId(company, realm) for company in self._controller.view.active for realm in self._realms)
        return [seat for seat in seats if place in ("", seat.side) and self._controller.holds(seat)]

    def choose(self, seat: SeatId) -> None:
        """It stays until the table next waits for someone there."""
        place = self.place(Realm(seat.side))
        self._shown[place] = self._chosen[place] = seat
        self.turned.emit()

    def choose_next(self, seats: Sequence[SeatId]) -> None:
        """The one after whichever of these is shown."""
        shown = [index for index, seat in enumerate(seats) if seat in self._shown.values()]
        if seats:
            self.choose(seats[(shown[0] + 1) % len(seats) if shown else 0])

    def release(self, place: str) -> None:
        self._chosen.pop(place, None)
        self._controller.chairs.leave(place)
        self.turned.emit()

    def arrange(self) -> None:
        controller = self._controller
        if not controller.replaying:
            self.apart = self.monitors or self._pairs_play_at_once()
            places = dict.fromkeys(map(self.place, self._realms))
            self._shown = {place: self._seat_for(place) for place in places}
        deciding = [place for place in self._shown if self._asked(place)]
        controller.chairs.arrange(self._shown, deciding)

    def _taken(self, place: str) -> None:
        controller, seat = self._controller, self._shown[place]
        if not controller.asks(seat):
            self._chosen[place] = seat
            if len({other.player for other in controller.held}) > 1:
                controller.show_desk(seat)
        self.turned.emit()

    def _pairs_play_at_once(self) -> bool:
        controller = self._controller
        people = {(seat.player, controller.person(*seat)) for seat in controller.held}
        return controller.view.options.side_by_side and len(people) > len({company for company, _ in people})

    def _asked(self, place: str) -> list[SeatId]:
        controller = self._controller
        return [
            seat for seat in controller.status.asked if place in ("", seat.side) and controller.asks(seat)
        ]

    def _seat_for(self, place: str) -> SeatId:
        controller, before = self._controller, self._shown.get(place)
        asked, seats = self._asked(place), self.seats(place)
        waits = {(seat, controller.status.asked[seat]) for seat in asked}
        if waits - self._waits.get(place, set()) or self._chosen.get(place) not in set(seats) - set(asked):
            self._chosen.pop(place, None)
        self._waits[place] = waits
        if place in self._chosen:
            return self._chosen[place]
        if asked:
            return before if before in asked else asked[0]
        if before in seats and not place and controller.chairs.seated(place):
            return before
        return self._next(place, seats) if seats else self._watched(place)

    def _next(self, place: str, seats: Sequence[SeatId]) -> SeatId:
        """The first to play there who is not ready, or else the first."""
        table, ready = self._controller.view.table, self._controller.status.ready
        if table.finished:
            return seats[0]
        tasks = (*table.agenda, *(table.beside.agenda if table.beside else ()))
        to_come = {task.realm for task in tasks if task.kind in (TaskKind.BEGIN_PLAY, TaskKind.PLAY)}
        turn = table.order.index(table.agenda[-1].company)

        def wait(seat: SeatId) -> tuple[bool, int]:
            index, count = table.order.index(seat.player), len(table.order)
            if table.round == 0 or (index == turn and seat.side in to_come):
                ahead = index if table.round == 0 else -1
            elif table.round == 1:  # ID-7, ER-8: round 2 runs in reverse
                ahead = index if index > turn else 2 * count - index
            elif table.round == 2:
                ahead = turn - index if index < turn else count + index
            else:
                ahead = (index - turn - 1) % count
            return seat in ready, ahead

        return min(seats, key=wait)

    def _watched(self, place: str) -> SeatId:
        """With no seat of its own, a place shows its one company or else the one in play."""
        controller, decision = self._controller, self._controller.decision
        own = {seat.player for seat in controller.held}
        company = own.pop() if len(own) == 1 else decision.player if decision else 0
        return SeatId(company, place or (decision.side if decision else self._realms[0]))
