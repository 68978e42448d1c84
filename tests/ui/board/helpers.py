from functools import cache
from itertools import pairwise

import numpy as np
from PySide6.QtGui import QImage

from ufr_desktop.boards.lattice import around, point
from ufr_desktop.boards.model import (
    Art,
    Board,
    City,
    Course,
    Gap,
    Good,
    MagicLink,
    Milepost,
    Terrain,
    section,
)
from ufr_desktop.core.realm import Realm

COLUMNS, ROWS = 24, 16


def at(column, row):
    return row * COLUMNS + column


def row_of(row, first, last):
    return [at(column, row) for column in range(first, last + 1)]


def track(posts, colour):
    return {section(a, b): colour for a, b in pairwise(posts)}


@cache
def prairie():
    """All land, with a major city, two others, and a river down the right."""
    cells = [(column, row) for row in range(ROWS) for column in range(COLUMNS)]
    cities = [
        City("Hub", Terrain.MAJOR_CITY, tuple(at(*it) for it in [(4, 12), *around((4, 12))]), ("Wine",)),
        City("<b>Ash</b>", Terrain.SMALL_CITY, (at(20, 2),), ("Mithril",)),
        City("Łęk", Terrain.MEDIUM_CITY, (at(19, 13),)),
    ]
    sizes = {post: city.size for city in cities for post in city.posts}
    return Board(
        name="Prairie",
        realm=Realm.EURORAILS,
        posts=tuple(Milepost(it, point(it), sizes.get(at(*it), Terrain.PLAIN)) for it in cells),
        gaps={section(at(*a), at(*b)): Gap() for a in cells for b in around(a) if b in cells},
        cities={city.name: city for city in cities},
        goods={"Wine": Good("Wine", 3, "wine"), "Mithril": Good("Mithril", 3, "mithril")},
        cards={},
        magic_links=(MagicLink(("Hub", "Łęk"), rainbow=True),),
        art=Art(rivers=(Course("Slow", ((16.25, 0), (16.25, 6), (16.25, 12))),)),
    )


def pixels(image):
    """Rows of red, green, blue and alpha."""
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)


def shot(view):
    view.finish()
    return pixels(view.viewport().grab().toImage()).astype(int)


def changed_near(view, before, after, post, pixels_around=6):
    spot, reach = view.post_point(post), pixels_around
    window = np.s_[spot.y() - reach : spot.y() + reach, spot.x() - reach : spot.x() + reach]
    assert before[window].size
    return bool((before[window] != after[window]).any())
