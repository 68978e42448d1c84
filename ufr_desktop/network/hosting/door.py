"""One port for any number of tables. The door reads a guest's first message, and shows it to its table."""

import logging
from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial

from ufr_desktop import __version__
from ufr_desktop.network import codec, limits
from ufr_desktop.network.addresses import own_addresses
from ufr_desktop.network.hosting.caller import Caller, send_away
from ufr_desktop.network.hosting.errands import GuestErrands
from ufr_desktop.network.hosting.identity import host_identity
from ufr_desktop.network.hosting.listener import Listener
from ufr_desktop.network.hosting.table import SharedTable
from ufr_desktop.network.invitation import Invitation, TableAddress
from ufr_desktop.network.lobby import plain
from ufr_desktop.network.messages import PROTOCOL, Closing, Greeting, Hello, malformed
from ufr_desktop.network.sockets import Wire
from ufr_desktop.session.loop import Loop
from ufr_desktop.session.seats import SeatId


class Door:
    """`listener.Reception`. Whatever goes wrong with one connection ends that one alone."""

    def __init__(self, loop: Loop, listen: str, ports: Sequence[int], names: Sequence[str] = ()) -> None:
        """Invitations give the `names`, or else the addresses at which it listens."""
        identity = host_identity()
        self.fingerprint = identity.fingerprint
        self._loop = loop
        self._tables: dict[str, GuestErrands] = {}
        self._strangers: dict[Wire, str] = {}  # with their addresses
        self._callers: dict[Wire, tuple[GuestErrands, Caller]] = {}
        self._listener = Listener(loop, self, identity.context, listen, ports)
        self.port: int = self._listener.port
        self.hosts = tuple(names[: limits.ADDRESSES]) or own_addresses(self._listener.address)

    def open(self, table: SharedTable) -> None:
        table.keys.change(port=self.port)
        self._tables[table.keys.stored.table] = GuestErrands(table)

    def address_of(self, table: SharedTable) -> TableAddress:
        return TableAddress(self.hosts, self.port, self.fingerprint, table.keys.stored.table)

    def invitation(self, table: SharedTable, seat: SeatId | None) -> Invitation:
        return Invitation(self.address_of(table), table.seating.token(seat))

    def close(self) -> Future[None]:
        """With all its tables. The result comes once the guests have been told."""
        for errands in self._tables.values():
            errands.table.close()
        for wire in self._strangers:
            wire.close("closed")
        self._tables, self._strangers, self._callers = {}, {}, {}
        return self._listener.close()

    def arrived(self, wire: Wire, address: str) -> None:
        if list(self._strangers.values()).count(address) >= limits.STRANGERS_AN_ADDRESS:
            send_away(wire, Closing("full", "The host has too many connections from this address."))
        else:
            self._strangers[wire] = address
            self._loop.call_later(limits.GREETING_SECONDS, partial(self._give_up_on, wire))

    def heard(self, wire: Wire, data: bytes) -> None:
        try:
            if self._strangers.pop(wire, None) is not None:
                self._greet(wire, data)
            elif wire in self._callers:
                errands, caller = self._callers[wire]
                errands.hear(caller, data)
        except Closing as closing:
            send_away(wire, closing)
            self.left(wire)
        except Exception as error:
            logging.getLogger(__name__).exception("A guest's message could not be dealt with")
            send_away(wire, malformed("guest", type(error).__name__))
            self.left(wire)

    def left(self, wire: Wire) -> None:
        self._strangers.pop(wire, None)
        if wire in self._callers:
            errands, caller = self._callers.pop(wire)
            errands.table.leave(caller)

    def _greet(self, wire: Wire, data: bytes) -> None:
        greeting: Greeting = codec.decode(data, Greeting, "guest")
        if (greeting.protocol, greeting.release) != (PROTOCOL, __version__):
            raise Closing(
                "other version",
                f"The host runs version {__version__} of the program (protocol {PROTOCOL}), and you run "
                f"{greeting.release} (protocol {greeting.protocol}). Both need the same version.",
            )
        hello: Hello = codec.decode(data, Hello, "guest")
        if hello.table not in self._tables:
            raise Closing("no table", "The host is there, but this game is not open. Ask them to host it.")
        allowance = limits.Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE, self._loop.time)
        caller = Caller(wire, hello, plain(hello.name, limits.NAME_LETTERS), allowance)
        errands = self._tables[hello.table]
        self._callers[wire] = errands, caller
        errands.table.arrive(caller)

    def _give_up_on(self, wire: Wire) -> None:
        if self._strangers.pop(wire, None) is not None:
            send_away(wire, Closing("too slow", "The host closed the connection, as nothing was said."))
