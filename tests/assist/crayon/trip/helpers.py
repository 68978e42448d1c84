"""A person's seat at a `tests.crayon.helpers.Situation`, with the trip and the big button."""

from msgspec.structs import replace

from ufr_desktop.assist.crayon import cautions
from ufr_desktop.assist.crayon.order_runner import CrayonOrderRunner, Part
from ufr_desktop.assist.crayon.orders import SeatOrders, noticing
from ufr_desktop.assist.crayon.trip import edits
from ufr_desktop.assist.crayon.trip.planning import replan
from ufr_desktop.assist.crayon.trip.press import next_press
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.plans.forecast import forecast
from ufr_desktop.crayon.state import TaskKind


class Person:
    """`core.orders.SeatInPlay`, as the host offers it."""

    def __init__(self, player):
        self.player, self.t, self.orders = player, player.t, SeatOrders()
        self.played, self.notices, self.asked, self.question = [], [], None, ""
        self._turn = None

    view = property(lambda self: self.t.game.view(self.t.state, self.player.index))
    trip = property(lambda self: self.orders.trip)
    where = property(lambda self: (self.view, self.player.index, self.player.realm))
    forecast = property(lambda self: forecast(*self.where, self.trip))
    label = property(lambda self: next_press(self.view, self.orders).label)
    places = property(lambda self: self.places_of(self.trip))

    def places_of(self, trip):
        return [self.view.boards[self.player.realm].place(stop.post) for stop in trip.stops]

    # Planning

    def give(self, trip):
        self.orders = replace(self.orders, trip=noticing(self.view, self.player.realm, trip))
        return self

    def edit(self, change, *details):
        """One of `edits`, and planning after it. Gives the proposal."""
        proposal = replan(*self.where, change(*self.where, self.trip, *details))
        self.give(proposal.trip)
        return proposal

    def tick(self, *cards, row=0):
        faces = self.view.boards[self.player.realm].cards
        return [self.edit(edits.tick, card, faces[card][row]) for card in cards][-1]

    # Playing

    def press(self, part=Part.PLAY):
        """Gives what was played."""
        self.played, self.notices, self.asked, self.question = [], [], None, ""
        self._turn = self.t.state.table.turn
        CrayonOrderRunner().follow(self, part)
        return self.played

    def go_ahead(self):
        self.play(*self.asked)

    def wait(self):
        """The others pass until the decision is this seat's."""
        t = self.t
        while not (t.state.table.finished or self._mine):
            if t.task.kind is TaskKind.PLAY and not t.view.opening and t.view.train.at is None:
                t.act(do.PlaceTrain(t.view.board.majors[0].centre))
            t.pass_once()

    def finish(self, presses=80):
        """Only the big button, until no stop is left. Gives the round and the cash after each delivery."""
        paydays = []
        for _ in range(presses):
            self.wait()
            if not self.trip.stops:
                return paydays
            if answer := CrayonOrderRunner().unasked(self.view, self.orders):
                self.play(answer, self.orders)
                continue
            if isinstance((self.press() or [None])[-1], do.Deliver):
                paydays.append((self.t.round, self.player.cash))
            if self.asked:
                assert self.question.startswith("You could deliver"), self.question
                self.go_ahead()
            if self._mine and self.t.task.kind is TaskKind.SHIP_OFFER:
                self.t.act(do.RefuseShip())
        raise AssertionError(f"the trip never ends: {self.places}")

    # As the runner sees it

    @property
    def deciding(self):
        return not self.t.state.table.finished and self._mine and self.t.state.table.turn == self._turn

    def keep(self, orders):
        self.orders = orders

    def play(self, action, orders):
        events = self.t.act(action).events
        self.played.append(action)
        player = self.player
        self.orders = CrayonOrderRunner().after_step(self.view, player.index, player.realm, orders, events)

    def confirm(self, action, orders):
        self.asked, self.question = (action, orders), cautions.caution(self.view, action, self.trip)

    def notify(self, text, rule):
        self.notices.append(text)

    @property
    def _mine(self):
        return (self.t.task.company, self.t.task.realm) == (self.player.index, self.player.realm)
