"""Benchmarks of how reading a pack grows with its board."""

import gc
import tracemalloc
from functools import partial

from ufr_desktop.bench.measuring import Figure, milliseconds
from ufr_desktop.boards.model import Demand
from ufr_desktop.boards.packs import grid
from ufr_desktop.boards.packs.deck import DECK_FILE, deck_text
from ufr_desktop.boards.packs.grid import GridSpot
from ufr_desktop.boards.packs.pack import Pack
from ufr_desktop.boards.packs.parts.water import WATER_FILE
from ufr_desktop.boards.packs.problems import Problems
from ufr_desktop.boards.packs.reading import read_board
from ufr_desktop.boards.packs.schema import BOARD_FILE

_TILE = 10  # a square of this many columns and rows holds a city, a river, a lake and two cards
_SMALL, _LARGE = (6, 5), (20, 15)  # tiles across and down: about 3,000 and 30,000 mileposts


def figures() -> dict[str, Figure]:
    small, large = tiled_pack(*_SMALL), tiled_pack(*_LARGE)
    about = "a board of 29,700 mileposts against ten times one of 2,970, each with its coast derived"
    times = [(_load_time(large), sum(_load_time(small) for _ in range(10))) for _ in range(2)]
    ours, baseline = map(min, zip(*times, strict=True))
    return {
        "pack_load_time": Figure(ours, baseline, "ms", f"processor time to load {about}"),
        "pack_load_memory": Figure(
            _megabytes(large), 10 * _megabytes(small), "MB", f"peak heap to load {about}"
        ),
    }


def tiled_pack(across: int, down: int) -> Pack:
    """A pack with everything in proportion to its area."""
    letters = {
        GridSpot(False, row, column): "..m.f.."[(3 * column + row) % 7]
        for row in range(down * _TILE)
        for column in range(across * _TILE)
        if (column % _TILE, row % _TILE) != (1, 8)
    }
    tiles = [(column * _TILE, row * _TILE) for row in range(down) for column in range(across)]
    goods = ("Ale", "Fish", "Gems")
    board = [
        'format = 1\nname = "Tiles"\nrealm = "eurorails"\n[goods]',
        *(f"{good} = {{}}" for good in goods),
        "[cities]",
    ]
    rivers, cards = ["[rivers]"], {}
    for number, (x, y) in enumerate(tiles):
        size = "small" if number % 8 else "major"
        board.append(
            f'C{number} = {{ size = "{size}", at = "{x + 3},{y + 3}", goods = ["{goods[number % 3]}"] }}'
        )
        gaps = [f"{x + 7},{row}/{x + 8},{row}" for row in range(y, y + _TILE)]
        gaps += [f"{x + 8 - row % 2},{row}/{x + 7 + row % 2},{row + 1}" for row in range(y, y + _TILE - 1)]
        rivers.append(f'R{number} = "{" ".join(gaps)}"')
        for card in (2 * number + 1, 2 * number + 2):
            cards[card] = [Demand(good, f"C{(card + i) % len(tiles)}", 20) for i, good in enumerate(goods)]
    return Pack(
        {
            BOARD_FILE: "\n".join(board),
            grid.TERRAIN_FILE: grid.grid_text(letters, 0, {}),
            WATER_FILE: "\n".join(rivers),
            DECK_FILE: deck_text(cards),
        }
    )


def _load(pack: Pack) -> object:
    """As a game does, past the cache and with the graph."""
    problems = Problems(pack.files)
    board = read_board(problems)
    problems.raise_errors()
    return board.neighbours


def _load_time(pack: Pack) -> float:
    gc.collect()
    return milliseconds(partial(_load, pack))


def _megabytes(pack: Pack) -> float:
    tracemalloc.start()
    try:
        _load(pack)
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()
