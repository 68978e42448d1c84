"""Every tool of the editor: its name, its key, its picture, what it says to do, and how it is made."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ufr_desktop.boards.model import Terrain
from ufr_desktop.boards.packs.grid import GridSpot
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.prices import TERRAIN_PRICES
from ufr_desktop.mapmaking.editing import brushes, ground_edits, place_edits
from ufr_desktop.mapmaking.editing.design import Design, ThingKind
from ufr_desktop.ui.editor.map import tools
from ufr_desktop.ui.editor.map.tools import MapTool, ToolSettings
from ufr_desktop.ui.editor.map.view import DesignView

Maker = Callable[[DesignView, str, ToolSettings], MapTool]


class ToolEntry(NamedTuple):
    name: str
    picture: Terrain | str | None  # a milepost, an icon's name, or water
    hint: str
    make: Maker
    options: tuple[str, ...] = ()  # the `ToolSettings` that it reads, or "tracing"
    key: str = ""
    realm: Realm | None = None  # if only one has such things


_COVER = ("cover", "size")
_DRAGON = Realm.IRON_DRAGON


def _painting(paint: Callable[[Design, Sequence[GridSpot]], Design]) -> Maker:
    return lambda view, name, settings: tools.PaintTool(view, name, settings, paint)


def _terrain(kind: Terrain, key: str = "") -> ToolEntry:
    def make(view: DesignView, name: str, settings: ToolSettings) -> MapTool:
        def paint(design: Design, spots: Sequence[GridSpot]) -> Design:
            return ground_edits.paint_terrain(design, brushes.sprinkled(spots, settings.share, kind), kind)

        return tools.PaintTool(view, name, settings, paint)

    hint = f"Paint it on land. Track costs {TERRAIN_PRICES[kind]} a milepost there."
    return ToolEntry(kind.title(), kind, hint, make, (*_COVER, "share"), key)


def _region(view: DesignView, name: str, settings: ToolSettings) -> MapTool:
    return tools.PaintTool(
        view,
        name,
        settings,
        lambda design, spots: ground_edits.paint_region(design, spots, settings.region),
        lambda design, spot: (design.is_land(spot), design.regions.get(spot)),
    )


def _coast(view: DesignView, name: str, settings: ToolSettings) -> MapTool:
    return tools.PaintTool(
        view,
        name,
        settings,
        lambda design, spots: ground_edits.paint_coast(design, spots, settings.sea),
        Design.is_land,
    )


def _placing(kind: ThingKind, add: Callable[[Design, GridSpot], place_edits.Made]) -> Maker:
    return lambda view, name, _: tools.PickTool(view, name, [kind], add)


def _city(name: str, size: Terrain, key: str) -> ToolEntry:
    add = partial(place_edits.add_city, size=size)
    hint = f"Click on land for a {size}, and type its name. Drag a city to move it."
    return ToolEntry(name, size, hint, _placing(ThingKind.CITY, add), key=key)


def _corner(view: DesignView, name: str, settings: ToolSettings) -> MapTool:
    return tools.PickTool(
        view,
        name,
        [ThingKind.CORNER],
        lambda design, spot: place_edits.set_corner(design, settings.corner, spot),
    )


def _joining(join: Callable[[Design, GridSpot, GridSpot], place_edits.Made]) -> Maker:
    return lambda view, name, _: tools.JoinTool(view, name, join)


def _lettering(design: Design, spot: GridSpot) -> place_edits.Made:
    return place_edits.add_caption(design, design.point(spot))


# fmt: off
GROUPS: dict[str, tuple[ToolEntry, ...]] = {
    "": (
        ToolEntry("Select", "pointer", "Click a thing to change it, or drag it. Other drags move the map.",
                  lambda view, name, _: tools.PickTool(view, name), key="V"),
        ToolEntry("Lettering", "log", "Click to letter a sea, a range or a land. Drag a name to move it.",
                  _placing(ThingKind.CAPTION, _lettering), key="T"),
        ToolEntry("Picture", "picture", "Lay a map over the board to trace it, and drag it into place.",
                  lambda view, name, _: tools.TracingTool(view, name), ("tracing",)),
    ),
    "Ground": (
        ToolEntry("Land", "map", "Drag to paint land. With Outline, draw a coast and it is filled.",
                  _painting(ground_edits.paint_land), _COVER, "L"),
        ToolEntry("Sea", Terrain.SEA, "Paint the sea back. Cities keep their ground.",
                  _painting(partial(ground_edits.paint_water, sailed=True)), _COVER, "S"),
        ToolEntry("Lake", None, "Paint water on which no ship sails.",
                  _painting(partial(ground_edits.paint_water, sailed=False)), _COVER, realm=_DRAGON),
        _terrain(Terrain.PLAIN, "P"), _terrain(Terrain.FOREST, "F"), _terrain(Terrain.MOUNTAIN, "M"),
        _terrain(Terrain.ALPINE, "A"), _terrain(Terrain.DESERT, "D"), _terrain(Terrain.JUNGLE, "J"),
        _terrain(Terrain.VOLCANO), _terrain(Terrain.ROCK),
        ToolEntry("Region", "layers", "Type a region's name above, then paint it on the land.",
                  _region, (*_COVER, "region"), "G"),
    ),
    "Water": (
        ToolEntry("River", "flood", "Drag from the source to the sea, and type its name. A bridge adds 2.",
                  lambda view, name, _: tools.RiverTool(view, name), key="R"),
        ToolEntry("Inlet", "bridge", "Drag between mileposts for a fjord or a sound. Track over it adds 3.",
                  lambda view, name, _: tools.WaterTool(view, name, ground_edits.draw_inlet), key="I"),
        ToolEntry("Coast", "gale", "Type a sea's name above, then brush along its shore. Gales blow there.",
                  _coast, (*_COVER, "sea")),
        ToolEntry("No track", "lock", "Drag between mileposts that no track may join.",
                  lambda view, name, _: tools.WaterTool(view, name, ground_edits.draw_barrier)),
        ToolEntry("Rub out", "erase", "Drag over rivers, inlets and barriers to rub them out.",
                  lambda view, name, _: tools.RubberTool(view, name), key="E"),
    ),
    "Places": (
        _city("Small", Terrain.SMALL_CITY, "1"), _city("Medium", Terrain.MEDIUM_CITY, "2"),
        _city("Major", Terrain.MAJOR_CITY, "3"),
        ToolEntry("Port", Terrain.PORT, "Click a milepost beside the sea. It may be a city's.",
                  _placing(ThingKind.PORT, place_edits.add_port), key="O", realm=_DRAGON),
        ToolEntry("Ferry", "ferry", "Drag from one shore to the other. Each end becomes a port.",
                  _joining(place_edits.add_ferry), key="O", realm=Realm.EURORAILS),
        ToolEntry("Tunnel", Terrain.ENTRANCE, "Click the surface, then the Underground (see the Board tab).",
                  _joining(place_edits.add_tunnel), realm=_DRAGON),
        ToolEntry("Magic link", "portal", "Drag from one city to another.",
                  _joining(place_edits.add_link), realm=_DRAGON),
        ToolEntry("Corner", "ship", "Click the sea point where ships leave for EuroRails.",
                  _corner, ("corner",), realm=_DRAGON),
    ),
}
# fmt: on
