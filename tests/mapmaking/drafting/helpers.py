import shapely

from tests.boards.helpers import dry_land
from ufr_desktop.boards.model import Terrain, ends
from ufr_desktop.mapmaking.drafting import draft_board

HEAD = 'name = "Isle"\nrealm = "iron-dragon"\ngrid = { columns = 14, rows = 12 }\n'
ISLE = '[[land]]\nsmooth = false\noutline = "1.7,1.5 11.8,1.5 11.8,9.5 1.7,9.5"\n'  # columns and rows 2 up


def draft(text="", land=ISLE):
    return draft_board({"sketch.toml": f"{HEAD}{text}\n{land}"})


def terrain(board):
    return {it.cell: it.terrain for it in board.posts if not it.underground}


def gap_cells(board, wanted):
    pairs = (ends(pair) for pair, gap in board.gaps.items() if wanted(gap))
    return {tuple(sorted(board.posts[post].cell for post in pair)) for pair in pairs}


def disagreements(board):
    """Every place where the drawing says one thing and the mileposts or gaps another."""
    land = dry_land(board)
    shore = land.boundary
    rivers = [(it.name, shapely.LineString(it.points)) for it in board.art.rivers]
    shapely.prepare([land, shore, *(line for _, line in rivers)])
    found = []
    for post in board.posts:
        spot, afloat = shapely.Point(post.at), post.terrain is Terrain.SEA
        if not post.underground and (land.contains(spot) == afloat or shore.dwithin(spot, 0.08)):
            found.append(("shore", post.cell))
        if not afloat:
            found += [(name, post.cell) for name, line in rivers if line.dwithin(spot, 0.2)]
    for pair, gap in board.gaps.items():
        a, b = (board.posts[post] for post in ends(pair))
        across = shapely.LineString([a.at, b.at])
        if not a.underground and gap.inlet == land.contains(across):
            found.append(("inlet", a.cell, b.cell))
        if set(gap.rivers) != {name for name, line in rivers if line.intersects(across)}:
            found.append(("rivers", a.cell, b.cell))
    return found
