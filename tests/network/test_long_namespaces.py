"""Two machines, as network namespaces joined to each other and to nothing else. It needs root on Linux.

On Debian: apt-get install iproute2 nftables vde-switch vde-wirefilter
"""

import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from tests.network.processes import ROOT, recorded, running, whole_game
from tests.network.tables import de18_save
from ufr_desktop.network.phrase import phrase_of

TOOLS = ("ip", "nft", "vde_switch", "wirefilter")
HOST, GUESTS = "10.77.0.1", "10.77.0.2"
DELAY_MS, LOSS_PERCENT, PARTITION_SECONDS = 200, 2, 30  # the delay and the loss are each way

pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(
        sys.platform != "linux" or os.geteuid() != 0 or not all(map(shutil.which, TOOLS)),
        reason=f"it needs root on Linux, and {', '.join(TOOLS)}",
    ),
]


def run(*command):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, timeout=60).stdout


def inside(namespace):
    return "ip", "netns", "exec", namespace


@pytest.fixture
def machines():
    with ExitStack() as stack:
        names = [f"ufr-{os.getpid()}-{part}" for part in ("host", "guests")]
        for name in names:
            run("ip", "netns", "add", name)
            stack.callback(run, "ip", "netns", "delete", name)
            run("ip", "-n", name, "link", "set", "lo", "up")
        yield names, stack


def bring_up(names):
    run("ip", "-n", names[0], "link", "set", "ufr1", "netns", names[1])
    for number, (name, address) in enumerate(zip(names, (HOST, GUESTS), strict=True)):
        run("ip", "-n", name, "address", "add", f"{address}/24", "dev", f"ufr{number}")
        run("ip", "-n", name, "link", "set", f"ufr{number}", "up")


def drop(names, percent):
    rule = f"iifname != lo numgen random mod 100 <= {percent - 1} counter drop"
    chain = f"chain arriving {{ type filter hook input priority 0; {rule}; }}"
    rules = f"flush ruleset; table inet faults {{ {chain}; }}"
    for name in names:
        run(*inside(name), "nft", rules)


def test_a_game_finishes_through_delay_loss_and_a_partition(machines, tmp_path):
    (host, guests), stack = names, _ = machines
    for tap in ("ufr0", "ufr1"):
        run("ip", "-n", host, "tuntap", "add", tap, "mode", "tap")
    hub = tmp_path / "hub"
    for tool in (
        ("vde_switch", "--hub", "--tap", "ufr0", "--sock", hub),
        ("wirefilter", "-v", f"{hub}:tap://ufr1", "-d", DELAY_MS),
    ):
        stack.enter_context(running(*inside(host), *tool, stdin=subprocess.PIPE))
        time.sleep(3)
    bring_up(names)
    drop(names, LOSS_PERCENT)
    call = f"socket.socket().connect_ex(('{HOST}', 1))"
    knock = f"import socket, time; start = time.time(); {call}; print(time.time() - start)"
    round_trip = min(float(run(*inside(guests), sys.executable, "-c", knock)) for _ in range(3))
    assert 2 * DELAY_MS <= 1000 * round_trip < 4 * DELAY_MS

    path, record = de18_save(tmp_path / "a.ufr"), tmp_path / "0.jsonl"
    with whole_game(path, tmp_path, listen=HOST, at_host=inside(host), at_guests=inside(guests)) as finish:
        deadline = time.monotonic() + 600
        while not record.exists() or record.read_bytes().count(b'"step":') < 50:
            assert time.monotonic() < deadline
            time.sleep(1)
        drop(names, 100)
        time.sleep(2)
        cut_at = record.stat().st_size
        time.sleep(PARTITION_SECONDS - 2)
        assert record.stat().st_size == cut_at
        drop(names, LOSS_PERCENT)
        finish(3000)
    assert b"counter packets 0 " not in run(*inside(guests), "nft", "list", "ruleset")
    calls = sum(message["type"] == "Welcome" for message in recorded(record))
    print(f"Round trip {1000 * round_trip:.0f} ms. The first seat connected {calls} times.")


def test_a_table_is_found_and_joined_in_one_room(machines, tmp_path, monkeypatch):
    (host, guests), _ = names, _ = machines
    run("ip", "-n", host, "link", "add", "ufr0", "type", "veth", "peer", "name", "ufr1")
    bring_up(names)
    monkeypatch.delenv("UFR_LISTEN")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    laptop = sys.executable, "-m", "tests.network.in_a_room"
    with (
        running(
            *inside(host), *laptop, de18_save(tmp_path / "Club night.ufr"), stdin=subprocess.PIPE
        ) as hosting,
        running(*inside(guests), *laptop) as visiting,
    ):
        joined, fingerprint = visiting.communicate(timeout=300)[0].decode().splitlines()
        reach, phrase = hosting.communicate(timeout=60)[0].decode().splitlines()
    assert joined == "Club night 1"
    assert f"Only computers on this network can reach this table ({HOST}," in reach
    assert phrase == phrase_of(fingerprint, int(phrase.split()[-1]))
