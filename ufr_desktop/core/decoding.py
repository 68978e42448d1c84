"""Turning the bytes of any file that users write into text."""

from ufr_desktop.core.errors import BadInput

_ALLOWED = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 with its mark, or Windows-1252. The caller adds the file's name to the error."""
    from charset_normalizer import from_bytes  # here, as the start screen reads no such file

    # With no sample to judge, the first encoding that fits wins. A map's symbols or "£20" look like noise.
    match = from_bytes(data, steps=1, chunk_size=0, cp_isolation=_ALLOWED, preemptive_behaviour=False).best()
    if match is None or "\0" in str(match):
        raise BadInput("this is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return str(match)
