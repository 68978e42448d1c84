"""The third bundled board."""

import json

import pytest

from ufr_desktop.boards.packs.pack import find_pack
from ufr_desktop.cli import main
from ufr_desktop.mapmaking.checking import check_pack
from ufr_desktop.mapmaking.event_places import missed_events


def test_it_has_no_warning_and_so_serves_for_the_cross_over():
    pack = find_pack("sleeping-wyrm")
    assert check_pack(pack) + missed_events(pack) == []


@pytest.mark.long
@pytest.mark.parametrize("goal", ["iron-dragon", "ultimate"])
def test_three_hard_players_finish_on_it(goal, capsys):
    main(
        f"simulate --goal {goal} --board sleeping-wyrm --companies 3 --level hard --seed 5000 --json".split()
    )
    assert json.loads(capsys.readouterr().out)["winner"] is not None
