"""Which tiles may go where, and at what cost (DE-8, DE-41, DE-48 to DE-52, DE-103)."""

from dataclasses import dataclass
from functools import cache

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.text import listed
from ufr_desktop.de18.actions import LayTile
from ufr_desktop.de18.components import COLOURS, MINES, PRIVATES
from ufr_desktop.de18.map import network
from ufr_desktop.de18.map.board import HEXES, MINE_HEXES, NEIGHBOURS, TERRAIN_COST, opposite, place_name
from ufr_desktop.de18.map.tiles import TILES, Track, exits, piece_at, rotated
from ufr_desktop.de18.state import De18State, Laid

SECOND_LAY = 20
ENGINEERS_BONUS = 20


@dataclass(frozen=True)
class Lay:
    """A legal lay with its price. The company may still have to borrow for it."""

    action: LayTile
    cost: int
    bonus: int  # from the Mountain Engineers, after the cost is paid (DE-5)
    upgrade: bool
    ahead: bool  # it uses up the River Bridge Builders (DE-103)


def in_supply(state: De18State, tile: str) -> int | None:
    """DE-48: how many are left. None is unlimited."""
    count = TILES[tile].count
    return None if count is None else count - sum(laid.tile == tile for laid in state.tiles.values())


def next_tiles(state: De18State, at: str) -> tuple[str, ...]:
    return TILES[state.tiles[at].tile].next if at in state.tiles else HEXES[at].next


def legal_lays(state: De18State, only: str | None = None) -> list[Lay]:
    """The acting company's lays, on every hex or on one. Rotations that look alike are listed once."""
    company = state.company
    reach = network.reach(state, company)
    hexes = {at for at, _ in reach.edges} | {stop.hex for stop in company.stations}
    lays = []
    for at in sorted(hexes if only is None else hexes & {only}):
        mines = [private for private in company.privates if private in MINES and at in MINE_HEXES]
        for tile, rotation in fitting(at, state.tiles.get(at)):
            for mine in ("", *mines):
                try:
                    lays.append(check_lay(state, LayTile(at, tile, rotation, mine), reach))
                except Refusal:
                    continue
    return lays


def check_lay(state: De18State, action: LayTile, reach: network.Reach | None = None) -> Lay:
    """The acting company's lay with its price, or a `Refusal`."""
    company, done, at, tile = state.company, state.operation, action.hex, action.tile
    if at not in HEXES:
        raise Refusal("DE-92", f"The map has no hex {at}.")
    if tile not in TILES or action.rotation not in range(6):
        raise Refusal("DE-93", f"There is no tile {tile} in rotation {action.rotation}.")
    printed, old = HEXES[at], state.tiles.get(at)
    upgrade = old is not None or printed.colour != "white"
    if at in done.laid:
        raise Refusal("DE-41", "The two lays of a turn go on different hexes.")
    if upgrade and done.upgraded:
        raise Refusal("DE-41", "Only one lay in a turn may be an upgrade.")
    ahead = _check_colour(state, at, tile)
    if misfit := _why_not_fit(at, old, tile, action.rotation):
        raise Refusal(*misfit)
    if not any(stop.hex == at for stop in company.stations):
        edges = (reach or network.reach(state, company)).edges
        if not any((at, edge) in edges for edge in exits(rotated(tile, action.rotation))):
            raise Refusal("DE-50", f"The tile would not meet any track that {company.id} reaches.")
    if action.mine:
        _check_mine(state, action)
    waived = upgrade or action.mine or (printed.terrain == "river" and "UBC" in company.privates)
    cost = (0 if waived else TERRAIN_COST[printed.terrain]) + (SECOND_LAY if done.laid else 0)
    engineers = not upgrade and printed.terrain == "mountain" and "ME" in company.privates
    return Lay(action, cost, ENGINEERS_BONUS if engineers else 0, upgrade, ahead)


def new_city(old: Track, new: Track, city: int) -> int | None:
    """DE-52: the city that a station stays with, or None where the layer chooses (DE-53)."""
    if len(new) == 1:
        return 0
    return piece_at(new, old[city].edges[0]) if old[city].edges else None


@cache
def fitting(at: str, old: Laid | None) -> tuple[tuple[str, int], ...]:
    """The tiles and rotations that fit on a hex, whatever the phase, the supply and the company."""
    looks: dict[object, tuple[str, int]] = {}
    for tile in TILES[old.tile].next if old else HEXES[at].next:
        for rotation in range(6):
            if not _why_not_fit(at, old, tile, rotation):
                looks.setdefault((tile, frozenset(rotated(tile, rotation))), (tile, rotation))
    return tuple(looks.values())


def _check_colour(state: De18State, at: str, tile: str) -> bool:
    """DE-48. True if the lay takes the River Bridge Builders."""
    allowed = next_tiles(state, at)
    if not allowed:
        raise Refusal("DE-48", f"No tile can go on {place_name(at)}.")
    if tile not in allowed:
        raise Refusal("DE-48", f"{place_name(at)} takes tile {listed(allowed, 'or')}, not tile {tile}.")
    ahead = COLOURS.index(TILES[tile].colour) - state.era.colour
    if ahead > (HEXES[at].label == "OO" and "RBB" in state.company.privates):
        raise Refusal("DE-48", f"Phase {state.phase} does not allow {TILES[tile].colour} tiles.")
    if in_supply(state, tile) == 0:
        raise Refusal("DE-48", f"The supply has no tile {tile} left.")
    return ahead > 0


@cache
def _why_not_fit(at: str, old: Laid | None, tile: str, rotation: int) -> tuple[str, str] | None:
    if misfit := _why_not_join(at, old, rotated(tile, rotation)):
        return "DE-50", misfit
    if TILES[tile].track[0].kind == "city":
        for other in TILES[old.tile].next if old else HEXES[at].next:
            wider = len(exits(TILES[other].track)) > len(exits(TILES[tile].track))
            if wider and any(not _why_not_join(at, old, rotated(other, turn)) for turn in range(6)):
                return "DE-51", f"{place_name(at)} must take a tile with more exits, such as {other}."
    return None


def _why_not_join(at: str, old: Laid | None, new: Track) -> str | None:
    if old and old.mine:
        return "A hex with a mine is never upgraded."
    if not exits(new) <= NEIGHBOURS[at].keys():
        return "Track may not run off the map, or into the blank side of a red or gray hex."
    before = rotated(old.tile, old.rotation) if old else HEXES[at].track
    heirs = [{piece_at(new, edge) for edge in piece.edges} for piece in before if piece.edges]
    if any(len(heir) > 1 or None in heir or heirs.count(heir) > 1 for heir in heirs):
        return "The new tile must keep every connection of the old one."
    return None


def _check_mine(state: De18State, action: LayTile) -> None:
    """DE-8"""
    if action.mine not in MINES or action.mine not in state.company.privates:
        name = PRIVATES[action.mine].name if action.mine in MINES else f"coal mine called {action.mine}"
        raise Refusal("DE-8", f"{state.acting} has no {name}.")
    if action.hex not in MINE_HEXES or action.hex in state.tiles:
        raise Refusal("DE-8", f"A mine goes on an empty {listed(MINE_HEXES, 'or')}.")
    for edge in exits(rotated(action.tile, action.rotation)):
        other = NEIGHBOURS[action.hex][edge]
        track = network.track_on(state, other)
        may_grow = any(in_supply(state, tile) != 0 for tile in next_tiles(state, other))
        if track and track[0].values and (may_grow or opposite(edge) in exits(track)):
            return
    raise Refusal("DE-8", "A mine's track must point at a neighbouring city or off-board area it can join.")
