import math

import pytest
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from tests.ui.board.helpers import pixels, row_of, track
from ufr_desktop.ui.board.marks import AreaMark
from ufr_desktop.ui.board.tiles import Level, TileCache

EXTENT = QRectF(0, 0, 100, 60)


class Wall:
    def __init__(self):
        self.colour, self.painted = "red", []

    def paint(self, painter, area, zoom):
        self.painted.append(area)
        painter.fillRect(area, QColor(self.colour))
        yield


def shown(tiles, level, width=600, height=400):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(0)
    with QPainter(image) as painter:
        bare = tiles.show(painter, level, QPoint(), QRect(0, 0, width, height))
    assert bare.isEmpty()
    return pixels(image)[..., :3].astype(int)


def filled(wall, level):
    tiles = TileCache(wall.paint, EXTENT)
    tiles.want(level, QRectF(0, 0, 600 / level.scale, 400 / level.scale))
    tiles.work(math.inf)
    return tiles


def test_the_cache_is_bounded(qapp):
    wall = Wall()
    tiles = TileCache(wall.paint, EXTENT)
    for zoom in range(20, 50):
        tiles.want(Level(zoom, 1), QRectF(10, 10, 600 / zoom, 400 / zoom))
        tiles.work(math.inf)
    assert len(wall.painted) > 400
    assert len(tiles) <= 128 and tiles.sharp


@pytest.mark.parametrize("zoom", [7, 23.7, 55])
def test_old_tiles_stand_in_without_seams(qapp, zoom):
    assert (shown(filled(Wall(), Level(30, 1)), Level(zoom, 1)) == (255, 0, 0)).all()


def test_a_spoilt_tile_stays_on_show_until_it_alone_is_redrawn(qapp):
    wall, level = Wall(), Level(30, 1)
    tiles = filled(wall, level)
    wall.colour, wall.painted = "blue", []
    tiles.spoil([QRectF(1, 1, 1, 1)])
    assert not tiles.sharp and (shown(tiles, level) == (255, 0, 0)).all()
    tiles.work(math.inf, only_seen=True)
    assert len(wall.painted) == 1
    assert tuple(shown(tiles, level)[30, 30]) == (0, 0, 255)


@pytest.mark.parametrize("level", [Level(31.7, 1), Level(21.3, 1.5)])
def test_tiles_join_into_the_picture_that_one_pass_would_paint(scene, level):
    scene.set_track(
        track(row_of(9, 2, 20), "red") | track([column + 24 * 3 for column in range(4, 12)], "blue")
    )
    scene.set_layer("snow", [AreaMark(row_of(8, 5, 12))])
    area = QRectF(0, 0, 600 / level.scale, 400 / level.scale)
    tiles = TileCache(scene.paint_board, scene.artwork.extent)
    tiles.want(level, area)
    tiles.work(math.inf, only_seen=True)
    whole = QImage(600, 400, QImage.Format.Format_RGB32)
    whole.setDevicePixelRatio(level.ratio)
    with QPainter(whole) as painter:
        painter.scale(level.zoom, level.zoom)
        list(scene.paint_board(painter, area, level.zoom))
    assert (abs(shown(tiles, level) - pixels(whole)[..., :3]).max(axis=2) > 40).mean() < 0.0005
