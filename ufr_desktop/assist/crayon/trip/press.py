"""What the big button will do."""

from msgspec import Struct

from ufr_desktop.assist.crayon import orders as standing
from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.crayon.state import TaskKind
from ufr_desktop.crayon.view import View


class Press(Struct, frozen=True):
    deeds: tuple[str, ...] = ()  # in order and in lower case, but for names: "run to Paris", "build 12M"
    steps_lost: int = 0  # useful movement that it would throw away, so that it will ask first
    ends_play: bool = False
    warning: str = ""  # what it will stop to say or to ask, if anything

    @property
    def label(self) -> str:
        words = ", ".join(self.deeds)
        return words[:1].upper() + words[1:]


def next_press(view: View, orders: SeatOrders) -> Press:
    """For the pending decision. It has no deeds if that is a question which the orders do not answer."""
    if view.table.finished or view.task.kind is not TaskKind.PLAY:
        return Press()
    trip = standing.outstanding(view, view.me, view.realm, orders.trip)
    if standing.travel(view, trip, orders.borrow).action:
        return Press((f"run to {view.board.place(trip.stops[0].post)}",))
    if standing.construct(view, trip, orders.borrow).action:
        return Press(("build", "end turn"), ends_play=True)
    return Press(("end turn",), ends_play=True)
