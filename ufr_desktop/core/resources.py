"""Where the bundled `maps`, `assets` and `docs` folders are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(*parts: str) -> Path:
    """A wheel or executable holds the folders inside the package; a checkout, at its root."""
    inside = _PACKAGE / "data"
    return (inside if inside.is_dir() else _PACKAGE.parent).joinpath(*parts)
