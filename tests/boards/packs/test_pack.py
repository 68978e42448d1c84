"""Packs as folders."""

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.boards.helpers import SAMPLE, contents, sample
from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.pack import Pack, find_pack, load_board, read_pack, replace_files, write_pack
from ufr_desktop.core.errors import BadInput


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "pack")


def link(path, target):
    with suppress(OSError):
        path.symlink_to(target)
    if not path.is_symlink():
        pytest.skip("Wine makes no links, and Windows only in developer mode")


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")],
)
def test_files_may_be_saved_by_any_editor(folder, encoding, newline):
    for name, text in sample().files.items():
        (folder / name).write_text(text, encoding=encoding, newline=newline)
    assert read_pack(folder) == sample()


def test_files_may_have_a_web_pages_spaces(folder):
    for name, text in sample().files.items():
        (folder / name).write_text(text.replace(" ", "\xa0"), encoding="utf-8")
    assert contents(load_board(read_pack(folder))) == contents(load_board(sample()))


def test_other_text_rides_along_and_the_rest_is_left(folder):
    (folder / "Notes.MD").write_text("mine", encoding="utf-8")
    (folder / "photo.png").write_bytes(b"\x89PNG\0")
    (folder / "._board.toml").write_bytes(b"\0\5\0")
    (folder / "old.txt").mkdir()
    assert read_pack(folder).files == sample().files | {"notes.md": "mine"}


def test_a_link_out_of_the_folder_is_not_followed(folder, tmp_path):
    (tmp_path / "diary.txt").write_text("private", encoding="utf-8")
    link(folder / "notes.txt", tmp_path / "diary.txt")
    with pytest.raises(BadInput, match=r"notes\.txt: this is a link that leads outside"):
        read_pack(folder)


def test_a_link_to_the_folder_itself_is_fine(folder, tmp_path):
    link(tmp_path / "shortcut", folder)
    assert find_pack(tmp_path / "shortcut") == sample()


def test_an_unknown_name_gets_the_likely_one():
    with pytest.raises(BadInput, match='did you mean "eurorails"'):
        find_pack("eurorail")
    assert find_pack("Iron Dragon") == find_pack("iron-dragon")


def test_a_written_pack_reads_back_and_nothing_is_overwritten(tmp_path):
    write_pack(sample(), tmp_path / "new")
    with pytest.raises(BadInput, match="already exists"):
        write_pack(Pack({"board.toml": ""}), tmp_path / "new")
    assert read_pack(tmp_path / "new") == sample()


def test_a_file_name_cannot_lead_out_of_the_folder(tmp_path):
    with pytest.raises(BadInput, match="cannot hold"):
        write_pack(Pack({"../out.txt": ""}), tmp_path / "new")
    assert not (tmp_path / "out.txt").exists()


def test_a_full_disk_spoils_no_file(folder, monkeypatch):
    open_file = Path.open

    def full(path, mode="r", *args, **options):
        if "terrain.txt" in path.name and "w" in mode:
            raise OSError(28, "No space left on device")
        return open_file(path, mode, *args, **options)

    monkeypatch.setattr(Path, "open", full)
    with pytest.raises(BadInput, match="the disk is full"):
        replace_files({"board.toml": "new", "terrain.txt": "new"}, folder)
    assert read_pack(folder) == sample()
    assert len(list(folder.iterdir())) == len(sample().files)


def test_too_large_a_file_or_too_many_are_refused(folder):
    (folder / "big.txt").write_bytes(b"x" * (limits.FILE_BYTES + 1))
    with pytest.raises(BadInput, match=r"big\.txt: the file is over the limit"):
        read_pack(folder)
    for number in range(limits.FILES):
        (folder / f"{number}.txt").touch()
    with pytest.raises(BadInput, match="over the limit of 64"):
        read_pack(folder)


@pytest.mark.parametrize(
    "change",
    [
        ("terrain.txt", "U0|", "".join(f"{row}|{'. ' * 900}\n" for row in range(10, 300, 2)) + "U0|"),
        ("terrain.txt", "U0|", f"10|{'. ' * 2000}\nU0|"),
        ("board.toml", "Fish = {}", "".join(f"G{number} = {{}}\n" for number in range(limits.ENTRIES + 1))),
        ("board.toml", "Sample Isle", "x" * 61),
        ("board.toml", "# Every", "#" * limits.TOML_BYTES),
        ("demands.csv", "1,Ale", "1,Ale,Alder,1\n" * limits.DECK_ROWS + "1,Ale"),
        ("drawing.toml", "5.1,2.3", "1,1 \", '''" + "1,1 " * limits.DRAWN_POINTS + "''', \"5,2"),
    ],
    ids=["points", "columns", "entries", "name", "toml", "deck", "drawing"],
)
def test_a_pack_past_a_limit_is_refused(change):
    with pytest.raises(BadInput, match="over the limit"):
        load_board(sample(change))


def test_the_report_on_a_hopeless_file_has_an_end():
    with pytest.raises(BadInput, match="stopped looking after 200"):
        load_board(sample(("terrain.txt", "U0|", "nonsense\n" * 5000 + "U0|")))


def test_equal_packs_share_one_board_and_an_edited_one_does_not():
    assert load_board(sample()) is load_board(sample())
    assert contents(load_board(sample(("board.toml", "chips = 2", "chips = 5")))) != contents(
        load_board(sample())
    )


def test_a_drawn_pack_loads_without_shapely():
    code = (
        "import sys; from ufr_desktop.boards.packs.pack import find_pack, load_board;"
        "[load_board(find_pack(name)) for name in ('iron-dragon', 'eurorails')];"
        "print('shapely' in sys.modules)"
    )
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8").stdout
        == "False\n"
    )
