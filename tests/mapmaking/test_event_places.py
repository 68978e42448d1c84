import pytest

from tests.boards.helpers import sample
from ufr_desktop.boards.packs.pack import Pack, find_pack
from ufr_desktop.mapmaking.event_places import missed_events


@pytest.mark.parametrize("name", ["iron-dragon", "eurorails"])
def test_the_bundled_boards_have_every_place(name):
    assert missed_events(find_pack(name)) == []


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("iron-dragon", "Nordkassel", "Nordkastel", 'the city "Nordkastel" is missed by event card 127'),
        ("iron-dragon", "= Bright", "= Dim", "no such region: Bright (cards 123 and 133)"),
        ("iron-dragon", "rainbow = true", "rainbow = false", "no such link: Rainbow Bridge (card 121)"),
        ("eurorails", "Rhein", "Rhine", 'the river "Rhine" is missed by event card 156'),
        ("eurorails", "Atlantic Ocean", "The Pond", "no such sea: Atlantic Ocean (card 159)"),
    ],
)
def test_a_renamed_place_is_missed(name, old, new, words):
    files = {file: text.replace(old, new) for file, text in find_pack(name).files.items()}
    [warning] = missed_events(Pack(files))
    assert warning.warning and words in warning.message


def test_missing_terrain_is_missed():
    pack = sample(("terrain.txt", ". v .", ". . ."))
    assert "volcano (card 125)" in str(missed_events(pack))
    assert "volcano" not in str(missed_events(sample()))
