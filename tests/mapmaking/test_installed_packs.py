from pathlib import Path

import pytest

from tests.boards.helpers import SAMPLE, sample
from ufr_desktop.boards.packs.pack import find_pack, load_board, read_pack, write_pack
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.realm import Realm
from ufr_desktop.mapmaking.installed_packs import install_deck, install_pack, list_packs, remove_pack


def keys(realm=None):
    return [pack.key for pack in list_packs() if realm in (None, pack.realm)]


def written(tmp_path, *changes):
    write_pack(sample(*changes), tmp_path / "pack")
    return tmp_path / "pack"


def test_an_installed_pack_is_listed_after_the_bundled_one_of_its_realm():
    pack = install_pack(SAMPLE).pack
    assert (pack.name, pack.bundled) == ("Sample Isle", False)
    assert keys(Realm.IRON_DRAGON) == ["iron-dragon", "sleeping-wyrm", "sample-isle"]
    assert keys(Realm.EURORAILS) == ["eurorails"]
    assert find_pack(pack.key) == sample()


def test_installing_again_replaces_the_pack_and_keeps_all_that_was_in_its_folder(tmp_path):
    first = install_pack(SAMPLE)
    assert install_pack(SAMPLE / "board.toml") == install_pack(first.pack.folder) == first
    (first.pack.folder / "photo.png").write_bytes(b"\0mine")
    change = ("board.toml", "chips = 2", "chips = 3")
    second = install_pack(written(tmp_path, change))
    assert keys() == ["eurorails", "iron-dragon", "sleeping-wyrm", "sample-isle"]
    assert find_pack("sample-isle") == sample(change)
    assert read_pack(second.earlier) == sample()
    assert (second.earlier / "photo.png").read_bytes() == b"\0mine"


def test_another_board_whose_name_gives_the_same_key_replaces_nothing(tmp_path):
    install_pack(SAMPLE)
    assert install_pack(written(tmp_path, ("board.toml", "Sample Isle", "Sample Isle!"))).earlier is None
    assert find_pack("sample-isle") == sample()


@pytest.mark.parametrize("failing", ["touch", "rename"])
def test_a_failed_install_leaves_the_earlier_pack_in_place(tmp_path, user_home, monkeypatch, failing):
    install_pack(SAMPLE)
    changed = written(tmp_path, ("board.toml", "chips = 2", "chips = 3"))

    def full(*args, **options):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, failing, full)
    with pytest.raises(BadInput, match=r"full|No space"):
        install_pack(changed)
    assert find_pack("sample-isle") == sample()
    assert [path.name for path in (user_home / "boards").iterdir()] == ["sample-isle"]


@pytest.mark.parametrize(
    ("name", "key"),
    [("../../Up", "up"), ("CON", "boardcon"), ("東京", "board"), ("Iron Dragon", "iron-dragon-2")],
)
def test_any_name_gives_a_safe_folder(tmp_path, user_home, name, key):
    pack = install_pack(written(tmp_path, ("board.toml", "Sample Isle", name))).pack
    assert (pack.name, pack.folder) == (name, user_home / "boards" / key)


def test_an_unplayable_pack_is_not_installed(tmp_path):
    with pytest.raises(BadInput, match="no city supplies Fish"):
        install_pack(written(tmp_path, ("board.toml", 'goods = ["Fish"], ', "")))
    assert keys() == ["eurorails", "iron-dragon", "sleeping-wyrm"]


def test_a_deck_is_installed_on_a_copy_of_its_board(tmp_path):
    file = tmp_path / "Ours.csv"
    file.write_text(sample().files["demands.csv"].replace("Alder,11", "alder,99 GP"), encoding="cp1252")
    board = load_board(find_pack(install_deck(file, install_pack(SAMPLE).pack.key).pack.key))
    assert (board.name, board.cards[1][0].payoff) == ("Sample Isle", 99)
    assert [pack.label for pack in list_packs()][-2:] == ["Sample Isle", "Sample Isle, with the deck Ours"]


def test_a_spoilt_pack_is_listed_with_its_problem_and_offered_for_no_realm():
    (install_pack(SAMPLE).pack.folder / "board.toml").write_text("format = 7", encoding="utf-8")
    assert "newer release" in list_packs()[-1].problem
    assert keys(Realm.IRON_DRAGON) == ["iron-dragon", "sleeping-wyrm"]


def test_a_removed_pack_is_kept_aside_and_a_bundled_one_stays():
    assert read_pack(remove_pack(install_pack(SAMPLE).pack.key)) == sample()
    with pytest.raises(BadInput, match="not a pack that you installed"):
        remove_pack("eurorails")
    assert keys() == ["eurorails", "iron-dragon", "sleeping-wyrm"]
