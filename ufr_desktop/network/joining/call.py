"""One connection to a host, whose certificate is checked before anything is sent."""

import asyncio
import hashlib
import hmac
import ssl
from collections.abc import Callable
from functools import cache, partial

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from ufr_desktop.network import codec, limits
from ufr_desktop.network.invitation import TableAddress, with_port
from ufr_desktop.network.lobby import plain
from ufr_desktop.network.messages import Closing, Goodbye, Hello
from ufr_desktop.network.sockets import Wire, in_background, websocket_options
from ufr_desktop.session.loop import Loop

_MESSAGES_AHEAD = 16
_PATIENCE = 4 * limits.GREETING_SECONDS  # for the first answer, which holds the boards


class Call:
    """`hear` may raise `Closing`. `ended` is called once, with the reason, unless it is hung up first."""

    def __init__(
        self,
        loop: Loop,
        address: TableAddress,
        hello: Hello,
        hear: Callable[[bytes], object],
        ended: Callable[[Goodbye], object],
    ) -> None:
        self._loop, self._hear, self._ended = loop, hear, ended
        self._wire: Wire | None = None
        self._over = self._answered = False
        self._work = in_background(self._run(address, codec.encode(hello)))

    def send(self, message: object) -> None:
        if self._wire:
            self._wire.send(codec.encode(message))

    def hang_up(self) -> None:
        self._over = True
        if self._wire:
            self._wire.close()
        else:
            self._work.cancel()

    async def _run(self, address: TableAddress, hello: bytes) -> None:
        try:
            self._wire = wire = Wire(await _reach(address))
            wire.send(hello)
            self._loop.call_soon_threadsafe(partial(self._loop.call_later, _PATIENCE, self._check_answered))
            reason = await wire.carry(self._loop, self._take, _MESSAGES_AHEAD)
            said = f" ({plain(reason, 120)})" if reason else ""
            goodbye = Goodbye("no answer", f"The connection to the host was lost{said}.")
        except Closing as closing:
            goodbye = closing.goodbye
        self._loop.call_soon_threadsafe(partial(self._end, goodbye))

    def _check_answered(self) -> None:
        if not self._answered:
            self._end(Goodbye("no answer", "The host took the call, and then said nothing."))

    def _take(self, data: bytes) -> None:
        self._answered = True
        try:
            if not self._over:
                self._hear(data)
        except Closing as closing:
            self._end(closing.goodbye)

    def _end(self, goodbye: Goodbye) -> None:
        if not self._over:
            self.hang_up()
            self._ended(Goodbye(goodbye.cause, plain(goodbye.text, 1000)))


class _Direct(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """A stranger's answer must not send the guest to another address."""
        return exc


@cache
def _context() -> ssl.SSLContext:
    """No authority vouches for a host: its fingerprint does."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


async def _reach(address: TableAddress) -> ClientConnection:
    """All its addresses are tried at once, and the first with the right certificate is kept."""
    tries = [asyncio.create_task(_try(host, address)) for host in address.hosts]
    kept, wrong = None, False
    try:
        for attempt in asyncio.as_completed(tries):
            answer = await attempt
            if isinstance(answer, ClientConnection):
                kept = answer
                return kept
            wrong |= answer
    finally:
        for other in tries:
            if (
                not other.cancel()
                and isinstance(spare := other.result(), ClientConnection)
                and spare is not kept
            ):
                spare.transport.abort()
    place = with_port(address.hosts[0], address.port)
    if wrong:
        raise Closing(
            "wrong host",
            f"The computer at {place} is not the host of this table, so it was told nothing. "
            "Ask the host for a new invitation.",
        )
    raise Closing(
        "no answer",
        f"There is no answer from {place}. The table may be closed, or on a network that this computer "
        "cannot reach, or behind a firewall.",
    )


async def _try(host: str, address: TableAddress) -> ClientConnection | bool:
    """The connection, or whether another host answered."""
    try:
        websocket = await _Direct(
            f"wss://{with_port(host, address.port)}/",
            ssl=_context(),
            proxy=None,
            user_agent_header=None,
            max_size=limits.HOST_MESSAGE_BYTES,
            **websocket_options(),
        )
    except (OSError, ValueError, EOFError, WebSocketException):
        return False
    certificate = websocket.transport.get_extra_info("ssl_object")
    shown = certificate.getpeercert(binary_form=True) if certificate else None
    if shown and hmac.compare_digest(hashlib.sha256(shown).hexdigest(), address.fingerprint):
        return websocket
    websocket.transport.abort()
    return bool(shown)
