"""Lighting a company's network: its track, and the major cities that it joins."""

from ufr_desktop.crayon.track.network import cities_joined
from ufr_desktop.ui.board.lit_network import LitNetwork
from ufr_desktop.ui.board.marks import Glow, Mark
from ufr_desktop.ui.crayon.side import RealmSide


def network_marks(side: RealmSide, company: int | None) -> list[Mark]:
    track = side.view.table.lands[side.realm].track
    if company is None or company not in track.values():
        return []
    colour = side.view.table.companies[company].colour
    sections = frozenset(pair for pair, owner in track.items() if owner == company)
    joined = cities_joined(side.view, company, side.realm)
    return [LitNetwork(sections, colour), *(Glow(city.centre, colour=colour) for city in joined)]
