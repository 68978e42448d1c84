import itertools

import pytest
from PySide6.QtCore import QLineF, QPointF, QRectF

from tests.ui.board.helpers import at, changed_near, row_of, shot, track
from ufr_desktop.ui.art.colours import COMPANY_COLOURS
from ufr_desktop.ui.board.elbow_room import boxes_of, place_piece, place_tag
from ufr_desktop.ui.board.marks import AreaMark, Cursor, Dots, Flood, Glow, LineMark, Rainbow, RouteMark, Tag
from ufr_desktop.ui.board.pieces import Piece, Pieces, radius_at
from ufr_desktop.ui.board.view import BoardView


def piece_point(scene, key, zoom):
    """Where a piece is drawn just now, in a view at this zoom."""
    (pieces,) = (item for item in scene.items() if isinstance(item, Pieces))
    return pieces.centre(key, zoom)


def test_track_appears_where_it_is_built_in_every_view_and_rubs_out(scene, view, qtbot):
    other = BoardView(scene)
    qtbot.addWidget(other)
    other.resize(400, 300)
    other.centre_on(at(8, 4), 40)
    bare = {it: shot(it) for it in (view, other)}
    scene.set_track(track(row_of(4, 6, 10), "red"))
    for it, before in bare.items():
        assert changed_near(it, before, shot(it), at(8, 4))
        assert not changed_near(it, before, shot(it), at(8, 6))
    scene.set_track({})
    assert (shot(view) == bare[view]).all()


def test_only_changed_track_is_drawn_again(scene):
    old, told = track(row_of(4, 2, 20), "red"), []
    scene.set_track(old)
    scene.redrawn.connect(told.extend)
    scene.set_track(dict(old))
    assert told == []
    scene.set_track(old | track(row_of(4, 5, 6), "blue"))
    assert len(told) == 1 and told[0].contains(scene.point(at(5, 4))) and told[0].width() < 3


def test_a_milepost_shows_through_the_track(scene, view):
    view.centre_on(at(8, 4), 100)
    before = shot(view)
    scene.set_track(track(row_of(4, 6, 10), "orange"))
    assert not changed_near(view, before, shot(view), at(8, 4), 3)


@pytest.mark.parametrize(
    ("mark", "post"),
    [
        (LineMark(row_of(4, 6, 12), "red", now=2), at(7, 4)),
        (LineMark(row_of(4, 6, 12), "red", now=2), at(11, 4)),
        (RouteMark([*row_of(4, 6, 9), at(14, 4)], "blue", now=2), at(7, 4)),
        (Dots({at(8, 4)}, "green"), at(8, 4)),
        (Tag(at(8, 4), "<i>12</i>\n2 turns", icon="coins"), at(8, 3)),
        (Glow(at(19, 13), "Wine"), at(19, 13)),
        (AreaMark(row_of(4, 6, 12), "Snow"), at(6, 4)),
        (Flood({"Slow"}, "Flood"), at(16, 2)),
        (Rainbow(), at(12, 10)),
        (Cursor(at(8, 4)), at(8, 4)),
    ],
)
def test_a_mark_shows_where_it_belongs_until_its_layer_is_cleared(scene, view, mark, post):
    before = shot(view)
    scene.set_layer("test", [mark])
    after = shot(view)
    assert changed_near(view, before, after, post, 12)
    assert not changed_near(view, before, after, at(1, 1), 12)
    scene.clear_layer("test")
    assert (shot(view) == before).all()


def test_empty_marks_draw_nothing(scene, view):
    before = shot(view)
    scene.set_layer(
        "test",
        [LineMark([], "red"), RouteMark([3], "red"), Dots([], "red"), AreaMark([], "x"), Flood(["No"], "x")],
    )
    assert (shot(view) == before).all()


def test_tags_at_one_point_keep_apart_and_inside_the_window():
    window, placed = QRectF(0, 0, 400, 300), []
    for _ in range(5):
        placed.append(
            place_tag(QRectF(0, 0, 90, 22), QPointF(10, 8), 10, window, boxes_of(placed), boxes_of([]))
        )
    assert all(map(window.contains, placed))
    assert not any(a.intersects(b) for a, b in itertools.combinations(placed, 2))


def test_a_tag_stands_further_off_rather_than_touch_a_name():
    name, goods = QRectF(60, 60, 80, 32), QRectF(60, 108, 80, 32)
    tag = place_tag(
        QRectF(0, 0, 20, 20),
        QPointF(100, 100),
        10,
        QRectF(0, 0, 400, 300),
        boxes_of([]),
        boxes_of([name, goods]),
    )
    assert not tag.intersects(name) and not tag.intersects(goods)


def test_a_piece_stands_further_off_rather_than_pin_across_a_name():
    name, goods = QRectF(-60, -14, 120, 10), QRectF(-22, 5, 44, 40)
    off = place_piece(QPointF(), 10, boxes_of([QRectF(-1, -1, 2, 2)]), [], boxes_of([name, goods])) * 10
    assert not any(name.contains(off * step / 20) for step in range(21))
    assert not name.intersects(QRectF(off.x() - 10, off.y() - 10, 20, 20))


@pytest.mark.parametrize("count", [2, 3, 6])
def test_pieces_on_one_milepost_fan_out(scene, count):
    scene.set_pieces({key: Piece("train", key, at(8, 4)) for key in COMPANY_COLOURS[:count]})
    for zoom in (7, 40):
        spots = [piece_point(scene, key, zoom) for key in scene.pieces]
        assert min(QLineF(a, b).length() for a, b in itertools.combinations(spots, 2)) * zoom > 2 * radius_at(
            zoom
        )


def test_a_piece_points_away_from_where_it_came(scene, view):
    view.centre_on(at(8, 4), 30)
    before = shot(view)
    scene.set_pieces({0: Piece("train", "red", at(8, 4), came_from=at(7, 4), loads=("wine",))})
    assert changed_near(view, before, shot(view), at(9, 4), 2)
    assert not changed_near(view, before, shot(view), at(7, 4), 2)


def test_a_piece_glides_along_its_path_through_later_refreshes(scene, qtbot):
    scene.set_animated(True)
    scene.set_pieces({0: Piece("train", "red", at(6, 4))})
    moved = {0: Piece("train", "red", at(8, 4))}
    scene.set_pieces(moved, {0: row_of(4, 7, 8)})
    scene.set_pieces(moved)
    assert piece_point(scene, 0, 30) == scene.point(at(6, 4))
    qtbot.waitUntil(lambda: not scene.gliding)
    assert piece_point(scene, 0, 30) == scene.point(at(8, 4))


def test_an_undone_move_or_no_animation_puts_a_piece_straight_there(scene):
    scene.set_animated(True)
    scene.set_pieces({0: Piece("ship", "red", at(12, 4))}, {0: row_of(4, 6, 12)})
    scene.set_pieces({0: Piece("ship", "red", at(6, 4))})
    assert not scene.gliding
    scene.set_pieces({0: Piece("ship", "red", at(12, 4))}, {0: row_of(4, 6, 12)})
    scene.set_animated(False)
    assert piece_point(scene, 0, 30) == scene.point(at(12, 4))


def test_a_shaded_city_shows_beyond_its_symbol(scene, view):
    view.centre_on(at(19, 13), 40)
    before, spot = shot(view), view.post_point(at(19, 13))
    scene.set_layer("strike", [AreaMark([at(19, 13)])])
    assert (shot(view) != before)[spot.y(), spot.x() + 26].any()
