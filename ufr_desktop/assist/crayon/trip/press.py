"""What the big button will do, found by pressing it on a copy of the position."""

from msgspec import Struct

from ufr_desktop.assist.crayon import cautions
from ufr_desktop.assist.crayon.order_runner import CrayonOrderRunner, Part
from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.text import counted
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.plans.rehearsal import Rehearsal
from ufr_desktop.crayon.plans.upkeep import tidy
from ufr_desktop.crayon.state import TaskKind
from ufr_desktop.crayon.view import View

_ANSWERED = (TaskKind.PLAY, TaskKind.SHIP_OFFER, TaskKind.FOREMAN)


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
    if view.table.finished or view.task.kind not in _ANSWERED or view.table.play is None:
        return Press()
    seat = _TrialSeat(view, orders)
    try:
        CrayonOrderRunner().follow(seat, Part.PLAY)
    except Refusal as refusal:
        seat.warning = refusal.reason
    deeds = seat.deeds or (["check the trip"] if seat.paused else [])
    return Press(tuple(deeds), seat.steps_lost, not seat.deciding, seat.warning)


class _TrialSeat:
    """`core.orders.SeatInPlay`, which notes in words what is played."""

    def __init__(self, view: View, orders: SeatOrders) -> None:
        self._rehearsal = Rehearsal(view, view.me, view.realm)
        self.orders, self.deeds = orders, list[str]()
        self.warning, self.steps_lost, self.paused = "", 0, False
        self._built = 0

    @property
    def view(self) -> View:
        position = self._rehearsal.position
        return View(position.boards, position.table)

    @property
    def deciding(self) -> bool:
        return self._rehearsal.position.task.kind in _ANSWERED

    def keep(self, orders: SeatOrders) -> None:
        self.orders = orders

    def play(self, action: do.Action, orders: SeatOrders) -> None:
        self._note(action)
        self._rehearsal.play(action)
        self.orders = orders

    def confirm(self, action: do.Action, orders: SeatOrders) -> None:
        view = self.view
        trip = tidy(view, view.me, view.realm, self.orders.trip)
        self.warning = cautions.caution(view, action, trip)
        self.steps_lost = cautions.steps_lost(view, action, trip)
        self._note(action)

    def notify(self, text: str, rule: str) -> None:
        self.warning, self.paused = text, True

    def _note(self, action: do.Action) -> None:
        view = self.view
        if isinstance(action, do.Build):
            if self._built and self.deeds[-1].startswith("build"):
                self.deeds.pop()
            else:
                self._built = 0
            self._built += referee.require(view, action).cost
            self.deeds.append(f"build {view.money(self._built)}")
        elif deed := self._words(view, action):
            if isinstance(action, do.Move) and self.deeds and self.deeds[-1].startswith(("run ", "sail ")):
                self.deeds.pop()  # it only passes through the stop before
            self.deeds.append(deed)

    def _words(self, view: View, action: do.Action) -> str:
        match action:
            case do.Move():
                return self._move_words(view, action)
            case do.PlaceTrain():
                return f"start in {view.board.place(action.post)}"
            case do.PickUp():
                return f"load {action.good}"
            case do.Drop():
                return f"drop {action.load.good}"
            case do.Deliver():
                return f"deliver {action.load.good}"
            case do.BuySpells():
                return f"buy {counted(action.count, 'spell')}"
            case do.DrawShip():
                return "hire a ship to cross over" if action.cross_over else "board a ship"
            case do.AcceptShip():
                return "" if self.deeds else f"board the {action.ship}"
            case do.GoAshore():
                return "go ashore"
            case do.Backtrack():
                return "turn the train round"
            case do.Upgrade():
                return "upgrade"
            case do.PickForeman() | do.KeepForeman():
                return f"hire {action.name}"
            case do.Exchange():
                return f"exchange {action.ecu} GP" if action.ecu > 0 else f"exchange {-action.ecu}M"
            case do.DiscardHand():
                return "discard the hand"
            case do.EndPlay():
                return "end turn"
        return ""

    def _move_words(self, view: View, move: do.Move) -> str:
        board, end, verb = view.board, move.path[-1], "sail" if view.train.aboard else "run"
        stop = tidy(view, view.me, view.realm, self.orders.trip).stops[0]
        arrives = end in stop.goals(board) or (view.train.aboard and end in board.ports)
        place = end if arrives else stop.post
        if place not in board.city_at and place not in board.ports:
            return f"{verb} on"
        return f"{verb} {'to' if arrives else 'toward'} {board.place(place)}"
