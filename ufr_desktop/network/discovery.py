"""Tables in the same room, by multicast DNS. An announcement says where a table is, and nothing more."""

import asyncio
import ipaddress
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec import Struct
from zeroconf import Error, InterfaceChoice, IPVersion, ServiceStateChange, Zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from ufr_desktop.network import limits
from ufr_desktop.network.addresses import EVERYWHERE, is_loopback, window_address
from ufr_desktop.network.invitation import TableAddress
from ufr_desktop.network.joining.peek import ask_after
from ufr_desktop.network.lobby import LinkState, Lobby
from ufr_desktop.network.messages import Peeked
from ufr_desktop.network.sockets import in_background
from ufr_desktop.session.loop import Loop

SERVICE = "_ufr._tcp.local."

_MOST_TABLES = 20
_ASK_EVERY = 3.0  # seconds


class NearbyTable(Struct, frozen=True):
    address: TableAddress
    lobby: Lobby | None
    problem: str = ""  # why there is no lobby


def _zeroconf(listen: str) -> AsyncZeroconf:
    interfaces = InterfaceChoice.All if listen in (EVERYWHERE, "::") else [listen]
    return AsyncZeroconf(interfaces=interfaces, ip_version=IPVersion.V4Only)


class Announcement:
    """Where multicast does not work, invitations still do, so a failure here is none."""

    def __init__(self, address: TableAddress, listen: str) -> None:
        self._work = None if is_loopback(listen) else in_background(self._announce(address, listen))

    def close(self) -> None:
        if self._work:
            self._work.cancel()

    async def _announce(self, address: TableAddress, listen: str) -> None:
        with suppress(OSError, Error, ValueError, RuntimeError):
            info = AsyncServiceInfo(
                SERVICE,
                f"{address.table}.{SERVICE}",
                port=address.port,
                properties={"fingerprint": address.fingerprint},
                server=f"ufr-{address.table}.local.",
                parsed_addresses=list(address.hosts),
            )
            async with _zeroconf(listen) as zeroconf:
                await zeroconf.async_register_service(info, cooperating_responders=True)
                await asyncio.Event().wait()


class NearbyTables:
    """Each is asked for its lobby every few seconds. `changed` is called from the loop."""

    def __init__(self, loop: Loop, changed: Callable[[], object]) -> None:
        self._loop, self._changed = loop, changed
        self._announced: dict[str, TableAddress] = {}
        self._answers: dict[str, NearbyTable] = {}
        listen = window_address()
        self._work = None if is_loopback(listen) else in_background(_browse(listen, self._post))

    @property
    def tables(self) -> list[NearbyTable]:
        return list(self._answers.values())

    def close(self) -> None:
        work, self._work = self._work, None
        self._announced.clear()
        if work:
            work.cancel()

    def _post(self, name: str, address: TableAddress | None) -> None:
        self._loop.call_soon_threadsafe(partial(self._seen, name, address))

    def _seen(self, name: str, address: TableAddress | None) -> None:
        if self._work is None or self._announced.get(name) == address:
            return
        if address is None:
            del self._announced[name]
            if self._answers.pop(name, None):
                self._changed()
        elif name in self._announced or len(self._announced) < _MOST_TABLES:
            self._announced[name] = address
            self._ask(name, address)

    def _ask(self, name: str, address: TableAddress) -> None:
        if self._announced.get(name) is address:
            ask_after(self._loop, address, (), partial(self._answered, name, address))

    def _answered(self, name: str, address: TableAddress, answer: Peeked | LinkState) -> None:
        if self._announced.get(name) is not address:
            return
        self._loop.call_later(_ASK_EVERY, partial(self._ask, name, address))
        if isinstance(answer, Peeked):
            table = NearbyTable(address, answer.lobby)
        else:
            table = NearbyTable(address, None, answer.text)
        if table != self._answers.get(name):
            self._answers[name] = table
            self._changed()


async def _browse(listen: str, seen: Callable[[str, TableAddress | None], None]) -> None:
    changes: asyncio.Queue[tuple[str, ServiceStateChange]] = asyncio.Queue(10 * _MOST_TABLES)

    def note(zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange) -> None:
        with suppress(asyncio.QueueFull):
            changes.put_nowait((name, state_change))

    with suppress(OSError, Error, ValueError, RuntimeError):
        async with _zeroconf(listen) as both, AsyncServiceBrowser(both.zeroconf, SERVICE, handlers=[note]):
            while True:
                name, change = await changes.get()
                if change is ServiceStateChange.Removed:
                    seen(name, None)
                elif re.fullmatch(r"[0-9a-f]{16}", name.removesuffix(f".{SERVICE}")):
                    info = AsyncServiceInfo(SERVICE, name)
                    if await info.async_request(both.zeroconf, 2000):
                        seen(name, _address_in(info))


def _address_in(info: AsyncServiceInfo) -> TableAddress | None:
    fingerprint = (info.properties.get(b"fingerprint") or b"").decode("ascii", "replace")
    hosts = [host for host in info.parsed_addresses() if not ipaddress.ip_address(host).is_loopback]
    if not (hosts and info.port and re.fullmatch(r"[0-9a-f]{64}", fingerprint)):
        return None
    return TableAddress(tuple(sorted(hosts)[: limits.ADDRESSES]), info.port, fingerprint, info.name[:16])
