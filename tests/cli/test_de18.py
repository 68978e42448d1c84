import json

import pytest

from tests.de18.exports.site import Site
from tests.de18.helpers import NAMES
from ufr_desktop.cli import main
from ufr_desktop.core.errors import BadInput
from ufr_desktop.de18.actions import Bid, OpenAuction, Pass
from ufr_desktop.de18.state import Setup
from ufr_desktop.play.de18_export import open_export
from ufr_desktop.play.session import Session


@pytest.fixture
def export(tmp_path):
    site = Site(Setup(NAMES[:2], "online")).play(OpenAuction("TS", 0), Bid(5), Pass())
    path = tmp_path / "export.json"
    path.write_text(json.dumps(site.export()), encoding="utf-8")
    return path


def test_an_unfinished_export_is_saved_and_played_on(export, tmp_path, capsys):
    save = tmp_path / "game.ufr"
    assert main(["18de", "replay", str(export), "--save", str(save), "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert shown["finished"] is False
    assert shown["players"] == {"Ann": {"cash": 630, "value": 630}, "Bob": {"cash": 625, "value": 705}}
    with Session.open(save) as session:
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
    with pytest.raises(BadInput):
        open_export(export, export)
    assert main(["18de", "replay", str(export), "--save", str(export)]) == 2
    assert export.read_bytes() == before


def test_replay_keeps_a_game_that_has_been_played_on(export, tmp_path):
    save = tmp_path / "game.ufr"
    command = ["18de", "replay", str(export), "--save", str(save)]
    assert main(command) == main(command) == 0
    with Session.open(save) as session:
        session.act(Pass())
    assert main(command) == 2
    assert Session.open(save, read_only=True).step == 4


def test_simulate_plays_a_whole_game_that_show_reads(tmp_path, capsys):
    save = str(tmp_path / "game.ufr")
    flags = ["--players", "2", "--level", "easy", "--seed", "4", "--save", save, "--json"]
    assert main(["18de", "simulate", *flags]) == 0
    played = json.loads(capsys.readouterr().out)
    main(["show", save, "--json"])
    shown = json.loads(capsys.readouterr().out)
    assert (played["seed"], played["finished"]) == (4, True)
    assert all(played[key] == shown[key] for key in ("steps", "players", "digest"))


@pytest.mark.parametrize("words", [[], ["simulate", "--players", "7"], ["simulate", "--level", "clever"]])
def test_bad_arguments_exit_2(words):
    assert main(["18de", *words]) == 2
