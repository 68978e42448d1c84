"""Every sound of the game, made from sine waves and noise."""

from collections.abc import Callable
from enum import StrEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

RATE = 44_100  # samples a second
Wave = NDArray[np.float64]
_BELL = ((1, 1), (2, 0.35), (2.76, 0.22), (5.4, 0.07))  # overtones, each with its strength
_COIN = ((1, 1), (1.47, 0.6), (2.09, 0.4), (2.56, 0.25))
_HORN = ((1, 1), (2, 0.6), (3, 0.42), (4, 0.22), (5, 0.1))
_WOOD = ((1, 1), (2.4, 0.4), (4.1, 0.15))


class Sound(StrEnum):
    CRAYON = "crayon"
    TRAIN = "train"
    SHIP = "ship"
    YOUR_TURN = "your turn"
    DICE = "dice"
    LANDFALL = "landfall"
    PAYOFF = "payoff"
    DOUBLED = "doubled"
    CARD = "card"
    EVENT = "event"
    CITY = "city"
    WIN = "win"


@cache
def wave(sound: Sound) -> Wave:
    """Samples between -1 and 1. Those that come in every turn are the softest."""
    make, loudness = _RECIPES[sound]
    samples = make()
    return np.asarray(samples * loudness / np.abs(samples).max())


def _times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _swell(seconds: float, rise: float, fall: float) -> Wave:
    """From silence to silence, so that nothing clicks."""
    times = _times(seconds)
    return np.asarray(np.minimum(times / rise, 1) * np.minimum((seconds - times) / fall, 1) ** 2)


def _pitch(semitones: float) -> float:
    """Above middle C."""
    return float(261.63 * 2 ** (semitones / 12))


def _struck(hertz: float, seconds: float, overtones: tuple[tuple[float, float], ...]) -> Wave:
    """The higher an overtone, the sooner it dies."""
    times = _times(seconds)
    rings = [
        strength * np.sin(2 * np.pi * hertz * ratio * times) * np.exp(-times * (3.5 + ratio) / seconds)
        for ratio, strength in overtones
    ]
    return np.asarray(np.sum(rings, axis=0) * _swell(seconds, 0.002, seconds / 4))


def _blown(hertz: float, seconds: float) -> Wave:
    times = _times(seconds)
    phase = 2 * np.pi * hertz * times + 0.25 * np.sin(2 * np.pi * 5.5 * times)
    tone = np.sum([strength * np.sin(ratio * phase) for ratio, strength in _HORN], axis=0)
    return np.asarray(tone * _swell(seconds, 0.03, seconds * 0.55))


def _hiss(seconds: float, hertz: float, rise: float) -> Wave:
    """Noise within about an octave of that pitch."""
    count = len(_times(seconds))
    octaves = np.log2(np.fft.rfftfreq(count, 1 / RATE).clip(1) / hertz)
    spectrum = np.fft.rfft(np.random.default_rng(count).standard_normal(count)) * np.exp(-(octaves**2))
    noise = np.fft.irfft(spectrum, count)
    return np.asarray(noise / np.abs(noise).max() * _swell(seconds, rise, seconds - rise))


def _mixed(*parts: tuple[float, Wave]) -> Wave:
    """Each part begins at its time, in seconds."""
    whole = np.zeros(max(round(start * RATE) + len(part) for start, part in parts))
    for start, part in parts:
        whole[round(start * RATE) :][: len(part)] += part
    return whole


def _crayon() -> Wave:
    return _mixed(
        (0, _hiss(0.17, 2200, 0.07)), (0.14, _hiss(0.13, 2900, 0.04)), (0.26, _hiss(0.2, 2000, 0.06))
    )


def _train() -> Wave:
    chuffs = [
        (beat * 0.135, _hiss(0.15, 520 if beat % 2 else 760, 0.012) * (1 - beat / 9)) for beat in range(6)
    ]
    return _mixed(*chuffs)


def _ship() -> Wave:
    return _mixed((0, _hiss(1.0, 480, 0.4)), (0.3, _hiss(0.8, 1700, 0.25) * 0.35))


def _chime(gap: float, *notes: float) -> Wave:
    return _mixed(*((beat * gap, _struck(_pitch(note), 0.9, _BELL)) for beat, note in enumerate(notes)))


def _dice() -> Wave:
    bounces = (0, 0.05, 0.13, 0.19, 0.3, 0.36, 0.47, 0.55, 0.61, 0.65)
    return _mixed(
        *(
            (at, _struck(900 + 170 * (beat * 3 % 5), 0.045, _WOOD) * (1 - at))
            for beat, at in enumerate(bounces)
        )
    )


def _landfall() -> Wave:
    """Surf, and a ship's bell struck twice."""
    bell = _struck(_pitch(19), 1.3, _BELL)
    return _mixed((0, _ship() * 0.5), (0.1, bell), (0.42, bell))


def _coins(count: int) -> Wave:
    return _mixed(
        *((coin * 0.075, _struck(2300 + 210 * (coin * 3 % 5), 0.28, _COIN)) for coin in range(count))
    )


def _card() -> Wave:
    return _mixed((0, _hiss(0.16, 3600, 0.12)), (0.14, _hiss(0.05, 1100, 0.003) * 1.4))


def _event() -> Wave:
    """A drum under a falling minor third."""
    return _mixed(
        (0, _struck(82, 0.8, _WOOD) * 2), (0, _blown(_pitch(-5), 0.32)), (0.27, _blown(_pitch(-8), 0.7))
    )


def _fanfare() -> Wave:
    call = [(beat * 0.17, _blown(_pitch(note), 0.2)) for beat, note in enumerate((0, 4, 7, 12, 7))]
    return _mixed(*call, *((0.88, _blown(_pitch(note), 1.4) * 0.6) for note in (0, 7, 12, 16)))


_RECIPES: dict[Sound, tuple[Callable[[], Wave], float]] = {
    Sound.CRAYON: (_crayon, 0.22),
    Sound.TRAIN: (_train, 0.3),
    Sound.SHIP: (_ship, 0.3),
    Sound.YOUR_TURN: (lambda: _chime(0.16, 7, 12), 0.45),
    Sound.DICE: (_dice, 0.6),
    Sound.LANDFALL: (_landfall, 0.6),
    Sound.PAYOFF: (lambda: _coins(4), 0.4),
    Sound.DOUBLED: (lambda: _mixed((0, _coins(9)), (0.25, _chime(0.11, 12, 16, 19, 24))), 0.6),
    Sound.CARD: (_card, 0.35),
    Sound.EVENT: (_event, 0.55),
    Sound.CITY: (lambda: _chime(0.13, 0, 4, 7, 12), 0.55),
    Sound.WIN: (_fanfare, 0.7),
}
