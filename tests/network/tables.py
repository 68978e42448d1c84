"""Real tables and guests on loopback, all on one loop that a test runs until something is so."""

import asyncio
import json
import ssl
from contextlib import ExitStack, contextmanager

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from ufr_desktop.boards.packs.pack import find_pack
from ufr_desktop.crayon.options import CrayonSetup, Options
from ufr_desktop.de18.state import De18Setup
from ufr_desktop.games import crayon, de18
from ufr_desktop.games.registry import open_session
from ufr_desktop.network import codec
from ufr_desktop.network.hosting.hosted import HostedTable
from ufr_desktop.network.hosting.server import GameServer
from ufr_desktop.network.joining.guest import Guest
from ufr_desktop.network.messages import Hello
from ufr_desktop.session import requests
from ufr_desktop.session.host.local import LocalConnection
from ufr_desktop.session.replies import Refused, Update
from ufr_desktop.session.seats import Seat

SEED = 0xC0FFEE0123456789ABCDEF0011223344
NAMES = ("Ann", "Bob", "Cy")


def crayon_save(path, goal="eurorails", companies=2, seed=SEED, seats=None, **rules):
    options = Options.for_goal(goal, **rules)
    setup = CrayonSetup.of(companies, options, seed)
    people = {(player, ""): Seat(company.name) for player, company in enumerate(setup.companies)}
    packs = {realm: find_pack(realm.value) for realm in options.realms}
    with crayon.new_session(setup, packs, people | (seats or {})) as session:
        session.save_as(path, scratch=True)
    return path


def de18_save(path, seats=None):
    people = {(player, ""): Seat(name) for player, name in enumerate(NAMES)}
    with de18.new_session(De18Setup(NAMES, seed=SEED), people | (seats or {})) as session:
        session.save_as(path, scratch=True)
    return path


class Screen:
    """Keeps all that a window would be told."""

    def __init__(self, gathering, connection):
        self.gathering, self.connection = gathering, connection
        self.replies, self.tidings, self.bytes = [], [], []

    @property
    def update(self):
        return next(reply for reply in reversed(self.replies) if isinstance(reply, Update))

    @property
    def refusals(self):
        return [reply for reply in self.replies if isinstance(reply, Refused)]

    @property
    def seat(self):
        return self.update.held[0]

    @property
    def step(self):
        return self.update.status.last_step

    @property
    def link(self):
        return self.gathering.link

    def heard(self, kind):
        return [tiding for tiding in self.tidings if isinstance(tiding, kind)]

    def send(self, request):
        self.connection.send(request)

    def submit(self, action):
        self.send(requests.Submit(self.seat, self.update.status.number, (action,)))


class Room:
    def __init__(self):
        self.loop = asyncio.SelectorEventLoop()
        self.errors = []
        self.loop.set_exception_handler(lambda _, context: self.errors.append(context["exception"]))
        self.open = ExitStack()

    def close(self):
        self.open.close()
        self.loop.run_until_complete(asyncio.sleep(0))
        assert not self.errors

    def until(self, condition, seconds=60):
        async def wait():
            while not condition():
                if self.errors:
                    raise self.errors.pop()
                await asyncio.sleep(0.002)

        self.loop.run_until_complete(asyncio.wait_for(wait(), seconds))

    def beside(self, work):
        """Runs blocking work while the tables go on."""
        return self.loop.run_until_complete(asyncio.wait_for(asyncio.to_thread(work), 60))

    def serve(self, *paths):
        server = GameServer(self.loop)
        closing = ExitStack()
        closing.callback(server.close)
        self.open.enter_context(closing)
        games = [server.load(path) for path in paths]
        door = server.listen("127.0.0.1", 0)
        for game in games:
            server.start(game)
        server.stop, server.table, server.session = closing.close, games[0].table, games[0].table.session
        server.invitation = lambda seat: door.invitation(server.table, seat)
        return server

    def host(self, path, name=""):
        connection = LocalConnection(open_session(path), think_inline=True)
        screen = Screen(None, connection)
        screen.replies.append(connection.open(self.loop, screen.replies.append))
        self.open.callback(connection.close)
        screen.gathering = HostedTable(connection, self.loop, name)
        self.open.callback(screen.gathering.close)
        screen.gathering.listen(screen.tidings.append)
        screen.send(requests.Start(None))
        screen.session, screen.invitation = connection.host.session, screen.gathering.invitation
        return screen

    def call(self, to, name="", remember=False):
        received = []
        guest = Guest(self.loop, to, name, remember, received.append)
        self.open.callback(guest.close)
        screen = Screen(guest, guest)
        screen.bytes = received
        guest.listen(screen.tidings.append)
        return screen

    def sit(self, screen):
        self.until(lambda: screen.link.stage in ("joined", "ended"))
        assert screen.link.stage == "joined", screen.link
        screen.replies.append(screen.connection.open(self.loop, screen.replies.append))
        return screen

    def join(self, table, *seats, **options):
        return self.sit(self.call([table.invitation(seat) for seat in seats or [None]], **options))

    def everyone(self, table):
        return [self.join(table, seat) for seat in table.session.people]

    def settle(self, *screens):
        """Until the host has answered them all, and each has all that was sent to it before."""
        for _ in range(2):
            for screen in screens:
                screen.gathering.vote(0, True)
                self.until(lambda screen=screen: not list(screen.gathering.outbox))

    def play(self, table, screens, steps):
        """The deciding seat's screen plays an easy computer's move from its own view."""
        game, goal = table.session.game, table.session.step + steps
        players = {seat.player: game.computer("easy") for seat in table.session.seating}

        def caught_up():
            number = max(screen.update.status.number for screen in screens)
            latest = all(screen.update.status.number == number for screen in screens)
            return latest and all(s.step == table.session.step and not s.update.obeying for s in screens)

        while True:
            self.until(caught_up)
            before = table.session.step
            if before >= goal or table.session.decision is None:
                return
            seat = next(iter(table.session.decisions))
            update, screen = next((s.update, s) for s in screens if seat in s.update.held)
            action = players[seat.player].choose(
                game.rules.facing(update.sights[seat.player].view, seat.side)
            )
            screen.send(requests.Submit(seat, update.status.number, (action,)))
            self.until(lambda before=before: table.session.step > before)


@contextmanager
def raw_connection(address, **options):
    """A guest written by hand, which can send anything."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    uri = f"wss://127.0.0.1:{address.port}/"
    with connect(uri, ssl=context, proxy=None, max_size=None, close_timeout=0.1, **options) as websocket:
        yield websocket


def hello_for(invitation, **fields):
    return codec.encode(Hello(table=invitation.address.table, tokens=(invitation.token,), **fields)).decode()


def until_closed(invitation, *texts):
    """Sends them, and gives all that the host says until it closes the connection, and then its reason."""
    said = []
    with raw_connection(invitation.address, max_queue=None) as websocket:
        try:
            for text in texts:
                websocket.send(text)
        except ConnectionClosed:
            pass
        try:
            while True:
                said.append(json.loads(websocket.recv(30)))
        except ConnectionClosed as closed:
            return said, closed.rcvd.reason if closed.rcvd else ""
