"""Makes licences/Qt-third-party.txt anew from Qt's sources. Run it when Qt's minor version is raised."""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from contents import ROOT

_SHIPPED = {"qtcore", "qtdbus", "qtgui", "qtsvg", "qtwidgets", "qtwaylandcompositor", "qtforpython"}
Attribution = dict[str, Any]  # an entry of a qt_attribution.json


def attributions(source: Path) -> Iterator[tuple[Path, Attribution]]:
    """Those of the libraries that the application contains, each with its folder."""
    for file in sorted(source.rglob("qt_attribution.json")):
        found = json.loads(_read(file), strict=False)
        for entry in found if isinstance(found, list) else [found]:
            if entry["QDocModule"].lower() in _SHIPPED and "libs" in entry.get("QtParts", ["libs"]):
                yield file.parent, entry


def notice(source: Path, folder: Path, entry: Attribution) -> str:
    """A part with no licence file of its own is under the standard texts that its `LicenseId` names."""
    files = [folder / name for name in _listed(entry, "LicenseFile") + _listed(entry, "LicenseFiles")]
    standard = re.split(" AND | OR | WITH ", entry.get("LicenseId", ""))
    files = files or [source / "LICENSES" / f"{name}.txt" for name in standard]
    files = [folder / name for name in _listed(entry, "CopyrightFile")] + files
    heading = [f"----- {entry['Name']} -----", *_listed(entry, "Copyright"), f"Licence: {entry['License']}"]
    return "\n\n".join(["\n".join(heading), *map(_read, files)])


def _listed(entry: Attribution, key: str) -> list[str]:
    value = entry.get(key, [])
    return [value] if isinstance(value, str) else list(value)


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8").strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", type=Path, help="qtbase, qtsvg and pyside-setup, unpacked")
    sources: list[Path] = parser.parse_args().sources
    heading = "Other people's code within Qt and Qt for Python, on any system, as recorded in:"
    parts = ["\n  ".join([heading, *(source.name for source in sources)])]
    parts += [notice(source, *found) for source in sources for found in attributions(source)]
    target = ROOT / "packaging" / "licences" / "Qt-third-party.txt"
    target.write_text("\n\n\n".join(parts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
