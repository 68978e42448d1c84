import json
import re

import pytest

from tests.boards.helpers import SAMPLE, pack_in_the_docs, sample
from ufr_desktop.boards.packs.pack import find_pack, load_board, read_pack, write_pack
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
        "sleeping-wyrm",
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


def test_a_sketch_may_be_typed_as_loosely_as_a_pack(boards, tmp_path):
    sketch = SKETCH.replace('"eurorails"', '"EuroRails"').replace("rows = 10", 'rows = "10"')
    (tmp_path / "sketch.toml").write_text(sketch, encoding="utf-8")
    assert "21 demand cards" in boards("draft", tmp_path)
    (tmp_path / "sketch.toml").write_text(sketch.replace('"EuroRails"', "“EuroRails”"), encoding="utf-8")
    assert "sketch.toml, line 2: not valid TOML: use straight quotes" in boards("draft", tmp_path, status=2)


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
    goal, *events = figures["warnings"]
    assert "this board has 4" in goal
    assert "no such city: Nordkassel (card 127)" in events[0]


def test_a_folder_comes_before_the_installed_pack_of_its_name(boards, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    boards("new", "mine", "--from", SAMPLE)
    boards("install", "mine")
    deck = tmp_path / "mine" / "demands.csv"
    deck.write_text(sample(("demands.csv", "Alder", "Adler")).files["demands.csv"], encoding="utf-8")
    assert "Adler" in boards("check", "mine", status=2)
    assert "Adler" in boards("new", "copy", "--from", "mine", status=2)
    assert main(["simulate", "--goal", "iron-dragon", "--board", "mine"]) == 2
    assert "Adler" in capsys.readouterr().err
    deck.parent.rename("elsewhere")
    deck.parent.mkdir()  # a folder that holds no pack
    assert "can be played" in boards("check", "mine")


def test_a_folder_never_takes_the_place_of_a_bundled_board_unasked(boards, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pack(sample(), tmp_path / "eurorails")
    assert "Sample Isle" in boards("check", "eurorails")
    assert load_board(find_pack("eurorails")).name == "EuroRails"


def test_remove_says_where_the_files_are_kept(boards, user_home):
    boards("install", SAMPLE)
    assert 'did you mean "sample-isle"' in boards("remove", "sample-isl", status=2)
    for name in ("eurorails", "..", SAMPLE):
        assert "not a pack that you installed" in boards("remove", name, status=2)
    assert str(user_home / "replaced" / "sample-isle") in boards("remove", "sample-isle")
    assert "sample-isle" not in boards("list")


@pytest.mark.parametrize(
    "name", ["board.toml", "terrain.txt", "water.toml", "drawing.toml", "demands.csv", "Demands.CSV"]
)
def test_draft_replaces_no_file_of_another_kind(boards, tmp_path, name):
    (tmp_path / "sketch.toml").write_text(
        SKETCH + '[[river]]\nname="R"\nline="8,2.5 8.5,8"', encoding="utf-8"
    )
    (tmp_path / name).write_text('name = "My shopping list"', encoding="utf-8")
    assert "so it is kept" in boards("draft", tmp_path, status=2)
    assert {path.name for path in tmp_path.iterdir()} == {"sketch.toml", name}
    assert "shopping" in (tmp_path / name).read_text(encoding="utf-8")


def test_deal_keeps_the_old_deck_byte_for_byte_and_spares_a_protected_one(boards, tmp_path, user_home):
    write_pack(sample(), tmp_path)
    deck, old = tmp_path / "demands.csv", sample().files["demands.csv"].encode("utf-16")
    deck.write_bytes(old)
    deck.chmod(0o444)
    assert "write-protected" in boards("deal", tmp_path, status=2)
    deck.chmod(0o644)
    boards("deal", tmp_path)
    assert [path.read_bytes() for path in user_home.glob("replaced/*/*")] == [old]


@pytest.mark.parametrize("command", ["draft", "deal"])
@pytest.mark.parametrize(
    ("sketch", "words"),
    [
        ("deck = {x = " + "[" * 5000 + "]" * 5000 + "}", "over the limit of 20 deep"),
        ("deck" + ".x" * 100_000 + " = 1", "over the limit of 20 deep"),
        ("seed = " + "9" * 5000, "over the limit of 200"),
        ("#" * 1_000_001, "over the limit of 1,000,000"),
        ("[decks]\ncards = 30", 'did you mean "deck"'),
    ],
    ids=["brackets", "dots", "number", "size", "table"],
)
def test_a_sketch_past_a_limit_or_with_an_unknown_table_is_refused(boards, tmp_path, command, sketch, words):
    write_pack(sample(), tmp_path)
    (tmp_path / "sketch.toml").write_text(sketch, encoding="utf-8")
    assert words in boards(command, tmp_path, status=2)


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ('[[lake]]\noutline = "' + "0,0 999,0 999,999 " * 40 + '"', "over the limit of 100,000"),
        ('[[lake]]\noutline = "3,3 4,3 4,4"\n' * 2001, "over the limit of 2,000"),
        ("[deck]\nnorth = 10", 'unknown key "north"'),
    ],
    ids=["length", "entries", "stray key"],
)
def test_a_faulty_sketch_is_refused_even_if_the_deck_is_kept(boards, tmp_path, more, words):
    (tmp_path / "sketch.toml").write_text(
        SKETCH.replace("deck = { cards = 21 }", "") + more, encoding="utf-8"
    )
    assert words in boards("draft", tmp_path, "--keep-deck", status=2)


def test_import_writes_a_pack(boards, reference, tmp_path):
    assert "146 demand cards" in boards("import", reference / "eurorails", "--out", tmp_path)
    assert load_board(find_pack(tmp_path)).name == "EuroRails, printed deck"


def test_a_shared_file_installs_and_is_drawn(boards, tmp_path, qapp):
    boards("share", SAMPLE, tmp_path / "isle.ufrboard")
    assert "installed as sample-isle" in boards("install", tmp_path / "isle.ufrboard")
    boards("picture", "sample-isle", tmp_path / "isle.png", "--width", 300)
    assert (tmp_path / "isle.png").read_bytes()[16:20] == (300).to_bytes(4)


@pytest.mark.parametrize(
    ("command", "name"), [("share", "a.ufrboard"), ("print", "a.pdf"), ("picture", "a.png")]
)
def test_no_output_replaces_a_file_of_another_kind(boards, tmp_path, qapp, command, name):
    (tmp_path / name).write_text("Dear Sian", encoding="utf-8")
    assert name in boards(command, SAMPLE, tmp_path / name, status=2)
    assert (tmp_path / name).read_text(encoding="utf-8") == "Dear Sian"
