"""An invitation: `ufr://ADDRESS:PORT/OTHER ADDRESSES#CODE`. The code is the secret part."""

import base64
import ipaddress
import re
import zlib
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ufr_desktop.core.errors import BadInput
from ufr_desktop.network import limits

SCHEME = "ufr"
TABLE_BYTES, FINGERPRINT_BYTES, TOKEN_BYTES = 8, 32, 16

_CODE_LETTERS = 96
_LINK = re.compile(
    rf"(\[[0-9a-f:.]+\]|[\w.-]+):(\d{{1,5}})([\w.:/-]*)(?:#|%23)([a-z2-7]{{0,{_CODE_LETTERS}}})",
    re.ASCII,
)
_HOST_NAME = re.compile(r"(?=.{1,253}\Z)[\w-]{1,63}(\.[\w-]{1,63})*\.?", re.ASCII)
_LONGEST_PASTE = 20_000
_WRAPPING = re.compile(r"\n[> ]+|[\s\u00ad\u200b]")  # what mail and chat programs put into a long line


class TableAddress(Struct, frozen=True):
    """Where a table is, and how its host is recognised. It holds no secret."""

    hosts: tuple[str, ...]  # any may lead there
    port: int
    fingerprint: str  # SHA-256 of the host's certificate, in hex
    table: str  # in hex

    def is_same_table(self, other: "TableAddress") -> bool:
        return (self.fingerprint, self.table) == (other.fingerprint, other.table)


class Invitation(Struct, frozen=True):
    address: TableAddress
    token: str  # in hex; for one seat, or for watching

    def __repr__(self) -> str:
        """Without the token, which no log may hold."""
        return f"Invitation({self.address!r})"

    @property
    def link(self) -> str:
        address = self.address
        body = bytes.fromhex(address.table + address.fingerprint + self.token)
        code = base64.b32encode(body + _check(body)).decode("ascii").lower()
        first, *others = address.hosts
        return f"{SCHEME}://{with_port(first, address.port)}/{'/'.join(others)}#{code}"

    @classmethod
    def parse(cls, pasted: str) -> Self:
        return cls.parse_all(pasted)[0]

    @classmethod
    def parse_all(cls, pasted: str) -> list[Self]:
        """Those in the text, however a mail program has wrapped them. Raises `BadInput`."""
        links = _WRAPPING.sub("", pasted[:_LONGEST_PASTE]).lower().split(f"{SCHEME}://")[1:]
        if not links:
            raise BadInput(f"That is not an invitation. One begins with {SCHEME}://.")
        return list(dict.fromkeys(map(cls._read, links)))

    @classmethod
    def _read(cls, link: str) -> Self:
        found = _LINK.match(link)
        if not found or len(found[4]) < _CODE_LETTERS:
            raise BadInput("That invitation is cut short or mistyped. Copy the whole of it again.")
        code = base64.b32decode(found[4].upper())
        body = code[:-4]
        hosts = (found[1].strip("[]"), *filter(None, found[3].split("/")))[: limits.ADDRESSES]
        if code[-4:] != _check(body) or not all(map(is_host, hosts)) or not 0 < int(found[2]) < 2**16:
            raise BadInput("That invitation is mistyped. Copy the whole of it again.")
        table, fingerprint, token = body[:TABLE_BYTES], body[TABLE_BYTES:-TOKEN_BYTES], body[-TOKEN_BYTES:]
        return cls(TableAddress(hosts, int(found[2]), fingerprint.hex(), table.hex()), token.hex())

    def moved_to(self, address: TableAddress) -> Self:
        """The same table has been seen there, as after the host's laptop got a new address."""
        return replace(self, address=address) if self.address.is_same_table(address) else self


def is_host(text: str) -> bool:
    """An IP address or a machine's name."""
    try:
        ipaddress.ip_address(text)
    except ValueError:
        return bool(_HOST_NAME.fullmatch(text))
    return "%" not in text


def with_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _check(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(4, "big")
