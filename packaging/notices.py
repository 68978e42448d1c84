"""Gathers the licence of everything that the application really contains."""

import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from contents import NAME, ROOT, TITLE, Entry, from_system

_KEPT = ROOT / "packaging" / "licences"
_QT = {"pyside6_essentials", "pyside6", "shiboken6"}  # their wheels hold no licence text
_WORDS = ("licen", "copying", "notice")


def write(folder: Path, entries: Iterable[Entry]) -> None:
    """One file for each part, and a README.txt that lists them."""
    entries = list(entries)
    texts = {
        TITLE: _read(ROOT / "LICENSE"),
        "Fonts, icons and coastlines": _joined(
            ROOT / "assets" / name for name in ("CREDITS.md", "fonts/OFL.txt", "icons/actions/LICENSE.txt")
        ),
        f"Qt and PySide {metadata.version('shiboken6')}": _joined(
            _KEPT / name for name in ("Qt.txt", "LGPL-3.0.txt", "GPL-3.0.txt")
        ),
        "Other code within Qt": _read(_KEPT / "Qt-third-party.txt"),
        f"Python {sys.version.split()[0]}": _python(),
    }
    if any("libicu" in place for place, _, _ in entries):
        texts["ICU"] = _read(_KEPT / "ICU.txt")
    for package in _packages(entries):
        texts[f"{package.name} {package.version}"] = licence_of(package)
    for place, source, _ in entries:
        if from_system(source):
            texts[place] = _system_licence(Path(source))
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for part, text in texts.items():
        (folder / f"{part}.txt").write_text(text, encoding="utf-8")
    listing = "".join(f"  {part}\n" for part in texts)
    (folder / "README.txt").write_text(
        f"This program contains these parts. Each one's licence is in the file of its name.\n\n{listing}",
        encoding="utf-8",
    )


def licence_of(package: metadata.Distribution) -> str:
    files = [
        Path(str(file.locate()))
        for file in package.files or []
        if file.parts[0].endswith(".dist-info") and any(word in str(file).lower() for word in _WORDS)
    ]
    if not files:
        raise SystemExit(f"{package.name} has no licence file, so it cannot be passed on.")
    return _joined(files)


def _packages(entries: list[Entry]) -> list[metadata.Distribution]:
    tops = {place.replace("\\", "/").partition("/")[0].partition(".")[0] for place, _, _ in entries}
    owners = metadata.packages_distributions()
    names = {name for top in tops for name in owners.get(top, [])}
    return [
        metadata.distribution(name)
        for name in sorted(names)
        if name != NAME and name.lower().replace("-", "_") not in _QT
    ]


def _python() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for file in sorted(Path(folder).glob("LICENSE*.txt")):
            return _read(file)
    raise SystemExit("This Python has no LICENSE.txt, so it cannot be passed on.")


def _system_licence(library: Path) -> str:
    """The notice of the Debian or RPM package that a library came from."""
    files: list[Path] = []
    if shutil.which("dpkg-query"):
        owners = _output("dpkg-query", "--search", f"*/{library.parent.name}/{library.name}")
        files = [Path("/usr/share/doc", line.partition(":")[0], "copyright") for line in owners[:1]]
    elif shutil.which("rpm"):
        files = [Path(line) for line in _output("rpm", "--query", "--licensefiles", "--file", str(library))]
    if files := [file for file in files if file.is_file()]:
        return _joined(files)
    print(f"No licence was found for {library}. Add it before passing this build on.", file=sys.stderr)
    return f"{library.name} is from the system that this was built on, which holds no licence text for it.\n"


def _output(*command: str) -> list[str]:
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stdout.splitlines()


def _joined(files: Iterable[Path]) -> str:
    return "\n\n".join(f"===== {file.name} =====\n\n{_read(file)}" for file in files)


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")
