import json
import re

import pytest

from tests.boards.helpers import SAMPLE, pack_in_the_docs, sample
from ufr_desktop.boards.pack import find_pack, load_board, read_pack, write_pack
from ufr_desktop.cli import main

SKETCH = """name = "Three Towns"
realm = "eurorails"
grid = { columns = 14, rows = 10 }
deck = { cards = 21 }
good = [{ name = "Ale", chips = 3 }, { name = "Fish", chips = 3 }, { name = "Gems", chips = 3 }]
city = [
    { name = "Aston", size = "major", cell = [3, 4], goods = ["Ale"] },
    { name = "Bray", size = "small", cell = [10, 5], goods = ["Fish"] },
    { name = "Cole", size = "small", cell = [9, 3], goods = ["Gems"] },
]
[[land]]
outline = "1,2 6,0.5 12,2 12.5,7 7,8.5 1,7"
"""


@pytest.fixture
def boards(capsys):
    def run(*words, status=0):
        assert main(["boards", *map(str, words)]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def test_list_shows_bundled_and_installed_packs(boards):
    boards("install", SAMPLE)
    assert [pack["key"] for pack in json.loads(boards("list", "--json"))] == [
        "eurorails",
        "iron-dragon",
        "sample-isle",
    ]
    assert re.search("sample-isle +Iron Dragon +Sample Isle", boards("list"))


def test_check_prints_the_figures(boards):
    figures = json.loads(boards("check", SAMPLE, "--json"))
    assert (figures["mileposts"], figures["cities"], figures["demands"]) == (47, 4, 63)
    assert figures["major_pairs"] == {"Alder-Bröck": {"cost": 12, "mileposts": 6}}
    assert re.search("Alder-Bröck +12 +6", boards("check", SAMPLE))


def test_check_names_the_file_and_line_and_exits_2(boards, tmp_path):
    write_pack(sample(("demands.csv", "Alder", "Adler")), tmp_path)
    assert f"{tmp_path / 'demands.csv'}, line 2: unknown city" in boards("check", tmp_path, status=2)


def test_new_copies_a_pack_under_the_folders_name(boards, tmp_path):
    boards("new", tmp_path / "Mine", "--from", SAMPLE)
    assert read_pack(tmp_path / "Mine") == sample(("board.toml", "Sample Isle", "Mine"))
    assert "already exists" in boards("new", tmp_path / "Mine", "--from", SAMPLE, status=2)


def test_draft_keeps_a_copy_of_edits_and_changes_nothing_when_it_fails(boards, tmp_path, user_home):
    assert "sketch.toml: the file is missing" in boards("draft", tmp_path, status=2)
    (tmp_path / "sketch.toml").write_text(SKETCH, encoding="utf-8")
    boards("draft", tmp_path)
    drafted = read_pack(tmp_path)
    assert len(load_board(drafted).cards) == 21

    edited = drafted.files["demands.csv"] + "# checked\n"
    (tmp_path / "demands.csv").write_text(edited, encoding="utf-8")
    boards("draft", tmp_path, "--keep-deck")
    assert (tmp_path / "demands.csv").read_text(encoding="utf-8") == edited
    assert "are kept in" in boards("draft", tmp_path)
    assert read_pack(tmp_path) == drafted
    assert [path.read_text(encoding="utf-8") for path in user_home.glob("replaced/*/*")] == [edited]

    (tmp_path / "sketch.toml").write_text("name =", encoding="utf-8")
    assert "sketch.toml" in boards("draft", tmp_path, status=2)
    assert read_pack(tmp_path).files == drafted.files | {"sketch.toml": "name ="}


def test_deck_prints_the_deck_or_writes_a_pack(boards, tmp_path):
    file = tmp_path / "ours.csv"
    file.write_text(
        "Card;City;Load;Payoff\n7;brock;FISH;12 GP\n7;alder;ale;8\n7;deep;ale;9\n", encoding="utf-8"
    )
    deck = json.loads(boards("deck", file, "--board", SAMPLE, "--json"))
    assert deck[0] == {"card": 7, "load": "Fish", "city": "Bröck", "payoff": 12} and len(deck) == 3
    assert re.search("7 +Fish +Bröck +12", boards("deck", file, "--board", SAMPLE))
    boards("deck", file, "--board", SAMPLE, "--out", tmp_path / "out")
    assert list(load_board(find_pack(tmp_path / "out")).cards) == [7]


def test_the_pack_in_the_docs_is_playable_once_dealt(boards, tmp_path):
    write_pack(pack_in_the_docs(), tmp_path)
    boards("deal", tmp_path)
    figures = json.loads(boards("check", tmp_path, "--json"))
    assert (figures["cities"], figures["demands"], len(figures["corner_steps"])) == (7, 360, 4)
    [warning] = figures["warnings"]
    assert "this board has 4" in warning


def test_import_writes_a_pack(boards, reference, tmp_path):
    assert "146 demand cards" in boards("import", reference / "eurorails", "--out", tmp_path)
    assert load_board(find_pack(tmp_path)).name == "EuroRails, printed deck"
