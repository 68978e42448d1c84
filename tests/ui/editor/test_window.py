"""The editor, by mouse and keys."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from tests.boards.helpers import sample
from tests.mapmaking.editing.helpers import island, spot
from tests.ui.clipping import clipped
from tests.ui.editor.helpers import LEFT, Driver
from tests.ui.helpers import flush
from ufr_desktop.boards.model import Terrain
from ufr_desktop.boards.packs.pack import find_pack, load_board, read_pack, write_pack
from ufr_desktop.cli import main
from ufr_desktop.core.realm import Realm
from ufr_desktop.mapmaking.editing import sheet_edits
from ufr_desktop.ui.editor import outputs
from ufr_desktop.ui.editor.launching import open_editor
from ufr_desktop.ui.editor.panels import card_table

CTRL = Qt.KeyboardModifier.ControlModifier


def draw_a_realm(editor):
    editor.press("Outline")
    editor.drag((2, 2), (17, 2), (17, 13), (2, 13), (2, 2))
    editor.press("Mountain")
    editor.press("Brush")
    editor.drag((12, 7), (14, 7))
    editor.press("River")
    editor.drag((9, 6), (9, 15))
    editor.enter("Wye")
    editor.press("Major")
    for place, name, good in (
        ((5, 5), "Aston", "Ale"),
        ((14, 4), "Bray", "Fish"),
        ((5, 10), "Cole", "Slate"),
    ):
        editor.click(*place)
        editor.enter(name, good)
    editor.press("Ferry")
    editor.drag((5, 1), (14, 14))
    editor.tab("Cards")
    editor.press("Deal a deck")
    editor.bench._pause.start(0)
    editor.until(lambda: editor.design.cards)
    editor.settle()


def test_a_realm_is_drawn_from_nothing_installed_and_all_undone(edit):
    blank = sheet_edits.blank_design("Cymru", Realm.EURORAILS, 20, 16)
    editor = edit(blank)
    draw_a_realm(editor)
    assert editor.window.problems.summary.text().startswith("Ready to play")
    editor.press("Install")
    board = load_board(find_pack("cymru"))
    assert {name: city.goods for name, city in board.cities.items()} == {
        "Aston": ("Ale",),
        "Bray": ("Fish",),
        "Cole": ("Slate",),
    }
    assert board.goods["Ale"].symbol == "beer" and len(board.ferries) == 1 and len(board.cards) == 24
    assert next(post.terrain for post in board.posts if post.cell == (13, 7)) is Terrain.MOUNTAIN
    assert board.events[0].rivers == ("Wye",)  # UFR-54
    drawn = editor.design
    editor.window.cards.count.setFocus()  # a box in which nothing is being typed leaves the keys alone
    for _ in range(20):
        editor.key(Qt.Key.Key_Z, CTRL)
    assert editor.design == blank
    for _ in range(20):
        editor.key(Qt.Key.Key_Y, CTRL)
    assert editor.design == drawn


def test_a_stroke_shows_before_it_ends_and_escape_gives_it_up(edit):
    editor = edit(island())
    editor.window.view.finish()
    editor.window.view._settled()
    editor.press("Sea")
    where = editor._pixel((9, 8))
    before = editor.window.view.viewport().grab().toImage().pixelColor(where)
    editor.drag((8, 8), (12, 8), release=False)
    during = editor.window.view.viewport().grab().toImage().pixelColor(where)
    assert during.blue() > during.red() and before.blue() < before.red()
    editor.key(Qt.Key.Key_Escape)
    QTest.mouseRelease(editor.window.view.viewport(), LEFT, pos=where)
    assert editor.design == island()


def test_a_board_is_fitted_for_the_cross_over(edit):
    editor = edit(sheet_edits.set_underground(island(Realm.IRON_DRAGON), 6, 6))
    editor.press("Select")
    editor.drag((5, 10), (7, 11))
    editor.press("Exchanges money")
    editor.press("Sells cross-over spells")
    editor.press("Port")
    editor.click(10, 3)
    editor.press("Corner")
    editor.click(10, 0)
    editor.press("Magic link")
    editor.drag((5, 5), (14, 10))
    editor.press("Tunnel")
    editor.click(10, 8)
    editor.click(2, 2, True)
    editor.press("Region")
    editor.enter("Powys")
    editor.click(9, 6)
    design = editor.design
    moved = design.cities["Y Rhŷl"]
    assert (moved.at, moved.exchange, moved.sells_spells) == (spot(7, 11), True, True)
    assert list(design.ports.values()) == [spot(10, 3)] and design.corners["North"] == spot(10, 0)
    assert [link.cities for link in design.links] == [("Aston", "Dene")]
    assert list(design.tunnels.values()) == [(spot(10, 8), spot(2, 2, True))]
    assert design.regions.get(spot(9, 6)) == "Powys"
    editor.settle()
    assert not [problem for problem in editor.problems if "alone" in problem]


def test_a_map_edit_marks_the_cards_that_it_breaks_and_a_problem_leads_to_its_place(edit):
    editor = edit(island())
    editor.tab("Cards")
    QGuiApplication.clipboard().setText("Ale\tDene\t12\nFish\tAston\t9\nSlate\tBray\t40\n")
    editor.press("Paste")
    editor.settle()
    model = editor.window.cards.model
    assert [model.index(0, column).data() for column in range(5)] == [1, "Ale", "Dene", 12, 8]
    editor.press("Sea")
    editor.drag((11, 7), (11, 14))
    editor.drag((11, 8), (18, 8))
    editor.settle()
    faults = [bool(model.index(row, card_table.CARD).data(Qt.ItemDataRole.ToolTipRole)) for row in range(3)]
    assert faults == [True, False, True]
    first = editor.window.view.board_scene.layer("problems")[0]
    assert (first.text, first.at) == ("Cut off", editor.design.point(spot(14, 10)))
    row = next(row for row, text in enumerate(editor.problems) if text.startswith("Dene is unreachable"))
    listed = editor.window.problems.list
    listed.scrollToItem(listed.item(row))
    QTest.mouseClick(listed.viewport(), LEFT, pos=listed.visualItemRect(listed.item(row)).center())
    assert editor.window.selection.name.text() == "Dene"
    editor.press("Install")
    assert "not installed" in editor.said


def test_the_command_line_and_the_editor_take_turns(edit, tmp_path, capsys):
    folder = tmp_path / "board"
    write_pack(sample(), folder)
    editor = edit()
    editor.settle()
    assert read_pack(folder) == sample()
    assert main(["boards", "events", str(folder)]) == 0
    editor.bench.look_outside()
    editor.until(lambda: editor.design.events)
    editor.settle()
    editor.tab("Events")
    editor.window.events.title.setFocus()
    editor.window.events.title.selectAll()
    editor.enter("<b>Deluge")
    assert editor.design.events[0].title == "<b>Deluge"
    editor.window.close()
    capsys.readouterr()
    assert main(["boards", "check", str(folder), "--json"]) == 0 and json.loads(capsys.readouterr().out)
    assert load_board(read_pack(folder)).events[0].title == "<b>Deluge"


def test_work_that_cannot_be_saved_keeps_the_window_open(edit, tmp_path):
    editor = edit(island())
    editor.settle()
    editor.press("Forest")
    editor.click(9, 8)
    editor.bench._disk.wait()
    (tmp_path / "board").rename(tmp_path / "stick")
    editor.window.close()
    assert editor.window.isVisible() and "not saved" in editor.said
    (tmp_path / "stick").rename(tmp_path / "board")
    editor.press("Try again")
    assert " f " in (tmp_path / "board" / "terrain.txt").read_text(encoding="utf-8")


def test_nothing_is_cut_off_on_a_small_screen(edit):
    editor = edit(island(Realm.IRON_DRAGON))
    editor.window.resize(1366, 700)
    editor.press("Select")
    editor.click(5, 5)
    editor.press("Region")
    for tab in ("Place", "Goods", "Cards", "Events", "Board", "Try it"):
        editor.tab(tab)
        flush()
        assert clipped(editor.window, [editor.window.toolbox]) == []
    assert editor.window.size().toTuple() == (1366, 700)


@pytest.mark.long
def test_with_its_own_processes_a_realm_is_tried_shared_and_printed(editors, qtbot, tmp_path):
    editor = Driver(
        open_editor(tmp_path / "board", sheet_edits.blank_design("Cymru", Realm.EURORAILS, 20, 16)), qtbot
    )
    draw_a_realm(editor)
    trial = editor.window.trial
    trial.games.setValue(1)
    editor.key(Qt.Key.Key_F5)
    editor.until(lambda: trial.bar.value() > 0)
    editor.press("Forest")
    editor.click(8, 8)  # the work goes on meanwhile
    editor.until(lambda: trial.trial.games and not trial.running, 300)
    assert trial.length.text().startswith("Won in") and editor.window.view.board_scene.layer("heat")[0].shares
    outputs.share(editor.bench, tmp_path / "cymru.ufrboard")
    editor.until((tmp_path / "cymru.ufrboard").exists)
    editor.settle()
    assert read_pack(tmp_path / "cymru.ufrboard") == read_pack(tmp_path / "board")
    editor.press("Print")
    editor.window.findChild(outputs.PrintDialog).start(tmp_path / "cymru.pdf")
    editor.until((tmp_path / "cymru.pdf").exists)
    assert (tmp_path / "cymru.pdf").read_bytes().count(b"/Type /Page\n") > 4
