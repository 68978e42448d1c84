"""The two looks: a fantasy chart and a period railway map."""

from msgspec import Struct

from ufr_desktop.core.realm import Realm


class BoardStyle(Struct, frozen=True):
    fantasy: bool
    paper: str
    land: str
    sea: str
    shallows: str
    water_line: str
    river: str  # its banks
    stream: str  # and its water
    coast: str
    trim: str  # of the frame and the panels
    regions: tuple[str, ...]  # washes for neighbouring regions
    region_wash: float  # their strength inside the borders
    over_title: str
    under_title: str
    money: str


STYLES = {
    Realm.IRON_DRAGON: BoardStyle(
        fantasy=True,
        paper="#ecdcb4",
        land="#f5eac9",
        sea="#97c1c2",
        shallows="#cde5d9",
        water_line="#3d7c86",
        river="#35748f",
        stream="#7db6ca",
        coast="#4c4433",
        trim="#7d2b1f",
        regions=("#d9826b", "#8fae56", "#e0b23e", "#a483bd", "#5fa79b", "#c98a4b"),
        region_wash=0.06,
        over_title="A chart of the lands and seas of",
        under_title="with their cities, ports and wares",
        money="gold pieces",
    ),
    Realm.EURORAILS: BoardStyle(
        fantasy=False,
        paper="#f2ead3",
        land="#f7efd7",
        sea="#c2d9e0",
        shallows="#9cc3d6",
        water_line="#4a83a6",
        river="#3a78a5",
        stream="#86b9d8",
        coast="#36505f",
        trim="#23405c",
        regions=("#e58f8f", "#94bd72", "#e8c24f", "#b195cc", "#eba15c", "#72b5b0"),
        region_wash=0.2,
        over_title="New railway map",
        under_title="showing the principal towns and ferries",
        money="millions",
    ),
}
