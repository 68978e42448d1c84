import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage

from tests.ui.board.helpers import at, pixels, prairie, row_of, shot, track
from ufr_desktop.boards.packs.pack import find_pack, load_board
from ufr_desktop.core.folders import user_folder
from ufr_desktop.core.resources import bundled
from ufr_desktop.ui.art import colours
from ufr_desktop.ui.board import stand_in
from ufr_desktop.ui.board.display_list import polygon
from ufr_desktop.ui.board.picture import board_picture, ground_picture
from ufr_desktop.ui.board.printing.artwork import artwork_of
from ufr_desktop.ui.board.printing.ground_print import ground_file, known_lettering, lettering_file
from ufr_desktop.ui.board.view import BoardView

pytestmark = pytest.mark.usefixtures("qapp")
RED = track(row_of(5, 2, 12), "red")


def first_frame(scene):
    """Of a new view, before it has drawn a tile."""
    view = BoardView(scene)
    view.resize(760, 420)
    view.show()
    image = view.viewport().grab().toImage()
    assert len(view.tiles) == 0
    view.close()
    return image


def share_alike(one, other):
    return (np.abs(one.astype(int) - other).max(axis=2) <= 12).mean()


def kept_files():
    return list(user_folder("cache", "pictures").glob("*"))


def test_the_first_frame_of_an_unseen_board_has_its_track(view):
    view.board_scene.set_track(RED)
    spot = (view.post_point(at(6, 5)) + view.post_point(at(7, 5))) / 2
    assert first_frame(view.board_scene).pixelColor(spot) == colours.colour("red")


def test_a_position_seen_before_is_finished_in_its_first_frame_and_no_other_is(view):
    scene = view.board_scene
    scene.set_track(RED)
    finished, draft = shot(view), pixels(first_frame(scene))
    view.keep_picture()
    assert share_alike(pixels(first_frame(scene)), finished) > 0.95 > 0.9 > share_alike(draft, finished)
    scene.set_track(track(row_of(5, 2, 12), "blue"))
    assert share_alike(pixels(first_frame(scene)), finished) < 0.9


def test_tiles_that_lack_the_latest_track_are_not_kept(view):
    view.finish()
    view.board_scene.set_track(RED)
    view.keep_picture()
    assert kept_files() == []


def test_a_damaged_picture_gives_the_draft(view):
    draft = first_frame(view.board_scene)
    view.finish()
    view.keep_picture()
    (file,) = kept_files()
    whole = file.read_bytes()
    for damaged in (b"", b"not a picture" + whole[-2:], whole[: len(whole) // 2]):
        file.write_bytes(damaged)
        assert first_frame(view.board_scene) == draft


def test_only_the_latest_pictures_are_kept():
    image = QImage(8, 8, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    for length in range(1, stand_in.KEPT + 4):
        line = track(row_of(3, 0, length), "red")
        stand_in.keep(prairie(), line, image)
    assert len(kept_files()) == stand_in.KEPT
    assert stand_in.picture(artwork_of(prairie()), line) == image


def test_a_cache_that_cannot_be_written_is_no_error(view):
    user_folder("cache").write_text("in the way", encoding="utf-8")
    view.finish()
    view.keep_picture()
    assert user_folder("cache").read_text(encoding="utf-8") == "in the way"


def test_the_prints_are_of_the_bundled_boards_as_they_are_drawn_now():
    """If not, run packaging/prints.py."""
    boards = [load_board(find_pack(folder.name)) for folder in bundled("maps").glob("*/")]
    boards = {*boards, *(board.alone for board in boards)}
    assert set(bundled("assets", "prints").iterdir()) == {
        *map(stand_in.print_file, boards),
        *map(ground_file, boards),
        *map(lettering_file, boards),
    }
    for board in boards:
        printed = stand_in.picture(artwork_of(board), {})
        drawn = board_picture(board, width=printed.width())
        assert np.abs(pixels(printed).astype(int) - pixels(drawn)).mean() < 6
        assert (
            np.abs(pixels(QImage(str(ground_file(board)))).astype(int) - pixels(ground_picture(board))).mean()
            < 3
        )


def test_lettering_from_the_prints_is_what_a_search_finds_and_other_labels_are_searched_for():
    """If not, run packaging/prints.py."""
    artwork = artwork_of(load_board(find_pack("eurorails")))
    known = known_lettering(artwork.board, 0)
    stale = [*known[:40], *((text + "x", width, (0, 0, 0)) for text, width, _ in known[40:])]
    searched, *others = (
        [(label.face.text, label.box) for label in artwork.lay_out_names(0, outcomes).labels]
        for outcomes in ((), known, stale)
    )
    for labels in others:
        assert [text for text, _ in labels] == [text for text, _ in searched]
        assert np.allclose([box for _, box in labels], [box for _, box in searched], atol=1)


def test_a_long_line_has_the_same_points_either_way():
    points = np.random.default_rng(1).uniform(-50, 50, (300, 2))
    wanted = [QPointF(x, y) for x, y in points[::2].tolist()]
    assert polygon(points[::2]).toList() == polygon(points[::2].tolist()).toList() == wanted
