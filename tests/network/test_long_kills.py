"""The host and its guests are killed at random, and every acknowledged action is looked for in the save."""

import io
import json
import multiprocessing
import os
import random
import sys
import time
from contextlib import redirect_stderr, redirect_stdout

import msgspec
import pytest

from tests.network.tables import crayon_save, de18_save
from ufr_desktop.assist.de18.orders import De18Orders
from ufr_desktop.cli import main
from ufr_desktop.games.registry import open_session
from ufr_desktop.network.joining.guest import Guest
from ufr_desktop.network.joining.outbox import Outbox
from ufr_desktop.network.messages import Send

pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(sys.platform == "win32", reason="it forks, to start quickly"),
]

KILLS = 50  # of the host, and of guests, in each of the two games


def serve(home, path, printed):
    os.environ["UFR_HOME"] = home
    with printed.open("w", encoding="utf-8") as out, redirect_stdout(out), redirect_stderr(io.StringIO()):
        main(["serve", str(path), "--port", "0", "--json"])


def join(link, journal):
    """`ufr join --computer`, which also notes what it sends and what the host acknowledges."""
    file, put, hear, steps = journal.open("ab", buffering=0), Outbox.put, Guest._hear, {}

    def note(*entry):
        file.write(msgspec.json.encode(entry) + b"\n")

    def noting_put(outbox, message):
        if isinstance(message, Send):
            steps[message.serial] = steps["seen"] + 1, message.request.actions[0]
            note("sent", *steps[message.serial])
        put(outbox, message)

    def noting_hear(guest, data):
        message = json.loads(data)
        if message["type"] == "Done":
            note("done", *steps[message["serial"]])
        elif message["type"] == "Update":
            steps["seen"] = message["step"]
            note("seen", message["step"], None)
        hear(guest, data)

    Outbox.put, Guest._hear = noting_put, noting_hear
    sys.exit(main(["join", link, "--computer", "easy", "--wait", "600"]))


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def entries(journal):
    return [json.loads(line) for line in journal.read_bytes().splitlines()]


@pytest.mark.parametrize("game", ["crayon", "18de"])
def test_no_acknowledged_action_is_lost_or_repeated(tmp_path, user_home, game):
    path, printed = tmp_path / "a.ufr", tmp_path / "printed"
    if game == "crayon":
        crayon_save(path, companies=3)
    else:
        with open_session(de18_save(path)) as session:
            for seat in session.people:  # so that every step is a guest's
                session.notes.set_orders(seat, De18Orders(idle=False))
    context, dice, processes = multiprocessing.get_context("forkserver"), random.Random(1), {}
    context.set_forkserver_preload([__name__, "ufr_desktop.cli.serve", "ufr_desktop.cli.join", "networkx"])
    work = {"host": (serve, str(user_home), path, printed)}

    def start(name):
        processes[name] = context.Process(target=work[name][0], args=work[name][1:])
        processes[name].start()

    def kill(name):
        assert processes[name].is_alive()
        processes[name].kill()
        processes[name].join()

    def acknowledged():
        return sum(journal.read_bytes().count(b'["done"') for journal in journals)

    journals = [tmp_path / f"{number}.jsonl" for number in range(3)]
    try:
        printed.touch()
        start("host")
        wait_for(lambda: printed.read_bytes().endswith(b"\n"))
        for number, seat in enumerate(json.loads(printed.read_bytes())["seats"]):
            journals[number].touch()
            work[number] = join, seat["invitation"], journals[number]
            start(number)
        for victim in dice.sample(["host"] * KILLS + dice.choices(range(3), k=KILLS), 2 * KILLS):
            before = acknowledged()
            wait_for(lambda before=before: acknowledged() > before)
            time.sleep(dice.uniform(0, 0.03))
            kill(victim)
            start(victim)
        before = acknowledged()
        wait_for(lambda: acknowledged() > before + 5)
    finally:
        for process in processes.values():
            process.kill()
            process.join()

    played = dict(enumerate(open_session(path, read_only=True).history.actions(), 1))
    notes = [entry for journal in journals for entry in entries(journal)]
    done = [(step, action) for kind, step, action in notes if kind == "done"]
    sent = [(step, action) for kind, step, action in notes if kind == "sent"]
    assert not [(step, action) for step, action in done if played.get(step) != action], "lost"
    assert len({step for step, _ in done}) == len(done) > 2 * KILLS
    assert not [row for row in played.items() if row not in sent], "played, but not sent for that step"
    for journal in journals:
        seen = [step for kind, step, _ in entries(journal) if kind == "seen"]
        assert seen == sorted(seen)
    print(f"{game}: {len(played)} steps, {len(done)} acknowledged, {len(sent)} sent")
