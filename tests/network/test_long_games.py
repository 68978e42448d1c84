"""Whole games between processes, and a server full of games."""

import json
import shutil

import psutil
import pytest

from tests.network.processes import UFR, recorded, running, whole_game
from tests.network.tables import SEED, crayon_save, de18_save
from ufr_desktop.bench.network import STEPS, game_of
from ufr_desktop.crayon.options import PRESETS
from ufr_desktop.network.invitation import Invitation
from ufr_desktop.session.seats import Seat

pytestmark = pytest.mark.long

PURSE_REALMS = {"gp": "iron-dragon", "ecu-iron-dragon": "iron-dragon", "ecu-eurorails": "eurorails"}


def test_twelve_processes_finish_a_game_and_none_is_sent_a_secret(tmp_path):
    """boardgame.io 399: every message of a whole game is searched."""
    path = crayon_save(tmp_path / "a.ufr", "evening", companies=6, **PRESETS["Club night"])
    with whole_game(path, tmp_path, level="normal") as finish:
        session = finish(5400)
    assert session.game.winners(session.state)
    hidden_steps = 0
    for number, seat in enumerate(session.people):
        file, own = tmp_path / f"{number}.jsonl", session.players[seat.player]
        data = file.read_bytes()
        assert not [word for word in (str(SEED), '"decks"', '"streams"') if word.encode() in data]
        updates = (message for message in recorded(file) if message["type"] == "Update")
        for update in updates:
            view = update["view"]
            assert {sight["player"] for sight in update["sights"]} == {None, seat.player}
            closed = {
                purse for purse, realm in PURSE_REALMS.items() if not view["lands"][realm]["cash_public"]
            }
            if view["finished"] or not closed:
                continue
            hidden_steps += 1
            for shown in (view, *(sight["view"] for sight in update["sights"])):
                rivals = [company for company in shown.get("companies", ()) if company["name"] != own]
                assert not [company for company in rivals if closed & set(company["purses"])]
            events = [event for sight in update["sights"] for event in sight["events"]]
            events += [event for _, event in update["log"]]
            assert not [event for event in events if event.get("purse") in closed and event["actor"] != own]
        file.unlink()
    assert hidden_steps > 1000


def test_three_processes_finish_18de(tmp_path):
    with whole_game(de18_save(tmp_path / "a.ufr"), tmp_path) as finish:
        assert finish(1800).step > 200


def test_one_server_holds_200_idle_games_in_500_mb(room, tmp_path):
    """Each has 2,000 steps, six companies and a computer player, and has had a guest."""
    folder = tmp_path / "games"
    folder.mkdir()
    with game_of(STEPS) as session:
        session.set_seat((session.decision.player + 1) % 6, "", Seat("Computer", "easy"))
        session.save_as(tmp_path / "a.ufr", scratch=True)
    for number in range(200):
        shutil.copy(tmp_path / "a.ufr", folder / f"{number}.ufr")
    with running(*UFR, "serve", folder, "--port", 0, "--json") as server:
        for line in [server.stdout.readline() for _ in range(200)]:
            screen = room.sit(room.call([Invitation.parse(json.loads(line)["watch"])]))
            assert screen.step == STEPS
            room.open.close()
        process = psutil.Process(server.pid)
        megabytes = sum(one.memory_info().rss for one in (process, *process.children(recursive=True))) / 1e6
    print(f"200 idle games: {megabytes:.0f} MB")
    assert megabytes < 500
