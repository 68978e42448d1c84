"""Finds out, before Qt can abort, whether it has a display and the system libraries it needs."""

import ctypes
import importlib
import os
import sys

from ufr_desktop.core.errors import BadInput

# Each library, with its package on Debian or Ubuntu and on Fedora.
_ANY_PLATFORM = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl"),
    "libGL.so.1": ("libgl1", "libglvnd-glx"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
}
_X11 = {
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}
_HEADLESS = "Commands such as `ufr simulate` and `ufr picture` need none; see `ufr --help`."


def require_qt() -> None:
    """Raise `BadInput` unless Qt's widgets can be imported."""
    try:
        importlib.import_module("PySide6.QtWidgets")
    except ImportError as error:
        _require(_ANY_PLATFORM | _X11)
        raise BadInput(f"Qt cannot be loaded ({error}). Install the program again.") from error


def require_display() -> None:
    """Raise `BadInput` unless a window can be opened."""
    require_qt()
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if not sys.platform.startswith("linux") or platform not in ("", "xcb"):
        return
    if os.environ.get("WAYLAND_DISPLAY") and not platform:
        return
    display = os.environ.get("DISPLAY")
    if not display:
        raise BadInput(f"there is no display to open a window on. Start it from a desktop. {_HEADLESS}")
    _require(_X11)


def no_platform() -> str:
    """What to say when Qt has tried every way of opening a window."""
    if missing := _missing(_X11):
        return missing
    names = [
        f"{key}={os.environ[key]}"
        for key in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
        if key in os.environ
    ]
    return f"the display cannot be opened ({', '.join(names)}). Start it from a desktop. {_HEADLESS}"


def _require(libraries: dict[str, tuple[str, str]]) -> None:
    if missing := _missing(libraries):
        raise BadInput(missing)


def _missing(libraries: dict[str, tuple[str, str]]) -> str:
    if not sys.platform.startswith("linux"):
        return ""
    absent = [packages for library, packages in libraries.items() if not _loads(library)]
    if not absent:
        return ""
    debian, fedora = (" ".join(sorted(set(names))) for names in zip(*absent, strict=True))
    return (
        "some system libraries that Qt needs are missing. Install them with\n"
        f"  sudo apt install {debian}    (Debian, Ubuntu)\n"
        f"  sudo dnf install {fedora}    (Fedora)"
    )


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
