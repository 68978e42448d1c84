import itertools
from dataclasses import replace

import pytest
import shapely
from PySide6.QtCore import QPointF

from tests.mapmaking.small_boards import drawn
from tests.ui.board.helpers import at, pixels, prairie, row_of, track
from ufr_desktop.boards.model import Art, Caption, Course, Gap, Terrain, ends, section
from ufr_desktop.boards.packs.pack import find_pack, load_board
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.realm import Realm
from ufr_desktop.ui.board.display_list import area_of
from ufr_desktop.ui.board.picture import board_picture, scene_picture
from ufr_desktop.ui.board.pieces import Piece
from ufr_desktop.ui.board.printing.artwork import artwork_of
from ufr_desktop.ui.board.printing.decorations import legend_rows
from ufr_desktop.ui.board.printing.geography import Geography
from ufr_desktop.ui.board.printing.style import STYLES

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture(params=Realm)
def artwork(request):
    return artwork_of(load_board(find_pack(request.param.value)))


def test_at_every_zoom_each_city_is_named_and_no_label_touches_another_or_a_place(artwork):
    whole = min(650 / artwork.extent.width(), 480 / artwork.extent.height())
    for names in {artwork.names(min(whole * 1.1**step, 160)) for step in range(35)}:
        shapes = [label.shape for label in names.labels]
        touching = shapely.STRtree(shapes + names.obstacles).query(shapes, "intersects")
        assert all(a == b for a, b in touching.T), names.zoom
        cities = [label.face for label in names.labels if label.face.text in artwork.board.cities]
        assert set(artwork.board.cities) - {face.text for face in cities} == set(), names.zoom
        assert min(face.height for face in cities) > 7


def test_close_up_every_good_is_shown_and_every_ferry_priced(artwork):
    for zoom in (18, 30, 160):
        names = artwork.names(zoom)
        texts = [label.face.text for label in names.labels]
        assert all(
            len(names.of_city[city.centre]) == 2 for city in artwork.board.cities.values() if city.goods
        )
        assert sorted(int(it) for it in texts if it.isdigit()) == sorted(
            it.price for it in artwork.board.ferries
        )


def assert_panels_hide_nothing(artwork):
    panels = artwork.layout.panels
    assert {"title", "legend", "rose"} <= panels.keys()
    assert all(map(artwork.extent.contains, panels.values()))
    assert not any(a.intersects(b) for a, b in itertools.combinations(panels.values(), 2))
    for post in artwork.board.posts:
        solid = [panels["title"], panels["legend"]] if post.terrain is Terrain.SEA else panels.values()
        assert not any(panel.contains(QPointF(*post.at)) for panel in solid)


def test_the_bundled_boards_have_room_for_their_panels(artwork):
    assert_panels_hide_nothing(artwork)
    assert artwork.geography.sea.contains(area_of(artwork.layout.panels["rose"]).centroid)


@pytest.mark.parametrize("realm", Realm)
@pytest.mark.parametrize(
    "picture", ["a", "a.^+~~", "...... ..A..b ...... ~~~+~~", "a . . . . . . . . . . . . b"]
)
def test_any_small_board_is_drawn_with_its_panels_in_a_margin(realm, picture):
    board = drawn(picture, realm=realm)
    assert_panels_hide_nothing(artwork_of(board))
    assert (pixels(board_picture(board, width=300))[..., :3] == (194, 54, 44)).all(axis=2).any()


def test_a_careless_drawing_is_still_drawn():
    art = Art(
        land=(((0, 0), (23, 13), (23, 0), (0, 13)), ((1, 1), (2, 2)), ()),
        lakes=(((5, 5), (5, 5), (5, 5)),),
        rivers=(Course("Dry", ()), Course("Dot", ((3, 3), (3, 3))), Course("", ((1, 1), (9, 1), (1, 1)))),
        captions=(
            Caption("", (3, 3), "sea"),
            Caption("Far", (900, 900), "region"),
            Caption("Odd", (9, 9), "?"),
        ),
    )
    board = replace(prairie(), name="", art=art)
    assert board_picture(board, width=800).width() == 800
    texts = {label.face.text for label in artwork_of(board).names(20).labels}
    assert "Odd" in texts and "Far" not in texts


def test_an_inlet_that_the_coast_leaves_out_is_shown_as_water():
    pair = section(at(8, 4), at(9, 4))
    board = replace(prairie(), gaps=prairie().gaps | {pair: Gap(inlet=True)})
    line = shapely.LineString([board.posts[post].at for post in ends(pair)])
    assert not Geography(prairie()).sea.intersects(line)
    assert Geography(board).sea.intersects(line) and not Geography(board).sea.intersects(line.boundary)


def test_the_legend_prices_what_the_board_has():
    """ID-15, ER-17."""

    def prices(realm):
        return {
            name: price for _, name, price in legend_rows(load_board(find_pack(realm.value)), STYLES[realm])
        }

    dragon, europe = map(prices, Realm)
    assert {
        "Jungle": "3",
        "Rock": "5",
        "Port": "2",
        "River": "+2",
        "Inlet or lake": "+3",
    }.items() <= dragon.items()
    assert {"Clear": "1", "Alpine": "5", "Ferry port": "4–16"}.items() <= europe.items()
    assert "Jungle" not in europe


@pytest.mark.parametrize("width", [90, 700, 2000])
def test_a_picture_of_any_size_has_track_and_pieces_in_their_places(scene, width):
    bare = pixels(scene_picture(scene, width)).astype(int)
    scene.set_track(track(row_of(4, 6, 10), "blue"))
    scene.set_pieces({0: Piece("train", "black", at(21, 8))})
    change = abs(pixels(scene_picture(scene, width)) - bare).sum(axis=2)
    assert bare.shape[1] == width

    def changed(post, dx=0.0):
        spot = (
            (scene.point(post) + QPointF(dx, 0) - scene.sceneRect().topLeft())
            * width
            / scene.sceneRect().width()
        )
        return change[int(spot.y()) - 1 : int(spot.y()) + 2, int(spot.x()) - 1 : int(spot.x()) + 2].max() > 40

    assert changed(at(8, 4), 0.5) and changed(at(21, 8)) and not changed(at(8, 9))


def test_an_impossibly_large_picture_is_refused(scene):
    with pytest.raises(BadInput, match="too large"):
        scene_picture(scene, 2_000_000)
