import pytest

from tests.boards.helpers import SAMPLE, sample
from ufr_desktop.boards.pack import find_pack, load_board, read_pack, write_pack
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.realm import Realm
from ufr_desktop.mapmaking.shelf import install_deck, install_pack, list_packs, remove_pack


def keys(realm=None):
    return [pack.key for pack in list_packs(realm)]


def written(tmp_path, *changes):
    write_pack(sample(*changes), tmp_path / "pack")
    return tmp_path / "pack"


def test_an_installed_pack_is_listed_after_the_bundled_one_of_its_realm():
    pack = install_pack(SAMPLE)
    assert (pack.name, pack.bundled) == ("Sample Isle", False)
    assert keys(Realm.IRON_DRAGON) == ["iron-dragon", "sample-isle"]
    assert keys(Realm.EURORAILS) == ["eurorails"]
    assert find_pack(pack.key) == sample()


def test_installing_again_replaces_nothing(tmp_path):
    assert install_pack(SAMPLE) == install_pack(SAMPLE / "board.toml")
    assert install_pack(written(tmp_path, ("board.toml", "chips = 2", "chips = 3"))).key == "sample-isle-2"
    assert find_pack("sample-isle") == sample()


@pytest.mark.parametrize(
    ("name", "key"),
    [("../../Up", "up"), ("CON", "boardcon"), ("東京", "board"), ("Iron Dragon", "iron-dragon-2")],
)
def test_any_name_gives_a_safe_folder(tmp_path, user_home, name, key):
    pack = install_pack(written(tmp_path, ("board.toml", "Sample Isle", name)))
    assert (pack.name, pack.folder) == (name, user_home / "boards" / key)


def test_an_unplayable_pack_is_not_installed(tmp_path):
    with pytest.raises(BadInput, match="no city supplies Fish"):
        install_pack(written(tmp_path, ("board.toml", 'goods = ["Fish"], ', "")))
    assert keys() == ["eurorails", "iron-dragon"]


def test_a_deck_is_installed_on_a_copy_of_its_board(tmp_path):
    file = tmp_path / "Ours.csv"
    file.write_text(sample().files["demands.csv"].replace("Alder,11", "alder,99 GP"), encoding="cp1252")
    board = load_board(find_pack(install_deck(file, install_pack(SAMPLE).key).key))
    assert (board.name, board.cards[1][0].payoff) == ("Sample Isle, Ours", 99)


def test_a_spoilt_pack_is_listed_with_its_problem_and_offered_for_no_realm():
    (install_pack(SAMPLE).folder / "board.toml").write_text("format = 7", encoding="utf-8")
    assert "newer release" in list_packs()[-1].problem
    assert keys(Realm.IRON_DRAGON) == ["iron-dragon"]


def test_a_removed_pack_is_kept_aside_and_a_bundled_one_stays():
    assert read_pack(remove_pack(install_pack(SAMPLE).key)) == sample()
    with pytest.raises(BadInput, match="not a pack that you installed"):
        remove_pack("eurorails")
    assert keys() == ["eurorails", "iron-dragon"]
