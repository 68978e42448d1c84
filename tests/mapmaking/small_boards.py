"""Tiny boards from text pictures."""

from ufr_desktop.boards.lattice import around, point
from ufr_desktop.boards.model import Board, City, Gap, Good, Milepost, Terrain, section
from ufr_desktop.core.realm import Realm

TERRAIN = {
    ".": Terrain.PLAIN,
    "^": Terrain.MOUNTAIN,
    "+": Terrain.PORT,
    "=": Terrain.ENTRANCE,
    "~": Terrain.SEA,
}


def drawn(picture, goods=None, realm=Realm.EURORAILS):
    """One character a cell, and `_` for none. A letter is a city of that name: major if it is a capital."""
    marks = {
        (column, row): mark
        for row, line in enumerate(picture.split())
        for column, mark in enumerate(line)
        if mark != "_"
    }
    terrain = {cell: TERRAIN.get(mark) for cell, mark in marks.items()}
    post = {cell: index for index, cell in enumerate(marks)}
    cities = {}
    for cell, name in marks.items():
        if name.isalpha():
            size = Terrain.MAJOR_CITY if name.isupper() else Terrain.SMALL_CITY
            cells = [cell, *around(cell)] if name.isupper() else [cell]
            terrain |= dict.fromkeys(cells, size)
            cities[name] = City(name, size, tuple(post[it] for it in cells), (goods or {}).get(name, ()))
    land = {cell for cell in marks if terrain[cell] is not Terrain.SEA}
    return Board(
        name="Small",
        realm=realm,
        posts=tuple(Milepost(cell, point(cell), terrain[cell]) for cell in marks),
        gaps={section(post[a], post[b]): Gap() for a in land for b in around(a) if b in land},
        cities=cities,
        goods={name: Good(name, 3, name.lower()) for city in cities.values() for name in city.goods},
        cards={},
    )


def at(board, column, row):
    return next(post for post, it in enumerate(board.posts) if it.cell == (column, row))
