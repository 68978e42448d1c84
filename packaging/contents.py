"""Which of the files that PyInstaller finds go into the application, and which are left out."""

import re
import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path, PurePath

ROOT = Path(__file__).resolve().parent.parent
NAME = "ultimate-fantasy-rails"
TITLE = "Ultimate Fantasy Rails"
DATA = ("assets", "docs", "maps")

Entry = tuple[str, str, str]  # PyInstaller's: the place in the application, the source, the kind

# Optional imports of our dependencies, which a developer's environment may happen to hold.
UNUSED_MODULES = [
    *("IPython", "PIL", "lxml", "matplotlib", "pandas", "yaml", "apprise"),
    *("_pytest", "hypothesis", "mypy", "pygments", "pytest", "rich", "setuptools", "pkg_resources"),
    *("_uuid", "curses", "pydoc_data", "readline", "tkinter"),
    *("scipy.linalg", "scipy.sparse.linalg", "scipy.spatial", "scipy.special", "scipy.stats"),
    *("PySide6.QtDBus", "PySide6.QtNetwork"),
]
_QT_LIBRARIES = {"Core", "DBus", "Gui", "Svg", "WaylandClient", "Widgets", "XcbQpa"}
_QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(cocoa|offscreen|wayland|windows|xcb)\."
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|platformthemes/libqxdgdesktopportal"
    r"|wayland-shell-integration/libxdg-shell|wayland-decoration-client/"
    r"|iconengines/|styles/|imageformats/(lib)?q(jpeg|svg)\."
)
# Small helpers that Qt needs and many desktops lack. Graphics drivers, fonts and the C++ runtime must be
# the desktop's own: an older copy of one breaks the newer libraries around it.
_CARRIED = re.compile(r"libxcb-(cursor|icccm|image|keysyms|render-util|util)\.so")
_IF_HELPER = "import sys\nif sys.argv[1:] and sys.argv[1].startswith('-'):\n"  # as in __main__.py
_SYSTEM_FOLDER = re.compile(r"(/usr)?/lib(64)?(/[^/]+-linux-gnu\w*)?")


def own_modules() -> list[str]:
    """All of them, since commands, tables and computer players are imported by name."""
    files = (path.relative_to(ROOT) for path in sorted((ROOT / "ufr_desktop").rglob("*.py")))
    return [".".join(file.with_suffix("").parts) for file in files if not file.stem.startswith("__")]


def used_by_qt(place: str) -> bool:
    """False for the plugins, libraries and translations of Qt that a widgets program never loads."""
    place = place.replace("\\", "/")
    if "PySide6/" in place and "/plugins/" in place:
        return bool(_QT_PLUGINS.match(place.partition("/plugins/")[2]))
    if "PySide6/" in place and ("/translations/" in place or place.endswith("opengl32sw.dll")):
        return False
    library = re.search(r"(?:^|/)(?:libQt6|Qt6|Qt)([A-Z]\w+)(?:\.so|\.dll|\.framework|$)", place)
    return library is None or library[1] in _QT_LIBRARIES


def from_system(source: str) -> bool:
    return sys.platform == "linux" and bool(_SYSTEM_FOLDER.fullmatch(str(PurePath(source).parent)))


def trimmed(entries: Iterable[Entry]) -> list[Entry]:
    entries = [entry for entry in entries if used_by_qt(entry[0])]
    needed = _needed_by_python(entries)
    return [
        (place, source, kind)
        for place, source, kind in entries
        if not from_system(source) or place in needed or _CARRIED.match(place)
    ]


def quickened(scripts: Iterable[Entry], work: Path) -> list[Entry]:
    """PyInstaller's start-up hooks. On Linux, where that has been tried, two slow ones are spared."""
    kept = []
    for name, source, kind in scripts:
        if sys.platform == "linux" and name == "pyi_rth_multiprocessing":  # only helper processes need it
            hook = textwrap.indent(Path(source).read_text(encoding="utf-8"), "    ")
            guarded = work / f"{name}_for_helpers.py"
            guarded.write_text(_IF_HELPER + hook, encoding="utf-8")
            kept.append((guarded.stem, str(guarded), kind))
        elif sys.platform != "linux" or name != "pyi_rth_pyside6":  # it would load Qt for every command
            kept.append((name, source, kind))
    return kept


def _needed_by_python(entries: list[Entry]) -> set[str]:
    """The interpreter's own files on Linux, and the libraries that they load."""
    needed = set()
    for place, source, _ in entries:
        if sys.platform == "linux" and ("lib-dynload" in place or place.startswith("libpython")):
            from PyInstaller.depend.bindepend import get_imports

            needed |= {place, *(name for name, _ in get_imports(source))}
    return needed
