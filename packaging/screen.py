"""A private X display for trying the built application on Linux."""

import os
import shutil
import struct
import subprocess
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

WIDTH, HEIGHT = 1600, 900  # of each monitor
Pixels = NDArray[np.uint8]  # rows, columns, then blue, green, red and a spare byte


class Screen:
    """Xvfb, with its pixels in a file in `folder`, so that looking at them costs next to nothing."""

    def __init__(self, folder: Path, monitors: int = 1) -> None:
        if absent := [tool for tool in ("Xvfb", "xdotool", "xrandr") if not shutil.which(tool)]:
            raise SystemExit(f"This needs {', '.join(absent)}: run packaging/system-packages.sh.")
        folder.mkdir()
        command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-fbdir", str(folder)]
        command += ["-screen", "0", f"{WIDTH * monitors}x{HEIGHT}x24"]
        log = folder / "Xvfb.log"
        with log.open("wb") as errors:
            self._server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, encoding="ascii")
        assert self._server.stdout is not None
        if not (number := self._server.stdout.readline().strip()):
            raise SystemExit(f"Xvfb did not start: {log.read_text(encoding='utf-8', errors='replace')}")
        self.display = f":{number}"
        for index in range(monitors):
            box = f"{WIDTH}/423x{HEIGHT}/238+{WIDTH * index}+0"
            self._ask("xrandr", "--setmonitor", f"monitor-{index}", box, "none" if index else "screen")
        dump = np.memmap(folder / "Xvfb_screen0", np.uint8, "r")  # an XWD file: header, palette, pixels
        header = struct.unpack(">25I", bytes(dump[:100]))
        start = header[0] + 12 * header[19]
        self.pixels: Pixels = dump[start : start + 4 * WIDTH * monitors * HEIGHT].reshape(HEIGHT, -1, 4)

    def windows(self, title: str) -> list[str]:
        """The visible windows whose title matches a regular expression."""
        return self._ask("xdotool", "search", "--onlyvisible", "--name", title).split()

    def monitor_of(self, window: str) -> int | None:
        lines = self._ask("xdotool", "getwindowgeometry", "--shell", window).split()
        box = {key: int(value) for key, _, value in (line.partition("=") for line in lines)}
        return (box["X"] + box["WIDTH"] // 2) // WIDTH if box else None

    def press(self, title: str, keys: str) -> None:
        """Type in that window, if it is there. With no window manager, focus must be handed over."""
        for window in self.windows(title)[:1]:
            self._ask("xdotool", "windowfocus", window, "sleep", "0.3", "key", keys)

    def _ask(self, *command: str) -> str:
        environment = os.environ | {"DISPLAY": self.display}
        return subprocess.run(
            command, env=environment, capture_output=True, encoding="utf-8", errors="replace", timeout=120
        ).stdout

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._server.terminate()
        self._server.communicate()
