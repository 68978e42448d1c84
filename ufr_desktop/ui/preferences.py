"""The table's options and the remembered layout, kept in an INI file in the user's folder."""

import json
from contextlib import suppress
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QByteArray, QObject, QSettings, Signal

from ufr_desktop.core.files import OWN_FILE, CannotWrite, replacing
from ufr_desktop.core.folders import user_folder

T = TypeVar("T")

FORMAT = 1
PACES = {"Slow": 1200, "Normal": 500, "Fast": 100, "Instant": 0}  # milliseconds between shown moves


class _Option(Generic[T]):
    def __init__(self, default: T) -> None:
        self._default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, preferences: "Preferences", owner: type) -> T:
        return preferences.get(f"options/{self._name}", self._default)

    def __set__(self, preferences: "Preferences", value: T) -> None:
        if value != getattr(preferences, self._name):
            preferences.put(f"options/{self._name}", value)
            preferences.changed.emit(self._name)


class Preferences(QObject):
    """Every value is JSON. One that is missing or of the wrong kind reads as its default."""

    changed = Signal(str)

    animation = _Option(True)  # off is the menu's Reduced Motion
    volume = _Option(75)  # percent
    follow_realm = _Option(True)
    hints = _Option(True)
    hand_over = _Option(True)  # on a shared machine, each person takes their seat before they play
    open_cash = _Option(False)  # what the next new game offers; in a game it is a rule of the table
    advisor = _Option(True)  # the coach, by the name that settings hold
    clock = _Option(False)
    speed = _Option("Normal")
    scale = _Option(0)  # percent, on top of the desktop's own scaling; 0 picks it by the screens

    def __init__(self, stored: bool = True) -> None:
        """Preferences that are not `stored` start from the defaults and touch no file."""
        super().__init__()
        self._path = user_folder("settings.ini") if stored else None
        self._texts: dict[str, str] = {}
        self._unwritten: dict[str, str] = {}
        if self._path:
            file = QSettings(str(self._path), QSettings.Format.IniFormat)
            self._texts = {key: str(file.value(key)) for key in file.allKeys()}

    @property
    def pace(self) -> int:
        return PACES.get(self.speed, PACES["Normal"])

    def get(self, key: str, default: T) -> T:
        try:
            value: T = json.loads(self._texts[key])
        except (KeyError, ValueError, RecursionError):
            return default
        return value if default is None or type(value) is type(default) else default

    def put(self, key: str, value: Any) -> None:
        # A later release's keys and version number are left as they are.
        version = max(FORMAT, self.get("settings/format", 0))
        for name, text in ((key, json.dumps(value)), ("settings/format", str(version))):
            if self._texts.get(name) != text:
                self._texts[name] = self._unwritten[name] = text
        self.sync()

    def layout(self, key: str) -> QByteArray:
        """A window's or splitter's state, as Qt saved it."""
        return QByteArray.fromBase64(self.get(f"layout/{key}", "").encode("ascii", "ignore"))

    def put_layout(self, key: str, state: QByteArray) -> None:
        self.put(f"layout/{key}", bytes(state.toBase64().data()).decode("ascii"))

    def sync(self) -> None:
        """Write what has changed here, and keep what another window has written. A failure loses no game."""
        if self._path is None or not self._unwritten:
            return
        with suppress(OSError, CannotWrite):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(self._path, OWN_FILE) as unfinished:
                with suppress(FileNotFoundError):
                    unfinished.write_bytes(self._path.read_bytes())
                file = QSettings(str(unfinished), QSettings.Format.IniFormat)
                for name, text in self._unwritten.items():
                    file.setValue(name, text)
                file.sync()
                if file.status() == QSettings.Status.AccessError:
                    raise OSError("the settings could not be written")
            self._unwritten.clear()
