"""No step is lost when a save is renamed, deleted, saved over or known by two names."""

import hashlib
import os
import shutil

import pytest

from tests.session.toy import new_toy, play, save_copy
from ufr_desktop.core.files import real_path
from ufr_desktop.games.registry import find_game, open_session, restore_session
from ufr_desktop.session import library
from ufr_desktop.session.host.session import Session
from ufr_desktop.storage import backups
from ufr_desktop.storage.errors import CannotSave, InUse
from ufr_desktop.storage.reading import read_game
from ufr_desktop.storage.writing import write_game


def step_in(path):
    return read_game(path)[1].summary.steps


def sit(path, times):
    for _ in range(times):
        with open_session(path) as session:
            play(session, 1)


def backed_up_states(path):
    return [Session(read_game(backup)[0], find_game).state for backup in backups.every(path)]


def test_save_as_a_name_that_differs_in_capitals_goes_on_there(tmp_path):
    upper, lower = tmp_path / "Friday.ufr", tmp_path / "friday.ufr"
    with new_toy(upper) as session:
        one_file = lower.exists()
        session.save_as(lower)
        play(session, 3)
        assert session.trouble is None
        if not one_file:
            open_session(upper).close()
    assert (step_in(upper), step_in(lower)) == (3 if one_file else 0, 3)
    assert library.newest_backup(upper).steps == step_in(upper)


def test_a_file_with_two_names_is_open_under_both(tmp_path):
    with new_toy(tmp_path / "game.ufr") as session:
        os.link(session.path, tmp_path / "link.ufr")
        for attempt in (open_session, new_toy().save_as):
            with pytest.raises(InUse):
                attempt(tmp_path / "link.ufr")
        session.save_as(tmp_path / "link.ufr")
        play(session, 2)
    assert step_in(tmp_path / "link.ufr") == 2


@pytest.mark.parametrize("outside", [False, True])
def test_a_later_state_that_was_replaced_never_rotates_away(tmp_path, outside):
    path, earlier = tmp_path / "game.ufr", tmp_path / "earlier.ufr"
    with new_toy(path) as session:
        save_copy(session, earlier)
        session.act("draw")
        latest = play(session, 30)[-1]
    if outside:
        shutil.copy(earlier, path)
    else:
        with open_session(earlier) as session:
            session.save_as(path)
    sit(path, 2 * backups.KEPT)
    assert latest in backed_up_states(path)
    assert {backup.game.steps for backup in library.backups_of(path) if backup.other_steps} == {31}


def test_peoples_games_that_had_the_name_stay_and_simulations_rotate(tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "KEPT_SIMULATIONS", 1)
    for seed in range(6):
        with new_toy(seed=seed) as session:
            session.save_simulation(tmp_path / "simulated.ufr")
        new_toy(tmp_path / "played.ufr", seed=seed, replace=True).close()
    assert len(backups.every(tmp_path / "simulated.ufr")) == 2
    assert all(new_toy(seed=seed).state in backed_up_states(tmp_path / "played.ufr") for seed in range(6))


@pytest.mark.parametrize("name", ["renamed.ufr", "Game.ufr", "elsewhere/game.ufr"])
def test_a_save_renamed_in_play_opens_at_its_last_step_but_an_older_copy_does_not(tmp_path, name):
    (tmp_path / "elsewhere").mkdir()
    with new_toy(tmp_path / "game.ufr") as session:
        save_copy(session, tmp_path / "older.ufr")
        play(session, 2)
        renamed = session.path.rename(tmp_path / name)
        with pytest.raises(InUse):
            open_session(renamed)
        play(session, 9)
    assert open_session(renamed, read_only=True).state == session.state
    open_session(renamed).close()
    open_session(tmp_path / "older.ufr").close()
    assert (step_in(renamed), step_in(tmp_path / "older.ufr")) == (11, 0)


def test_a_save_renamed_in_play_can_be_saved_under_its_new_name(tmp_path):
    with new_toy(tmp_path / "game.ufr") as session:
        renamed = session.path.rename(tmp_path / "renamed.ufr")
        play(session, 2)
        session.save_as(renamed)
        play(session, 1)
    assert step_in(renamed) == 3 and [game.path for game in library.recent_games()] == [renamed]


def test_a_save_deleted_in_play_is_restored_whole_though_another_game_took_its_name(tmp_path):
    path = tmp_path / "game.ufr"
    with new_toy(path) as session:
        path.unlink()
        play(session, 4)
    with restore_session(path) as restored:
        assert restored.state == session.state
    new_toy(path, seed=2).close()
    sit(path, 2 * backups.KEPT)
    assert session.state in backed_up_states(path)


def test_a_write_protected_save_is_neither_replaced_nor_played_into(tmp_path):
    path = tmp_path / "game.ufr"
    new_toy(path).close()
    path.chmod(0o444)
    before = path.read_bytes()
    with pytest.raises(CannotSave, match="write-protected"):
        new_toy().save_as(path)
    with open_session(path) as session:
        play(session, 1)
        assert "write-protected" in session.trouble
    assert path.read_bytes() == before


def test_backups_in_a_folder_whose_key_ignores_capitals_are_found(tmp_path, user_home):
    path, session = tmp_path / "Game.ufr", new_toy()
    save_copy(session, path)
    play(session, 3)
    save_copy(session, tmp_path / "ahead.ufr")
    record, _ = read_game(tmp_path / "ahead.ufr")
    key = hashlib.sha256(os.fsencode(str(real_path(path)).casefold())).hexdigest()[:16]
    (user_home / "backups" / key).mkdir(parents=True)
    write_game(user_home / "backups" / key / f"000001-{record.identity}-unsaved.ufr", record)
    assert open_session(path, read_only=True).step == 3
    path.unlink()
    assert library.newest_backup(path).steps == 3
