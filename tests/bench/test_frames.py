from tests.ui.board.helpers import prairie, row_of, track
from ufr_desktop.bench import frames
from ufr_desktop.bench.flat_board import flat_scene
from ufr_desktop.ui.board.scene import BoardScene
from ufr_desktop.ui.board.view import BoardView


def test_the_baseline_has_an_item_for_each_element(qapp):
    board = prairie()
    flat = flat_scene(board, track(row_of(4, 2, 12), "red"))
    rivers, sections, cities_and_names, goods = 1, 10, 6, 2
    assert len(flat.items()) == len(board.posts) + rivers + sections + cities_and_names + goods


def test_the_tour_zooms_and_pans_into_cold_tiles(qtbot):
    scene = BoardScene(prairie())
    view = BoardView(scene)
    qtbot.addWidget(view)
    view.resize(600, 400)
    view.show()
    view.finish()
    zooms, cold = set(), 0
    for move in frames.tour(view):
        (move or view.finish)()
        view.viewport().grab()
        zooms.add(view.zoom)
        cold += not view.tiles.sharp
    view.close()
    assert max(zooms) > 2 * min(zooms) and cold > 20 and view.fitted
