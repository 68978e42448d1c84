"""No work is lost: not by a crash, and not when another program writes the pack."""

import pytest

from tests.boards.helpers import sample
from tests.mapmaking.editing.helpers import island, spot
from ufr_desktop.boards.model import Terrain
from ufr_desktop.boards.packs.pack import write_pack
from ufr_desktop.core.errors import BadInput
from ufr_desktop.mapmaking.editing.folder import JOURNAL, ChangedOutside, DesignFolder
from ufr_desktop.mapmaking.editing.ground_edits import paint_terrain
from ufr_desktop.mapmaking.editing.proof import make_proof


@pytest.fixture
def edited(tmp_path):
    """The sample pack's folder, and an edit that has reached only the journal."""
    write_pack(sample(), tmp_path)
    folder = DesignFolder(tmp_path)
    design = paint_terrain(folder.open().design, [spot(4, 1)], Terrain.ALPINE)
    folder.note(design)
    return folder, design


def retitle(path):
    text = (path / "board.toml").read_text(encoding="utf-8")
    (path / "board.toml").write_text(text.replace("Sample Isle", "Theirs"), encoding="utf-8")


def test_an_edit_survives_a_crash_even_between_two_of_the_packs_files(edited, tmp_path):
    _, design = edited
    assert DesignFolder(tmp_path).open().design == design
    (tmp_path / "terrain.txt").write_text("torn", encoding="utf-8")
    assert DesignFolder(tmp_path).open().design == design


def test_the_authors_files_are_kept_when_the_editor_first_replaces_them(edited, tmp_path):
    folder, design = edited
    kept = folder.write(design, make_proof(design, {}).files)
    assert (kept / "terrain.txt").read_text(encoding="utf-8") == sample().files["terrain.txt"]
    assert not (tmp_path / JOURNAL).exists()
    assert DesignFolder(tmp_path).open().design.ground.get(spot(4, 1)) is Terrain.ALPINE


def test_another_programs_change_is_never_written_over(edited, tmp_path):
    folder, design = edited
    retitle(tmp_path)
    with pytest.raises(ChangedOutside):
        folder.write(design, make_proof(design, {}).files)
    opened = DesignFolder(tmp_path).open()
    assert (opened.design.name, opened.rescued) == ("Theirs", design)


def test_a_damaged_journal_leaves_the_board_as_last_saved(edited, tmp_path):
    (tmp_path / JOURNAL).write_bytes((tmp_path / JOURNAL).read_bytes()[:99])
    opened = DesignFolder(tmp_path).open()
    assert opened.design.ground.get(spot(4, 1)) is Terrain.FOREST and "damaged" in opened.notice


def test_a_folder_of_other_things_is_left_alone(tmp_path):
    (tmp_path / "letter.txt").write_text("Dear Sian", encoding="utf-8")
    with pytest.raises(BadInput, match="new or empty folder"):
        DesignFolder(tmp_path).open()
    assert [path.name for path in tmp_path.iterdir()] == ["letter.txt"]
    assert DesignFolder(tmp_path / "new").open(island()).design == island()
