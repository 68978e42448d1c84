"""`ufr simulate --level advice`, and the count of stranded companies."""

import json
import statistics
from collections import Counter

import pytest

from tests.crayon.geography import DRAGON, plains
from tests.crayon.helpers import dragon
from tests.crayon.stuck.test_stranding import all_underground
from tests.games.real_games import new_18de
from ufr_desktop.cli import main
from ufr_desktop.crayon.events import LoadDelivered
from ufr_desktop.crayon.stuck.stranding import plight
from ufr_desktop.games.registry import open_session
from ufr_desktop.session import requests
from ufr_desktop.session.host.local import LocalConnection


@pytest.fixture
def simulate(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(words):
        assert main(["simulate", *words.split(), "--json"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_an_advice_seat_plays_through_a_persons_requests_beside_a_computer(simulate, tmp_path, monkeypatch):
    sent, send = Counter(), LocalConnection.send

    def counting(connection, request):
        sent[type(request), request.seat and request.seat.player] += 1
        send(connection, request)

    monkeypatch.setattr(LocalConnection, "send", counting)
    for _ in range(2):  # its save is a simulation's, which the next may replace
        words = "--goal eurorails --companies 2 --level advice,easy --max-rounds 12 --save game.ufr"
        [game] = simulate(words)
    assert (game["levels"], game["rounds"], game["stranded"]) == (["advice", "easy"], 12, 0)
    assert sent[requests.GiveOrders, 0] and sent[requests.FollowOrders, 0] > sent[requests.Submit, 0]
    assert {player for _, player in sent} == {None, 0}
    session = open_session(tmp_path / "game.ufr", read_only=True)
    assert session.seat(0).level is None
    assert any(isinstance(event, LoadDelivered) and event.actor == "Red" for _, event in session.events())


def test_stranded_counts_each_company_once(simulate, tmp_path):
    """UFR-46"""
    t = all_underground(restart=True)
    t.blue.has(cash=40)
    t.session(tmp_path / "stuck.ufr").close()
    [game] = simulate(f"--from stuck.ufr --level easy --max-rounds {t.round + 2}")
    assert game["stranded"] == 1


def test_a_company_that_can_pay_for_a_line_to_its_train_is_not_counted_and_builds_it(simulate, tmp_path):
    """UFR-46"""
    t, way = dragon(1, events=False), plains(DRAGON, 3)
    t.red.has(at=way[3], came_from=way[2])
    assert plight(t.view, 0, DRAGON).immobile
    t.session(tmp_path / "cut-off.ufr").close()
    [game] = simulate(f"--from cut-off.ufr --level advice --max-rounds {t.round + 5} --save after.ufr")
    after = open_session(tmp_path / "after.ufr", read_only=True)
    assert game["stranded"] == 0 and after.state.table.companies[0].railways[DRAGON].train.at != way[3]


def test_18de_has_no_advice_to_follow(tmp_path, capsys):
    new_18de(tmp_path / "game.ufr").close()
    words = ["--from", str(tmp_path / "game.ufr"), "--level", "advice", "--save", str(tmp_path / "out.ufr")]
    assert main(["simulate", *words]) == 2
    assert "no advice" in capsys.readouterr().err and not (tmp_path / "out.ufr").exists()


@pytest.mark.long
@pytest.mark.parametrize("goal", ["eurorails", "iron-dragon", "ultimate"])
def test_the_first_advice_and_the_big_button_play_about_as_well_as_hard(simulate, goal):
    advice, hard = (
        simulate(f"--goal {goal} --level {level} --games 30 --seed 5000") for level in ("advice", "hard")
    )
    assert all(game["winner"] and not game["stranded"] for game in advice)
    rounds = [statistics.median(game["rounds"] for game in games) for games in (advice, hard)]
    assert rounds[0] <= 1.1 * rounds[1]
