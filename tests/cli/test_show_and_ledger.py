"""`ufr show` and `ufr ledger`, on both games."""

import csv
import io
import json
from collections import Counter

import pytest

from tests.games.real_games import new_18de, packs_for, play_on
from tests.session.toy import saved
from ufr_desktop.cli import main
from ufr_desktop.core.game import digest
from ufr_desktop.crayon.options import CrayonSetup, Entrant, Options
from ufr_desktop.games.crayon import new_session


@pytest.fixture
def ufr(capsys):
    def run(*words):
        assert main(list(map(str, words))) == 0
        return capsys.readouterr().out

    return run


@pytest.fixture
def game(tmp_path):
    """It stays open, as if in a window."""
    setup = CrayonSetup((Entrant("=1+1", "red"), Entrant("Łódź", "blue")), Options.for_goal("ultimate"), 3)
    with saved(new_session(setup, packs_for(setup), {}), tmp_path / "game.ufr") as session:
        play_on(session, 12)
        yield session


def test_the_ledgers_money_rows_add_up_to_the_purses_shown(ufr, game):
    before = game.path.read_bytes()
    shown = json.loads(ufr("show", game.path, "--json"))
    assert (shown["round"], shown["steps"], shown["digest"]) == (game.round, 12, digest(game.state))
    assert (shown["finished"], shown["winner"]) == (False, None)
    totals = Counter()
    for row in map(json.loads, ufr("ledger", game.path).splitlines()):
        assert list(row)[:5] == ["step", "round", "company", "realm", "type"]
        if row["type"] == "money":
            totals[row["company"], row["purse"]] += row["amount"]
    assert totals == Counter(
        {(it["name"], purse): n for it in shown["companies"] for purse, n in it["purses"].items()}
    )
    assert ("Łódź", "gp") in totals and game.path.read_bytes() == before


def test_an_earlier_step_is_shown_and_a_missing_one_is_refused(ufr, game, capsys):
    lines = ufr("show", game.path, "--step", 0).splitlines()
    assert "step 0. In play." in lines[0] and lines[-1].split()[:2] == ["Łódź", "?"]
    for step in ("13", "-1"):
        assert main(["show", str(game.path), "--step", step]) == 2
        assert "0 to 12" in capsys.readouterr().err


def test_the_csv_has_the_same_rows_and_no_formula(ufr, game):
    rows = list(csv.DictReader(io.StringIO(ufr("ledger", game.path, "--format", "csv"))))
    assert len(rows) == len(ufr("ledger", game.path).splitlines())
    assert {row["company"] for row in rows} - {""} == {"'=1+1", "Łódź"}
    assert not any(cell.startswith("=") for row in rows for cell in row.values())


def test_18de_has_players_and_actors(ufr, tmp_path):
    with new_18de(tmp_path / "game.ufr") as session:
        play_on(session, 10)
        shown = json.loads(ufr("show", session.path, "--json"))
        assert list(shown["players"]) == ["Ann", "Bo", "Cy", "Di"] and "companies" not in shown
        assert shown["players"]["Bo"]["cash"] == session.state.players[1].cash
        assert f"${session.state.players[1].cash}" in ufr("show", session.path)
        rows = [json.loads(line) for line in ufr("ledger", session.path).splitlines()]
    assert {tuple(row)[:4] for row in rows} == {("step", "round", "actor", "type")}


@pytest.mark.parametrize("command", ["show", "ledger"])
@pytest.mark.parametrize("data", [None, b"", b"not a game"])
def test_a_bad_file_exits_2_and_is_named(tmp_path, capsys, command, data):
    if data is not None:
        (tmp_path / "bad.ufr").write_bytes(data)
    assert main([command, str(tmp_path / "bad.ufr")]) == 2
    assert "bad.ufr" in capsys.readouterr().err
