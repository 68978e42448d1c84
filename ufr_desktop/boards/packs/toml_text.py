"""Parsing the TOML that users write, within limits, and the comments inside its long quoted lists."""

import re
import tomllib
from itertools import accumulate
from typing import Any

from ufr_desktop.boards.packs import limits

STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?|'''
    r"""'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[^.=,\n\[\]{{}}]*+){{{limits.NESTING}}}")
_LONG_WORD = re.compile(rf"\b\w{{{limits.TOML_WORD + 1}}}")


class BadToml(ValueError):
    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(cause)
        self.line = line  # 0 when it is about the whole file


def parse_toml(text: str, long_lines: bool = False) -> dict[str, Any]:
    """The limits come first, as the parser takes minutes over a deep enough key."""
    if len("".join(text.split("'''")[::2]) if long_lines else text) > limits.TOML_BYTES:
        raise BadToml(f"the file is over the limit of {limits.TOML_BYTES:,} bytes")
    bare = STRING_OR_COMMENT.sub("", text)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[\[\]{}]", bare))
    if max(depths, default=0) > limits.NESTING or _DEEP_KEY.search(bare):
        raise BadToml(f"brackets or dotted keys are nested over the limit of {limits.NESTING} deep")
    if _LONG_WORD.search(bare):
        raise BadToml(f"a number or key is over the limit of {limits.TOML_WORD} characters")
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise _in_plain_words(text, str(error)) from None


def _in_plain_words(text: str, error: str) -> BadToml:
    lines = text.rstrip().split("\n")
    found = re.search(r"at line (\d+)", error)
    line = min(int(found[1]), len(lines)) if found else len(lines)
    cause = re.sub(r"\(at line \d+, (column \d+)\)", r"at \1", error)
    if "Cannot overwrite" in error or "twice" in error:
        cause = "this name is already in use above"
    elif lines[line - 1].startswith("```"):
        cause = "delete the lines of ``` that were copied with the text"
    elif re.search("[“”‘’„]", lines[line - 1]):
        cause = 'use straight quotes, as in "Kola"'
    elif re.match(r"""\s*[^"'=#\[]*(\w +\w|[^\0-~])[^"'=]*=""", lines[line - 1][:200]):
        cause = "put a name that has spaces or accents in quotes"
    return BadToml(f"not valid TOML: {cause}", line)


def without_comments(text: str) -> str:
    """TOML leaves a comment inside quotes as text, but in a list of places it can only be a comment."""
    return re.sub("#.*", "", text)
