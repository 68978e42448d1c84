"""Plays sounds through miniaudio, on a thread of its own. Without an audio device the game is silent."""

import atexit
import ctypes
import queue
import threading
import time
from collections.abc import Generator
from contextlib import suppress
from functools import cache

import numpy as np
from PySide6.QtGui import QGuiApplication

from ufr_desktop.ui.moments.sounds import RATE, Sound, Wave, wave

_APART = round(0.3 * RATE)  # samples between the starts of sounds that are asked for together
_LATEST = round(1.3 * RATE)  # a sound that would start later than this is left out
_BACKENDS = ("WASAPI", "DSOUND", "COREAUDIO", "PULSEAUDIO", "ALSA")
_BUFFER_MS = 80
_IDLE = 20  # seconds of silence, after which the device is let go
_RETRY = 30  # seconds until a missing device is looked for again


# ALSA prints thirty lines of complaint where there is no sound card, unless it is given a handler.
_SAY_NOTHING = ctypes.CFUNCTYPE(None)(lambda: None)


class Mixer:
    """What is still to be heard."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._ahead: Wave = np.zeros(0)
        self._starts: dict[Sound, int] = {}  # in samples from now

    def add(self, sound: Sound, volume: int) -> None:
        """`volume` is in percent, and squared because the ear hears it so."""
        samples = wave(sound) * (min(volume, 100) / 100) ** 2
        with self._lock:
            start = max([0, *(other + _APART for other in self._starts.values())])
            if start > _LATEST or self._starts.get(sound, -_APART) > -_APART:
                return
            self._starts[sound] = start
            self._ahead = np.pad(self._ahead, (0, max(start + len(samples) - len(self._ahead), 0)))
            self._ahead[start : start + len(samples)] += samples

    def take(self, count: int) -> bytes:
        """The next samples, of 16 bits each."""
        with self._lock:
            now, self._ahead = self._ahead[:count], self._ahead[count:]
            self._starts = {sound: start - count for sound, start in self._starts.items()}
        return bytes((np.pad(now, (0, count - len(now))).clip(-1, 1) * 32767).astype(np.int16).data)

    def stream(self) -> Generator[bytes, int, None]:
        count = yield b""
        while True:
            count = yield self.take(count)


class Speaker:
    def __init__(self, backends: tuple[str, ...] = _BACKENDS) -> None:
        """`backends` are miniaudio's, by name. It takes the first that has a device."""
        self._backends = backends
        self._wanted: queue.SimpleQueue[tuple[Sound, int] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="speaker", daemon=True)
        self._thread.start()

    def play(self, sound: Sound, volume: int) -> None:
        """It returns at once, however slow the device is to open."""
        self._wanted.put((sound, volume))

    def close(self) -> None:
        self._wanted.put(None)
        self._thread.join(2)

    def _serve(self) -> None:
        import miniaudio

        with suppress(OSError):
            ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(_SAY_NOTHING)
        backends = [miniaudio.Backend[name] for name in self._backends]
        silent_until = 0.0
        while (wanted := self._wanted.get()) is not None:
            if time.monotonic() < silent_until:
                continue
            stream = (mixer := Mixer()).stream()
            next(stream)
            try:
                with (
                    miniaudio.PlaybackDevice(
                        nchannels=1, sample_rate=RATE, buffersize_msec=_BUFFER_MS, backends=backends
                    ) as device,
                    suppress(queue.Empty),
                ):
                    device.start(stream)
                    while wanted is not None:
                        mixer.add(*wanted)
                        wanted = self._wanted.get(timeout=_IDLE)
                    return
            except miniaudio.MiniaudioError:
                silent_until = time.monotonic() + _RETRY


@cache
def _speaker() -> Speaker:
    speaker = Speaker()
    atexit.register(speaker.close)  # or the device would call into an interpreter that has gone
    return speaker


def play(sound: Sound, volume: int) -> None:
    """A program that shows no window makes no sound."""
    if volume > 0 and QGuiApplication.platformName() != "offscreen":
        _speaker().play(sound, volume)
