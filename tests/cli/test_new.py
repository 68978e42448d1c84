import json

import pytest

from ufr_desktop.cli import main
from ufr_desktop.games.registry import open_session


def test_a_club_night_is_set_up_with_a_person_in_every_seat(tmp_path, capsys):
    path = tmp_path / "club.ufr"
    flags = "--goal evening --companies 6 --pairs --rule running-start --rule Side_By_Side --rule no-events"
    assert main(["new", str(path), *flags.split(), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert main(["show", str(path), "--json"]) == 0 and json.loads(capsys.readouterr().out) == printed
    session = open_session(path, read_only=True)
    options = session.state.table.options
    assert options.running_start and options.side_by_side and not options.events
    assert len({session.seating[seat].name for seat in session.people}) == 12
    assert session.game.seed(session.state) > 2**64


@pytest.mark.parametrize("command", [["new", "--goal", "eurorails"], ["18de", "new", "--players", "3"]])
def test_a_seed_gives_the_same_game_and_no_file_is_replaced(tmp_path, capsys, command):
    first, second = tmp_path / "first.ufr", tmp_path / "second.ufr"
    for path in (first, second):
        assert main([*command, str(path), "--seed", "7", "--json"]) == 0
    one, other = capsys.readouterr().out.splitlines()
    before = first.read_bytes()
    assert one == other and main([*command, str(first)]) == 2
    assert first.read_bytes() == before and "first.ufr" in capsys.readouterr().err


def test_an_unknown_rule_is_refused_with_the_known_ones(tmp_path, capsys):
    assert main(["new", str(tmp_path / "game.ufr"), "--rule", "flying-start"]) == 2
    assert "running-start" in capsys.readouterr().err and not list(tmp_path.glob("*.ufr"))


def test_simulate_plays_with_house_rules(tmp_path, capsys):
    path = tmp_path / "game.ufr"
    flags = "--companies 1 --max-rounds 1 --rule running-start --rule side-by-side --rule equal-turns"
    assert main(["simulate", *flags.split(), "--save", str(path)]) == 0
    options = open_session(path, read_only=True).state.table.options
    assert options.running_start and options.side_by_side and not options.equal_turns
    assert "'Equal turns' is not used" in capsys.readouterr().err
