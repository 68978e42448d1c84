"""`ufr simulate`."""

import json

import pytest

from tests.games.real_games import new_crayon, play_on
from ufr_desktop.boards.packs.pack import Pack, find_pack, write_pack
from ufr_desktop.cli import main
from ufr_desktop.cli.simulate import summary
from ufr_desktop.games.registry import open_session
from ufr_desktop.session.seats import Seat

SHORT = ["simulate", "--goal", "eurorails", "--companies", "2", "--max-rounds", "3"]


@pytest.fixture
def ufr(capsys, tmp_path, monkeypatch):
    """Runs in an empty folder, and gives the lines of JSON."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        assert main([*words, "--json"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_a_game_stops_after_the_last_round_and_its_save_agrees(ufr):
    [game] = ufr(*SHORT, "--seed", "7", "--save", "game.ufr")
    assert (game["seed"], game["finished"], game["rounds"]) == (7, False, 3)
    assert (game["winner"], game["winner_level"], game["levels"]) == (None, None, ["normal", "normal"])
    assert game["think_ms_mean"] >= 0 and game["think_ms_p95"] >= 0
    [shown] = ufr("show", "game.ufr")
    assert (shown["steps"], shown["digest"]) == (game["steps"], game["digest"])


def test_games_in_other_processes_are_the_same_games_and_levels_rotate(ufr, tmp_path):
    games = ufr(
        *SHORT, "--games", "2", "--jobs", "2", "--level", "easy,normal", "--rotate", "--save", "g.ufr"
    )
    assert [(game["seed"], game["levels"]) for game in games] == [
        (1, ["easy", "normal"]),
        (2, ["normal", "easy"]),
    ]
    assert ufr(*SHORT, "--seed", "2", "--level", "normal,easy")[0]["digest"] == games[1]["digest"]
    assert sorted(file.name for file in tmp_path.iterdir()) == ["g-1.ufr", "g-2.ufr"]


def test_from_plays_on_from_an_open_game_of_people_without_changing_it(ufr, tmp_path):
    with new_crayon(tmp_path / "ours.ufr", seed=5, seats={}) as session:
        before = session.path.read_bytes()
        [game] = ufr("simulate", "--from", "ours.ufr", "--max-rounds", "3", "--save", "theirs.ufr")
        assert session.path.read_bytes() == before
    assert (game["seed"], game["digest"]) == (5, ufr(*SHORT, "--seed", "5")[0]["digest"])
    assert open_session(tmp_path / "theirs.ufr", read_only=True).step == game["steps"]


def test_save_replaces_a_computer_game_but_never_a_game_of_people(ufr, tmp_path, capsys):
    ufr(*SHORT, "--save", "game.ufr")
    [second] = ufr(*SHORT, "--seed", "2", "--save", "game.ufr")
    assert ufr("show", "game.ufr")[0]["digest"] == second["digest"]
    new_crayon(tmp_path / "ours.ufr", seats={}).close()
    before = (tmp_path / "ours.ufr").read_bytes()
    assert main([*SHORT, "--save", "ours.ufr"]) == 2
    assert "people" in capsys.readouterr().err and (tmp_path / "ours.ufr").read_bytes() == before


def refused(path, capsys):
    before = path.read_bytes()
    assert main([*SHORT, "--save", str(path)]) == 2 and path.read_bytes() == before
    return capsys.readouterr().err


def test_save_keeps_a_write_protected_simulation(ufr, tmp_path, capsys):
    ufr(*SHORT, "--save", "game.ufr")
    (tmp_path / "game.ufr").chmod(0o444)
    assert "write-protected" in refused(tmp_path / "game.ufr", capsys)


def test_save_keeps_a_game_whose_people_handed_their_seats_to_the_computer(ufr, tmp_path, capsys):
    with new_crayon(tmp_path / "ours.ufr", seats={}) as session:
        play_on(session, 3)
        for player, name in enumerate(session.players):
            session.set_seat(player, "", Seat(name, "easy"))
    assert "people" in refused(tmp_path / "ours.ufr", capsys)
    for _ in range(2):  # the second has all that people played in the first
        ufr("simulate", "--from", "ours.ufr", "--max-rounds", "1", "--save", "theirs.ufr")
    assert "people" in refused(tmp_path / "theirs.ufr", capsys)


def test_save_replaces_a_simulation_that_was_watched_but_not_one_that_was_joined(ufr, tmp_path, capsys):
    ufr(*SHORT, "--save", "game.ufr")
    with open_session(tmp_path / "game.ufr") as session:
        session.set_picture(b"a picture")
    ufr(*SHORT, "--save", "game.ufr")
    with open_session(tmp_path / "game.ufr") as session:
        session.set_seat(0, "", Seat("Ann"))
        session.set_seat(0, "", Seat("Ann", "easy"))
    assert "people" in refused(tmp_path / "game.ufr", capsys)


def test_a_board_takes_the_place_of_its_realms_and_is_saved_with_the_game(ufr, tmp_path):
    pack = Pack(find_pack("eurorails").files | {"notes.md": "Our own.\n"})
    write_pack(pack, tmp_path / "own")
    ufr(*SHORT, "--board", "own", "--save", "game.ufr")
    assert open_session(tmp_path / "game.ufr", read_only=True).game.packs == {"eurorails": pack}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--level", "normal,clever"], "no level 'clever'"),
        (["--companies", "7"], "from 1 to 6"),
        (["--games", "0"], "--games"),
        (["--seed", "9" * 30], "--seed"),
        (["--goal", "fun"], "--goal"),
        (["--board", "atlantis"], "atlantis"),
        (["--from", "missing.ufr"], "missing.ufr"),
        (["--from", "a.ufr", "--save", "./a.ufr"], "another name"),
        (["--from", "a.ufr", "--games", "2"], "one game"),
        (["--save", "nowhere/a.ufr"], "folder is not there"),
        (["--save", "."], "folder"),
    ],
)
def test_bad_arguments_exit_2_with_their_cause(ufr, capsys, words, message):
    assert main([*SHORT, *words]) == 2
    output = capsys.readouterr()
    assert message in output.err and not output.out


def test_the_summary_gives_the_median_winning_round_and_wins_by_level():
    games = [(60, "hard"), (71, "hard"), (90, "normal"), (64, "hard"), (400, None)]
    same = {"levels": ["easy", "normal", "hard"], "think_ms_mean": 2, "think_ms_p95": 5, "stranded": 1}
    text = summary(
        [{"rounds": rounds, "winner": level, "winner_level": level} | same for rounds, level in games]
    )
    assert "5 games: 4 won, 1 without a winner" in text and "median 67.5, from 60 to 90" in text
    assert "easy 0 (0%), normal 1 (25%), hard 3 (75%)" in text and "stranded at some point: 5" in text


@pytest.mark.long
def test_whole_games_are_won_and_told_in_words(capsys):
    assert main(["simulate", "--goal", "evening", "--games", "2"]) == 0
    first, second, total, *_ = capsys.readouterr().out.splitlines()
    assert first.startswith("Seed 1: ") and "(normal) won in round" in second and "2 won" in total
