"""Parsing the TOML that users write, within limits, and the comments inside its long quoted lists."""

import re
import tomllib
from itertools import accumulate
from typing import Any

from ufr_desktop.boards import limits

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?|'''
    r"""'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[^.=,\n\[\]{{}}]*+){{{limits.NESTING}}}")
_LONG_WORD = re.compile(rf"\b\w{{{limits.TOML_WORD + 1}}}")


class OverLimit(ValueError):
    pass


def parse_toml(text: str, long_lines: bool = False) -> dict[str, Any]:
    """Raises `ValueError`. The limits come first, as the parser takes minutes over a deep enough key."""
    if len("".join(text.split("'''")[::2]) if long_lines else text) > limits.TOML_BYTES:
        raise OverLimit(f"the file is over the limit of {limits.TOML_BYTES:,} bytes")
    bare = _STRING_OR_COMMENT.sub("", text)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[\[\]{}]", bare))
    if max(depths, default=0) > limits.NESTING or _DEEP_KEY.search(bare):
        raise OverLimit(f"brackets or dotted keys are nested over the limit of {limits.NESTING} deep")
    if _LONG_WORD.search(bare):
        raise OverLimit(f"a number or key is over the limit of {limits.TOML_WORD} characters")
    return tomllib.loads(text)


def without_comments(text: str) -> str:
    """TOML leaves a comment inside quotes as text, but in a list of places it can only be a comment."""
    return re.sub("#.*", "", text)
