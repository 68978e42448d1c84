"""Values as they are stored: four bytes of length, then JSON or a picture compressed with zlib."""

import zlib
from itertools import accumulate
from typing import Any, TypeVar, overload

import msgspec

from ufr_desktop.storage import limits
from ufr_desktop.storage.errors import CorruptData

T = TypeVar("T")

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_DEPTH_CHANGE = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}


def compress(data: bytes) -> bytes:
    _check_size(len(data))
    return len(data).to_bytes(4, "big") + zlib.compress(data)


def expanded_size(blob: bytes) -> int:
    return int.from_bytes(blob[:4], "big")


def expand(blob: bytes) -> bytes:
    """The data, which is never let grow past the length that the blob declares."""
    size = expanded_size(blob)
    _check_size(size)
    try:
        data = zlib.decompressobj().decompress(blob[4:], size + 1)
    except zlib.error as error:
        raise CorruptData("a value is not compressed as it should be") from error
    if len(data) != size:
        raise CorruptData("a value is not as long as it says")
    return data


def pack(value: object) -> bytes:
    """Refuses what `unpack` would refuse, so that nothing is written that cannot be read."""
    data = msgspec.json.encode(value)
    _check_nesting(data)
    return compress(data)


@overload
def unpack(blob: bytes) -> Any: ...
@overload
def unpack(blob: bytes, kind: type[T]) -> T: ...
def unpack(blob: bytes, kind: type = object) -> object:
    """With no `kind`, plain JSON values."""
    return decode(expand(blob), kind)


@overload
def decode(data: bytes) -> Any: ...
@overload
def decode(data: bytes, kind: type[T]) -> T: ...
def decode(data: bytes, kind: type = object) -> object:
    _check_nesting(data)
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise CorruptData(str(error)[:300]) from error


def _check_size(size: int) -> None:
    if size > limits.VALUE_BYTES:
        raise CorruptData(f"a value is larger than {limits.VALUE_BYTES // limits.MB} MB")


def _check_nesting(data: bytes) -> None:
    if data.count(b"[") + data.count(b"{") <= limits.NESTING:
        return
    marks = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NOT_STRUCTURE)
    brackets = b"".join(marks.split(b'"')[::2])  # those outside strings
    if max(accumulate(map(_DEPTH_CHANGE.__getitem__, brackets)), default=0) > limits.NESTING:
        raise CorruptData(f"a value is nested more than {limits.NESTING} deep")
