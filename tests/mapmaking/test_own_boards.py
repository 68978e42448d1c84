"""Computer players finish games on packs that are not our own."""

import json

import pytest

from tests.boards.helpers import pack_in_the_docs
from ufr_desktop.boards.packs.pack import write_pack
from ufr_desktop.cli import main

pytestmark = pytest.mark.long


def winner(capsys, goal, *folders):
    capsys.readouterr()
    boards = [word for folder in folders for word in ("--board", str(folder))]
    assert main(["simulate", "--goal", goal, "--companies", "2", "--seed", "1", "--json", *boards]) == 0
    return json.loads(capsys.readouterr().out)["winner"]


@pytest.mark.parametrize(
    ("goal", "sources"),
    [
        ("iron-dragon", ["iron-dragon"]),
        ("eurorails", ["eurorails"]),
        ("evening", ["iron-dragon", "eurorails"]),
    ],
)
def test_a_game_on_the_imported_packs_has_a_winner(reference, tmp_path, capsys, goal, sources):
    for source in sources:
        assert main(["boards", "import", str(reference / source), "--out", str(tmp_path / source)]) == 0
    assert winner(capsys, goal, *(tmp_path / source for source in sources)) in ("Red", "Blue")


@pytest.mark.parametrize("goal", ["iron-dragon", "evening"])
def test_a_game_on_the_pack_in_the_docs_has_a_winner(tmp_path, capsys, goal):
    write_pack(pack_in_the_docs(), tmp_path)
    assert main(["boards", "deal", str(tmp_path)]) == 0
    assert winner(capsys, goal, tmp_path) in ("Red", "Blue")
