"""This machine's own addresses, and who can reach them. Nothing is contacted to find out."""

import ipaddress
import os
import socket

import psutil

from ufr_desktop.network import limits

EVERYWHERE = "0.0.0.0"
LOOPBACK = "127.0.0.1"
USUAL_PORT = 28374

_OTHERWISE = "Friends elsewhere need a VPN to it, or a server (ufr serve) on a machine that all can reach."


def window_address() -> str:
    """Where a window listens and looks for tables: on every network, unless `UFR_LISTEN` names an address."""
    return os.environ.get("UFR_LISTEN") or EVERYWHERE


def own_addresses(listen: str) -> tuple[str, ...]:
    """Those at which a socket that listens there is reached, the likeliest first."""
    if listen not in (EVERYWHERE, "::"):
        return (listen,)
    families = {socket.AF_INET, socket.AF_INET6} if listen == "::" else {socket.AF_INET}
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        ipaddress.ip_address(entry.address.partition("%")[0])
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family in families
    ]
    usable = [ip for ip in found if not ip.is_loopback and not (ip.version == 6 and ip.is_link_local)]
    usable.sort(key=lambda ip: (ip.is_link_local, ip.version, not str(ip).startswith("192.168.")))
    return tuple(dict.fromkeys(map(str, usable)))[: limits.ADDRESSES] or (LOOPBACK,)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def who_can_reach(hosts: tuple[str, ...], port: int) -> str:
    if all(map(is_loopback, hosts)):
        return "Only this computer can reach this table."
    if public := [host for host in hosts if not _is_local(host)]:
        return (
            f"Anyone who can reach {public[0]} can reach this table, if TCP port {port} is let in. "
            "Only those who are invited or admitted get in."
        )
    return f"Only computers on this network can reach this table ({hosts[0]}, port {port}). {_OTHERWISE}"


def _is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return host == "localhost" or host.endswith(".local")
