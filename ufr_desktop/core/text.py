"""Comparing and listing names."""

import unicodedata
from collections.abc import Iterable

_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})


def folded(name: str) -> str:
    """A name without case, accents, spaces or punctuation: `Łódź` and `lodz` fold alike."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_UNDECOMPOSED)
    return "".join(filter(str.isalnum, letters))


def listed(names: Iterable[str], last: str = "and") -> str:
    """`A, B and C`."""
    *most, final = list(names) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, noun: str) -> str:
    """`1 step`, `2 steps`."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
