"""Saves from every released format still open, say the same, and play on."""

import json
import shutil

import pytest

from tests.games.real_games import play_on
from tests.storage.make_samples import SAMPLES, facts, make_samples
from ufr_desktop.games.registry import open_session
from ufr_desktop.session.seats import Seat


def opens_and_plays_on(sample, folder):
    path = folder / "copy.ufr"
    shutil.copyfile(sample, path)
    with open_session(path) as session:
        assert facts(session) == json.loads(sample.with_suffix(".json").read_text(encoding="utf-8"))
        assert (session.seat(0), session.notes.get("sample", list[int])) == (Seat("Zoë"), [1, 2, 3])
        assert session.game.players(session.state_at(session.step // 2)) == session.players
        (line,) = session.abandoned()
        session.recover(line.id)
        recovered = session.step
        play_on(session, 30)
        assert session.step == recovered + 30 and session.trouble is None
    assert open_session(path, read_only=True).state == session.state


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.ufr")), ids=lambda path: path.stem)
def test_a_sample_opens_and_plays_on(sample, tmp_path):
    opens_and_plays_on(sample, tmp_path)


@pytest.mark.long
def test_samples_can_be_made_of_the_present_format(tmp_path):
    make_samples(tmp_path / "samples")
    made = sorted((tmp_path / "samples").glob("*.ufr"))
    assert len(made) == 2
    for sample in made:
        (tmp_path / sample.stem).mkdir()
        opens_and_plays_on(sample, tmp_path / sample.stem)
