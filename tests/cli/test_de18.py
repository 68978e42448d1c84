import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.de18.exports.site import Site
from tests.de18.helpers import NAMES
from ufr_desktop.cli import main
from ufr_desktop.de18 import queries
from ufr_desktop.de18.actions import Bid, OpenAuction, Pass, TakeLoan
from ufr_desktop.de18.exports.reading import read_export
from ufr_desktop.de18.exports.replay import replay
from ufr_desktop.de18.state import De18Setup
from ufr_desktop.games.de18 import new_session
from ufr_desktop.games.registry import open_session

CASES = Path(__file__).parents[1] / "de18" / "exports" / "cases"


@pytest.fixture
def export(tmp_path):
    site = Site(De18Setup(NAMES[:2], "online")).play(OpenAuction("TS", 0), Bid(5), Pass())
    path = tmp_path / "export.json"
    path.write_text(json.dumps(site.export()), encoding="utf-8")
    return path


def test_an_unfinished_export_is_saved_and_played_on(export, tmp_path, capsys):
    save = tmp_path / "game.ufr"
    assert main(["18de", "replay", str(export), "--save", str(save), "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert shown["finished"] is False
    assert shown["players"] == {"Ann": {"cash": 630, "value": 630}, "Bob": {"cash": 625, "value": 705}}
    with open_session(save) as session:
        session.act(Pass())
        assert (session.step, session.decision.player) == (4, 0)


def test_replay_says_who_is_asked_and_who_leads(export, capsys):
    main(["18de", "replay", str(export)])
    out = capsys.readouterr().out
    assert "Bob is asked to open an auction" in out and "1. Bob: value $705" in out


def test_an_illegal_export_exits_2_and_saves_nothing(export, tmp_path, capsys):
    export.write_text(
        export.read_text(encoding="utf-8").replace('"price": 5', '"price": 7'), encoding="utf-8"
    )
    save = tmp_path / "game.ufr"
    assert main(["18de", "replay", str(export), "--save", str(save)]) == 2
    assert "action 4 (bid): A bid is a multiple of $5" in capsys.readouterr().err and not save.exists()


def test_opening_an_export_overwrites_nothing(export):
    before = export.read_bytes()
    assert main(["18de", "replay", str(export), "--save", str(export)]) == 2
    assert export.read_bytes() == before


def test_replay_keeps_a_game_that_has_been_played_on(export, tmp_path):
    save = tmp_path / "game.ufr"
    command = ["18de", "replay", str(export), "--save", str(save)]
    assert main(command) == main(command) == 0
    with open_session(save) as session:
        session.act(Pass())
    assert main(command) == 2
    assert open_session(save, read_only=True).step == 4


def test_simulate_plays_a_whole_game_that_show_reads(tmp_path, capsys):
    save = str(tmp_path / "game.ufr")
    flags = ["--players", "2", "--level", "easy", "--seed", "4", "--save", save, "--json"]
    assert main(["18de", "simulate", *flags]) == 0
    played = json.loads(capsys.readouterr().out)
    main(["show", save, "--json"])
    shown = json.loads(capsys.readouterr().out)
    assert (played["seed"], played["finished"]) == (4, True)
    assert all(played[key] == shown[key] for key in ("steps", "players", "digest"))


@pytest.mark.long
def test_rotate_moves_the_levels_on_by_a_seat_in_each_game(capsys):
    flags = ["--players", "2", "--level", "easy,normal", "--games", "2", "--jobs", "1", "--rotate", "--json"]
    assert main(["18de", "simulate", *flags]) == 0
    levels = [json.loads(line)["levels"] for line in capsys.readouterr().out.splitlines()]
    assert levels == [["easy", "normal"], ["normal", "easy"]]


@pytest.mark.parametrize("words", [[], ["simulate", "--players", "7"], ["simulate", "--level", "clever"]])
def test_bad_arguments_exit_2(words):
    assert main(["18de", *words]) == 2


def run_json(capsys, *words):
    assert main([*map(str, words), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_last_player_left_wins_even_in_debt(tmp_path, capsys):
    """DE-88"""
    save = tmp_path / "game.ufr"
    replayed = run_json(capsys, "18de", "replay", CASES / "both-bankrupt.json", "--save", save)
    for shown in (replayed, run_json(capsys, "show", save)):
        assert (shown["winner"], shown["places"], shown["bankrupt"]) == ("Bob", {"Bob": 1, "Ann": 2}, ["Ann"])
    main(["18de", "replay", str(CASES / "both-bankrupt.json")])
    assert "2. Ann (bankrupt)" in capsys.readouterr().out


def test_a_log_entry_changes_nothing(capsys):
    """DE-89"""
    players = run_json(capsys, "18de", "replay", CASES / "log-action.json")["players"]
    assert (players["Ann"]["value"], players["Bob"]["value"]) == (700, 630)


def test_a_company_in_the_zone_borrows_on_the_site_but_not_in_the_draft():
    """DE-89, DE-109"""
    *_, before, after = replay(read_export(CASES / "unsound-company-borrows.json")).states
    assert (before.companies["BD"].sound, after.companies["BD"].loans) == (False, 2)
    draft = replace(before, setup=replace(before.setup, edition="draft"))
    assert queries.check(draft, TakeLoan("BD")).rule == "DE-109"


@pytest.mark.parametrize(
    ("result", "differences"),
    [
        (None, {}),
        ({}, {}),
        ({"100": 630, "101": 705}, {}),
        ({"100": 630, "101": 700}, {"Bob": {"recorded": 700, "ours": 705}}),
        ({"Ann": 600, "Bob": 705}, {"Ann": {"recorded": 600, "ours": 630}}),
        ({"7": 1}, {"7": {"recorded": 1, "ours": None}}),
    ],
)
def test_replay_says_when_the_recorded_result_differs(export, capsys, result, differences):
    export.write_text(json.dumps({**json.loads(export.read_bytes()), "result": result}), encoding="utf-8")
    assert run_json(capsys, "18de", "replay", export)["result_differences"] == differences
    main(["18de", "replay", str(export)])
    out = capsys.readouterr().out
    assert ("result differs" in out) == bool(differences)
    assert ("Bob: recorded $700, ours $705" in out) == ("Bob" in differences)


def saved_game(path, edition="online"):
    with new_session(De18Setup(NAMES[:2], edition), {}) as session:
        session.save_as(path)
        session.act(Pass())
    return str(path)


def test_an_export_holds_the_present_line_of_play(tmp_path):
    game, out = saved_game(tmp_path / "game.ufr"), tmp_path / "out.json"
    with open_session(Path(game)) as session:
        session.act(OpenAuction("TS", 0))
        session.rewind(1)
        session.act(OpenAuction("ME", 5))
        assert main(["18de", "export", game, str(out)]) == 0
        assert replay(read_export(out)).actions == [Pass(), OpenAuction("ME", 5)]


def test_an_export_replaces_only_an_export(export, tmp_path, capsys):
    game, other = saved_game(tmp_path / "game.ufr"), tmp_path / "other.json"
    other.write_text('{"title": "Minutes"}', encoding="utf-8")
    for kept in (other, Path(game)):
        before = kept.read_bytes()
        assert main(["18de", "export", game, str(kept)]) == 2
        assert "not an export of 18DE" in capsys.readouterr().err and kept.read_bytes() == before
    assert main(["18de", "export", game, str(export)]) == 0
    assert replay(read_export(export)).actions == [Pass()]


def test_a_draft_game_and_a_crayon_game_are_not_exported(tmp_path, capsys):
    crayon = Path(__file__).parents[1] / "storage" / "samples" / "format-1-two-realms.ufr"
    causes = {saved_game(tmp_path / "game.ufr", "draft"): "draft edition", str(crayon): "not a game of 18DE"}
    for game, cause in causes.items():
        assert main(["18de", "export", game, str(tmp_path / "out.json")]) == 2
        assert cause in capsys.readouterr().err and not (tmp_path / "out.json").exists()
