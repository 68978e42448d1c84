"""Small designs, made by the editor's own edits."""

from tests.boards.helpers import sample
from ufr_desktop.boards.model import Terrain
from ufr_desktop.boards.packs.grid import GridSpot
from ufr_desktop.core.realm import Realm
from ufr_desktop.mapmaking.editing import card_edits, ground_edits, place_edits
from ufr_desktop.mapmaking.editing.design import DesignCity
from ufr_desktop.mapmaking.editing.opening import design_of
from ufr_desktop.mapmaking.editing.proof import make_proof
from ufr_desktop.mapmaking.editing.review import review
from ufr_desktop.mapmaking.editing.sheet_edits import blank_design

CITIES = {
    "Aston": (5, 5, Terrain.MAJOR_CITY, "Ale"),
    "Bray": (14, 5, Terrain.MAJOR_CITY, "Fish"),
    "Y Rhŷl": (5, 10, Terrain.SMALL_CITY, "Gold"),
    "Dene": (14, 10, Terrain.MEDIUM_CITY, "Slate"),
}


def spot(column, row, underground=False):
    return GridSpot(underground, row, column)


def island(realm=Realm.EURORAILS):
    """Land in columns 3 to 16 and rows 3 to 12, with four cities and no cards."""
    design = blank_design("Isle", realm, 20, 16)
    design = ground_edits.paint_land(design, [spot(x, y) for x in range(3, 17) for y in range(3, 13)])
    for name, (column, row, size, good) in CITIES.items():
        design = card_edits.add_good(design, good, "")
        design = place_edits.set_city(design, name, DesignCity(spot(column, row), size, (good,)))
    return design


def sample_design():
    return design_of(sample())


def files_of(design):
    return {name: text for name, text in make_proof(design, {}).files.items() if text}


def findings(design):
    return [finding.text for finding in review(files_of(design)).findings]
