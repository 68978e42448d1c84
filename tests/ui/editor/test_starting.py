"""The ways into the editor: from the start screen, over a picture, from another board and from a friend."""

import struct
import zlib

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from tests.boards.helpers import sample
from tests.mapmaking.editing.helpers import spot
from tests.ui.editor.helpers import Driver
from tests.ui.helpers import click, manager  # noqa: F401
from ufr_desktop.boards.packs.archive import write_archive
from ufr_desktop.boards.packs.pack import find_pack
from ufr_desktop.mapmaking.editing import sheet_edits
from ufr_desktop.ui.editor.launching import BoardChooser


@pytest.fixture
def chooser(editors, in_line, qtbot):
    made = BoardChooser()
    made.show()
    yield made
    if not editors:
        made.close()


def picture(path, width=100, height=150):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.red)
    image.save(str(path))
    return path


def test_the_start_screen_opens_the_editor_and_a_shared_board_is_installed(manager, tmp_path):  # noqa: F811
    window = manager.windows[0]
    click(window.content.tiles["Board editor"])
    assert isinstance(manager.window_set.dialog("board editor"), BoardChooser)
    write_archive(sample().files, tmp_path / "isle.ufrboard")
    manager.files.open(tmp_path / "isle.ufrboard")
    assert "Sample Isle is installed" in window.notice.message.text and find_pack("sample-isle") == sample()
    (tmp_path / "isle.ufrboard").write_bytes(b"PK")
    manager.files.open(tmp_path / "isle.ufrboard")
    assert "damaged" in window.notice.message.text


def test_a_picture_is_traced_moved_scaled_and_hidden(chooser, editors, qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(sheet_edits, "_TRACED_POINTS", 300)
    chooser.trace(picture(tmp_path / "Wales (1).png"))
    editor = Driver(*editors.values(), qtbot)
    assert sheet_edits.size_of(editor.design.frame) == (13, 23)
    editor.drag((2, 2), (10, 2), (10, 12), (2, 12))
    assert editor.design.is_land(spot(6, 7))
    editor.press("Picture")
    (x, y), width = editor.design.tracing.centre, editor.design.tracing.width
    editor.drag((4, 4), (6, 4))
    editor.window.options.tracing.width_box.stepUp()
    assert (*editor.design.tracing.centre, editor.design.tracing.width) == pytest.approx(
        (x + 2, y, width + 0.5), abs=0.1
    )

    def redness():
        colour = editor.window.view.viewport().grab().toImage().pixelColor(editor._pixel((8, 20)))
        return colour.red() - colour.blue()

    assert redness() > 50
    editor.key(Qt.Key.Key_H)
    assert redness() < 50
    traced = editor.design
    (tmp_path / "notes.png").write_text("not a picture", encoding="utf-8")
    editor.window.options.tracing.trace(tmp_path / "notes.png")
    assert "not a PNG, JPEG or BMP" in editor.said and editor.design is traced


def with_size(png, width, height):
    head = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + head + struct.pack(">I", zlib.crc32(head)) + png[33:]


@pytest.mark.parametrize(
    ("name", "spoil", "cause"),
    [
        ("cut.jpg", lambda data: data[:-20], "damaged or incomplete"),
        ("empty.png", lambda data: b"", "not a PNG"),
        ("vast.png", lambda data: with_size(data, 30_000, 30_000), "30,000 by 30,000 pixels, over the limit"),
    ],
)
def test_a_bad_picture_starts_no_board(chooser, editors, tmp_path, user_home, name, spoil, cause):
    path = picture(tmp_path / name)
    path.write_bytes(spoil(path.read_bytes()))
    chooser.trace(path)
    assert cause in chooser.problem.text() and not editors and not list(user_home.glob("drawn boards/*"))


def test_a_friends_board_is_copied_under_a_new_title(chooser, editors, tmp_path):
    write_archive(sample().files, tmp_path / "isle.ufrboard")
    chooser.name.setText("My/Isle?")
    chooser.copy(tmp_path / "isle.ufrboard")
    ((folder, window),) = editors.items()
    assert (folder.name, window.bench.design.name) == ("myisle", "My/Isle?")
    assert list(window.bench.design.cities) == ["Alder", "Bröck", "Cold Fell", "Deep"]
