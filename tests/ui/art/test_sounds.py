import threading

import numpy as np
import pytest

from ufr_desktop.ui.moments import speaker
from ufr_desktop.ui.moments.sounds import RATE, Sound, wave


def loudest(mixer, seconds=3):
    return np.abs(np.frombuffer(mixer.take(seconds * RATE), np.int16).astype(int)).max()


def test_every_sound_is_short_audible_and_free_of_clicks():
    for sound in Sound:
        samples = wave(sound)
        assert len(samples) < 2.5 * RATE and 0.2 < np.abs(samples).max() < 1
        assert abs(samples[0]) < 0.01 and abs(samples[-1]) < 0.01


def test_the_volume_scales_a_sound_and_a_repeat_adds_nothing():
    mixer = speaker.Mixer()
    mixer.add(Sound.WIN, 100)
    mixer.add(Sound.WIN, 100)
    full = loudest(mixer)
    mixer.add(Sound.WIN, 50)
    assert (full, loudest(mixer), loudest(mixer)) == pytest.approx((0.7 * 32767, full / 4, 0), abs=2)


def test_a_sound_reaches_a_device(monkeypatch):
    taken, take = threading.Event(), speaker.Mixer.take

    def listen(mixer, count):
        if any(samples := take(mixer, count)):
            taken.set()
        return samples

    monkeypatch.setattr(speaker.Mixer, "take", listen)
    playing = speaker.Speaker(("NULL",))
    playing.play(Sound.DICE, 100)
    assert taken.wait(20)
    playing.close()


def test_no_audio_device_is_no_error(monkeypatch, capfd):
    """No desktop has Android's audio."""
    failures = []
    monkeypatch.setattr(threading, "excepthook", failures.append)
    silent = speaker.Speaker(("AAUDIO",))
    silent.play(Sound.DICE, 100)
    silent.play(Sound.WIN, 100)
    silent.close()
    assert (failures, capfd.readouterr().err) == ([], "")
