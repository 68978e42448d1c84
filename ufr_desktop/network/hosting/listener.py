"""The listening socket: TLS, WebSockets, and the limits that hold before a guest has said a word."""

import asyncio
import errno
import socket
import ssl
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, Protocol
from weakref import WeakKeyDictionary

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

from ufr_desktop.core.errors import BadInput
from ufr_desktop.network import limits
from ufr_desktop.network.limits import Allowance
from ufr_desktop.network.sockets import Wire, in_background, websocket_options
from ufr_desktop.session.loop import Loop

_REMEMBERED_ADDRESSES = 1000


class Reception(Protocol):
    """Each is called from the loop, in this order."""

    def arrived(self, wire: Wire, address: str) -> None: ...

    def heard(self, wire: Wire, data: bytes) -> None: ...

    def left(self, wire: Wire) -> None: ...


class Listener:
    def __init__(
        self, loop: Loop, reception: Reception, context: ssl.SSLContext, address: str, ports: Sequence[int]
    ) -> None:
        """On the first of the ports that is free, where 0 is any. Raises `BadInput`."""
        self._loop, self._reception = loop, reception
        bound = _bind(address, ports)
        self.address, self.port = bound.getsockname()[:2]
        self._server = in_background(self._serve(_CountingSocket(bound), context)).result()

    def close(self) -> Future[None]:
        """The port is free when this returns. The result comes once the last connection has closed."""

        async def stop() -> None:
            self._server.close(close_connections=False)
            await asyncio.sleep(0)

        in_background(stop()).result()
        return in_background(self._server.wait_closed())

    async def _serve(self, bound: socket.socket, context: ssl.SSLContext) -> Server:
        # Each view is much like the one before, and the widest window still holds that one.
        deflate = ServerPerMessageDeflateFactory(server_max_window_bits=15, client_max_window_bits=12)
        return await serve(
            self._attend,
            sock=bound,
            ssl=context,
            origins=[None],  # no web page may connect
            extensions=[deflate],
            server_header=None,
            max_size=limits.GUEST_MESSAGE_BYTES,
            **websocket_options(),
        )

    async def _attend(self, websocket: ServerConnection) -> None:
        wire, reception = Wire(websocket), self._reception
        post: Callable[[Callable[[], object]], object] = self._loop.call_soon_threadsafe
        post(partial(reception.arrived, wire, websocket.remote_address[0]))
        try:
            await wire.carry(self._loop, partial(reception.heard, wire), ahead=1)
        finally:
            post(partial(reception.left, wire))


class _CountingSocket(socket.socket):
    """Turns surplus connections away before TLS, so that they cannot use up the files that saving needs."""

    def __init__(self, bound: socket.socket) -> None:
        super().__init__(bound.family, bound.type, socket.IPPROTO_TCP, bound.detach())
        self._accepted: WeakKeyDictionary[socket.socket, str] = WeakKeyDictionary()
        self._arrivals: dict[str, Allowance] = {}

    def accept(self) -> tuple[socket.socket, Any]:
        accepted, peer = super().accept()
        others = [address for other, address in self._accepted.items() if other.fileno() != -1]
        crowded = len(others) >= limits.SOCKETS or others.count(peer[0]) >= limits.SOCKETS_AN_ADDRESS
        if crowded or not self._allowance(peer[0]).take():
            accepted.close()
            raise ConnectionAbortedError  # asyncio then waits for the next
        self._accepted[accepted] = peer[0]
        return accepted, peer

    def _allowance(self, address: str) -> Allowance:
        if len(self._arrivals) > _REMEMBERED_ADDRESSES:
            self._arrivals = {other: left for other, left in self._arrivals.items() if not left.full}
        fresh = Allowance(limits.ARRIVALS_A_SECOND, limits.ARRIVALS_AT_ONCE, time.monotonic)
        return self._arrivals.setdefault(address, fresh)


def _bind(address: str, ports: Sequence[int]) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    bind = partial(socket.create_server, family=family, dualstack_ipv6=address == "::")
    *preferred, last = ports
    for port in preferred:
        with suppress(OSError, ValueError, TypeError):
            return bind((address, port))
    try:
        return bind((address, last))
    except (OSError, ValueError, TypeError) as error:
        causes = {
            errno.EADDRINUSE: "another program is using that port",
            errno.EADDRNOTAVAIL: "this machine has no such address",
            errno.EACCES: "this user may not use that port",
        }
        cause = causes.get(getattr(error, "errno", 0), str(error))
        raise BadInput(f"Cannot listen on {address}{f', port {last}' if last else ''}: {cause}.") from error
