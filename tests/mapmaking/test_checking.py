import pytest

from tests.boards.helpers import SAMPLE, sample, two_shores
from ufr_desktop.boards.packs.pack import Pack, find_pack
from ufr_desktop.boards.packs.problems import InvalidPack
from ufr_desktop.mapmaking.checking import check_pack, playable_pack, require_playable

NO_TUNNEL = ("board.toml", 'North = { surface = "5,4", underground = "U0,0" }', "")


def found(pack, warnings=False):
    problems = check_pack(pack, necks=False)
    return [str(it) for it in problems if it.warning == warnings and "most goals" not in it.message]


@pytest.mark.parametrize("name", ["iron-dragon", "eurorails"])
def test_the_bundled_packs_have_no_problem(name):
    assert check_pack(find_pack(name)) == []


def test_a_small_board_has_only_warnings():
    goal, neck = check_pack(playable_pack(SAMPLE))
    assert goal.warning and "this board has 2" in goal.message
    assert neck.warning and neck.message.startswith("Deep must admit 3 companies")


def test_a_place_behind_a_single_gap_is_found_however_far_off_the_gap_is():
    """ID-21"""
    files = find_pack("iron-dragon").files
    narrow = {
        name: text.replace("8|~ ~ ~ p . . m . ~ ~ . .", "8|~ ~ ~ p . . m . ~ ~ ~ .")
        for name, text in files.items()
        if name != "regions.txt"
    }
    too_few = "must admit 2 companies (ID-21), but there is room for only 1 line to it"
    assert [problem.message for problem in check_pack(Pack(narrow))] == [
        f"Kenare {too_few}",
        f'the port "Kenare port" at 10,4 {too_few}',
    ]


def test_every_problem_is_reported_at_once():
    pack = sample(
        NO_TUNNEL,
        ("board.toml", 'goods = ["Fish"], ', ""),
        ("terrain.txt", "~ ~ . . . . . v", "~ ~ . . p . . v"),
        ("demands.csv", "3,Fish,Cold Fell", "3,Fish,Cold Fall"),
    )
    assert found(pack) == [
        "board.toml, line 9: no city supplies Fish",
        "board.toml, line 16: Deep is unreachable: no track can join it to Alder",
        'demands.csv, line 9: unknown city "Cold Fall"; did you mean "Cold Fell"?',
        'terrain.txt, line 5: the port "Alder port" at 3,4 has no sea point (~) next to it',
    ]
    with pytest.raises(InvalidPack, match="4 problems"):
        require_playable(pack)


def test_a_faulty_city_is_one_problem_and_not_many():
    assert found(sample(("board.toml", '"2,2"', '"2,22"'))) == [
        "board.toml, line 13: Alder: terrain.txt has nothing at 2,22"
    ]


def test_six_companies_need_cards():
    """UFR-1"""
    deck = sample().files["demands.csv"]
    assert found(sample(("demands.csv", deck[deck.index("21,Ale") :], ""))) == [
        "demands.csv: the deck has 20 cards; six companies need 21 or more"
    ]


def test_a_misnamed_file_gets_the_likely_name():
    files = sample().files
    files["demand.csv"] = files.pop("demands.csv")
    assert "no demand cards" in found(Pack(files))[0]
    assert 'did you mean "demands.csv"' in found(Pack(files), warnings=True)[0]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("board.toml", ", exchange = true", ""), "with no city with exchange, this board serves only"),
        (("board.toml", ", sells_spells = true", ""), "sells_spells"),
        (("board.toml", 'North = "-1,0"\nEast = "9,0"\nWest = "-1,5"', ""), "no corner"),
        (("water.toml", "0,0/1,0", "2,0/3,0"), "no way by sea to the East corner"),
        (("demands.csv", "2,Ale,Alder", "2,Fish,Alder"), "line 5: warning: Alder asks for Fish"),
        (
            ("terrain.txt", " 5| ~ ~", " 5| ~ ~ . . . . . . . . j . . .\n#"),
            "the sea is drawn under 2 mileposts",
        ),
        (("water.toml", "Styx", "Lethe"), "Lethe is not drawn"),
    ],
)
def test_warnings_on_an_iron_dragon_board(change, words):
    assert found(sample(change)) == []
    assert words in "".join(found(sample(change), warnings=True))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"major"', '"medium"', "no major city"),
        (
            'Dover = "5,1"',
            'Dover = "5,1"\nSpare = "8,1"',
            'line 14: the port "Spare" at 8,1 belongs to no ferry',
        ),
        ("[ports]", '[[magic_links]]\ncities = ["Alder", "Bröck"]\n[ports]', "EuroRails has no magic links"),
        ('"eurorails"', '"iron-dragon"', "ships, not ferries"),
    ],
)
def test_errors_on_a_eurorails_board(old, new, words):
    assert found(two_shores()) == []
    assert words in "".join(found(two_shores((old, new))))


def test_a_first_landfall_needs_a_ferry_within_one_turns_building():
    """UFR-40: plain 1 and a small city 3 lie on the way."""
    assert found(two_shores(("price = 4", "price = 16")), warnings=True) == []
    assert "UFR-40" in found(two_shores(("price = 4", "price = 17")), warnings=True)[0]
