"""A host on a loop that never waits, and connections to it that keep all that they are sent."""

from ufr_desktop.session import requests
from ufr_desktop.session.host.host import Host
from ufr_desktop.session.loop import InstantLoop
from ufr_desktop.session.replies import Refused, Update
from ufr_desktop.session.seats import SeatId


class Guest:
    def __init__(self, host, seats):
        self.host, self.replies = host, []
        self.client, first = host.connect(self.replies.append, seats)
        self.replies.append(first)

    def got(self, kind):
        return [reply for reply in self.replies if isinstance(reply, kind)]

    @property
    def update(self):
        return next(reply for reply in reversed(self.replies) if isinstance(reply, Update))

    @property
    def number(self):
        return self.update.status.number

    @property
    def deciding(self):
        return SeatId.deciding(self.update.decision)

    def send(self, request):
        """Returns the refusal, if there is one."""
        heard = len(self.replies)
        self.host.receive(self.client, request)
        return next((reply for reply in self.replies[heard:] if isinstance(reply, Refused)), None)

    def play(self, *actions):
        assert self.send(requests.Submit(self.deciding, self.number, actions)) is None


def hosted(session):
    """The whole table's connection to a started host, and the host's loop."""
    loop = InstantLoop()
    table = Guest(Host(session, loop, think_inline=True), None)
    table.send(requests.Start(None))
    return table, loop


def guest_at(table, *seats):
    return Guest(table.host, seats)
