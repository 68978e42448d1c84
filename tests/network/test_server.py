"""`ufr serve` and `ufr join`, notices, and the thinking processes that a server's games share."""

import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.network.tables import crayon_save, de18_save
from ufr_desktop.cli import main
from ufr_desktop.de18.actions import EndGame
from ufr_desktop.network.hosting import notices
from ufr_desktop.network.hosting.thinkers import PooledThinker, ThinkerPool
from ufr_desktop.network.invitation import Invitation
from ufr_desktop.session.bot_client import InlineBotClient
from ufr_desktop.session.loop import InstantLoop
from ufr_desktop.session.seats import Seat, SeatId

ANN, BOB, CY = SeatId(0), SeatId(1), SeatId(2)


def test_serve_hosts_a_folder_with_no_qt_and_keeps_its_invitations(room, tmp_path):
    path = de18_save(tmp_path / "a.ufr", {(2, ""): Seat("Cy", "easy")})
    (tmp_path / "broken.ufr").write_bytes(b"no game")
    server = room.serve(path)
    links = [server.invitation(seat).link for seat in (ANN, BOB, None)]
    server.stop()
    without_qt = (
        "import sys; sys.modules['PySide6'] = None; from ufr_desktop.cli import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", without_qt, "serve", tmp_path, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            line = json.loads(process.stdout.readline())
            screen = room.sit(room.call([Invitation.parse(links[0])]))
        finally:
            process.terminate()
        said = process.communicate()[1].decode()
    assert line["game"] == str(path)
    assert [(seat["company"], seat["realm"]) for seat in line["seats"]] == [("Ann", ""), ("Bob", "")]
    assert [*(seat["invitation"] for seat in line["seats"]), line["watch"]] == links
    assert "broken.ufr" in said
    if sys.platform != "win32":
        room.until(lambda: screen.link.stage == "reconnecting")
        assert (process.returncode, "Only this computer" in said) == (0, True)


def test_serve_names_what_it_cannot_do(room, tmp_path, shares, capsys):
    (tmp_path / "empty").mkdir()
    port = room.serve(de18_save(tmp_path / "busy.ufr")).door.port
    for words, cause in [
        ([tmp_path / "empty"], "holds no game"),
        ([tmp_path / "none.ufr"], "none.ufr"),
        ([shares, "--port", port], "another program is using that port"),
        ([shares, "--listen", "a b"], "not an IP address"),
        ([tmp_path / "busy.ufr", "--hand-on", "Ann"], "Stop the server first"),
        ([shares, "--hand-on", "Dora"], "The seats are Ann, Bob and Cy"),
        ([shares, "--hand-on", "Ann=genius"], "genius"),
    ]:
        assert main(["serve", *map(str, words)]) == 2
        assert cause in capsys.readouterr().err


def test_the_servers_owner_hands_seats_on(room, tmp_path):
    path = crayon_save(tmp_path / "a.ufr", "evening")
    server = room.serve(path)
    before = server.table.keys.seats
    server.stop()
    assert main(["serve", str(path), "--hand-on", "red/EuroRails", "--hand-on", "Blue=hard"]) == 0
    server = room.serve(path)
    kept = {seat.side: key == before[seat] for seat, key in server.table.keys.seats.items()}
    assert kept == {"iron-dragon": True, "eurorails": False}
    assert [seat.level for seat in server.session.seating.values()] == [None, None, "hard", "hard"]


def test_join_plays_its_seats_to_the_end_and_records_what_it_was_sent(room, shares, tmp_path, capsys):
    server = room.serve(shares)
    cy, record = room.join(server, CY), tmp_path / "record.jsonl"
    record.write_bytes(b'{"cut": "sho')
    links = [server.invitation(seat).link for seat in (ANN, BOB)]
    words = ["join", *links, "--computer", "easy", "--record", str(record), "--json"]
    joining = room.loop.run_in_executor(None, main, words)
    room.until(lambda: CY in cy.update.status.asked)
    cy.submit(EndGame())
    room.until(joining.done)
    result = json.loads(capsys.readouterr().out)
    assert (joining.result(), result["finished"], result["steps"]) == (0, True, 3)
    assert result["winner"]
    lines = [json.loads(line) for line in record.read_bytes().splitlines()[1:]]
    assert [line["step"] for line in lines if "step" in line] == [0, 1, 2, 3]

    server.table.hand_on(ANN, "guest")
    assert room.beside(lambda: main(["join", links[0], "--computer", "easy"])) == 2
    assert "invitation has ended" in capsys.readouterr().err
    assert main(["join", links[1], "--computer", "easy", "--record", str(shares)]) == 2
    assert "not a record of messages" in capsys.readouterr().err


def test_a_player_who_is_away_is_told_once_of_each_turn(room, shares, monkeypatch):
    pytest.importorskip("apprise")
    monkeypatch.setattr(notices, "_SETTLE", 0)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    posted = []

    class Mock(BaseHTTPRequestHandler):
        def do_POST(self):
            posted.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Mock) as mock:
        threading.Thread(target=mock.serve_forever, args=(0.02,), daemon=True).start()
        address = f"json://127.0.0.1:{mock.server_port}"
        assert main(["serve", str(shares), "--notify", "Ann=nonsense"]) == 2
        assert (
            main(["serve", str(shares), "--notify", f"Ann={address}/ann", "--notify", f"Bob={address}/bob"])
            == 0
        )
        server = room.serve(shares)
        room.until(lambda: posted)
        server.stop()
        server = room.serve(shares)
        ann = room.join(server, ANN)
        room.play(server, [ann], 1)
        room.until(lambda: len(posted) == 2)
        mock.shutdown()
    assert [(path, body["title"], body["message"][:20]) for path, body in posted] == [
        ("/ann", "Shares", "It is your turn, Ann"),
        ("/bob", "Shares", "It is your turn, Bob"),
    ]
    assert address.encode() not in b"".join(ann.bytes) + shares.read_bytes()


def test_games_take_turns_at_the_thinking_processes():
    loop, pool, answers = InstantLoop(), ThinkerPool(1), []
    busy, other = (PooledThinker(pool, loop, InlineBotClient(loop)) for _ in range(2))

    def think_on(answer):
        answers.append(answer)
        if loop.time() < 50:
            loop.call_later(0.5, lambda: busy.ask(lambda: "busy", think_on))

    think_on("busy")
    loop.run(1)
    other.ask(lambda: "other", answers.append)
    loop.run(10)
    assert ("other" in answers, pool.free) == (False, 0)
    loop.run(15)
    assert "other" in answers[:-1]
    loop.run()
    assert (pool.free, answers[-1]) == (1, "busy")
