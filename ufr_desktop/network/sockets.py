"""One thread does all the waiting on sockets. What arrives is handed to the caller's own loop."""

import asyncio
import logging
import threading
from collections import deque
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from functools import cache, partial
from typing import Any, TypeVar

from websockets.asyncio.connection import Connection as WebSocket
from websockets.exceptions import ConnectionClosed

from ufr_desktop.network import limits
from ufr_desktop.session.loop import Loop

T = TypeVar("T")

_SILENT = logging.Logger("websockets", logging.CRITICAL + 1)  # it would log messages, and so tokens
_CLOSING_SECONDS = 3.0


def websocket_options() -> dict[str, Any]:
    return {
        "open_timeout": limits.GREETING_SECONDS,
        "ping_interval": limits.PING_SECONDS,
        "ping_timeout": 2 * limits.PING_SECONDS,
        "close_timeout": _CLOSING_SECONDS,
        "max_queue": 4,
        "logger": _SILENT,
    }


@cache
def socket_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.SelectorEventLoop()
    threading.Thread(target=loop.run_forever, name="ufr-sockets", daemon=True).start()
    return loop


def in_background(work: Coroutine[Any, Any, T]) -> Future[T]:
    return asyncio.run_coroutine_threadsafe(work, socket_loop())


class Wire:
    """An open connection. `send` and `close` may be called from any thread, and never wait."""

    def __init__(self, websocket: WebSocket) -> None:
        self._websocket = websocket
        self._waiting: deque[bytes] = deque()
        self._backlog = 0
        self._wake = asyncio.Event()
        self._closing: str | None = None

    def send(self, data: bytes) -> None:
        socket_loop().call_soon_threadsafe(self._queue, data)

    def close(self, reason: str = "") -> None:
        """What is waiting goes first, if it can within a few seconds."""
        socket_loop().call_soon_threadsafe(self._close, reason)

    async def carry(self, loop: Loop, hear: Callable[[bytes], object], ahead: int) -> str:
        """Until it closes; gives the other end's reason. At most `ahead` messages wait for the loop."""
        room, writing = asyncio.Semaphore(ahead), asyncio.create_task(self._write())

        def deliver(data: bytes) -> None:
            try:
                hear(data)
            finally:
                socket_loop().call_soon_threadsafe(room.release)

        try:
            while True:
                data = await self._websocket.recv(decode=False)
                if self._closing is None:
                    await room.acquire()
                    loop.call_soon_threadsafe(partial(deliver, data))
        except ConnectionClosed as closed:
            return closed.rcvd.reason if closed.rcvd else ""
        finally:
            writing.cancel()
            self._closing = ""
            self._websocket.transport.abort()

    def _queue(self, data: bytes) -> None:
        if self._backlog > limits.BACKLOG_BYTES:
            self._waiting.clear()
            self._close("too slow")
        if self._closing is None:
            self._waiting.append(data)
            self._backlog += len(data)
            self._wake.set()

    def _close(self, reason: str) -> None:
        if self._closing is None:
            self._closing = reason
            self._wake.set()
            socket_loop().call_later(_CLOSING_SECONDS, self._websocket.transport.abort)

    async def _write(self) -> None:
        with suppress(ConnectionClosed):
            while self._waiting or self._closing is None:
                if self._waiting:
                    data = self._waiting.popleft()
                    self._backlog -= len(data)
                    await self._websocket.send(data, text=True)
                else:
                    self._wake.clear()
                    await self._wake.wait()
            await self._websocket.close(reason=self._closing)
