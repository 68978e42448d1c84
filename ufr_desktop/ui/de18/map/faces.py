"""What a hex shows, as plain values, so that only those that change are drawn again."""

from dataclasses import dataclass

from ufr_desktop.de18.actions import LayTile
from ufr_desktop.de18.components import CHARTERS, COLOURS
from ufr_desktop.de18.map import network
from ufr_desktop.de18.map.board import HEXES, TERRAIN_COST, place_name
from ufr_desktop.de18.map.lays import new_city, next_tiles
from ufr_desktop.de18.map.routes import BORDER_TILE_BONUS, BRIDGE_BONUS, MINE_BONUS, stop_value
from ufr_desktop.de18.map.tiles import TILES, Track, rotated
from ufr_desktop.de18.state import De18State, Stop
from ufr_desktop.ui.de18.map import shapes


@dataclass(frozen=True)
class HexFace:
    colour: str
    track: Track
    label: str = ""
    tile: str = ""
    at: str = ""  # "" for a tile that is not on the map
    tokens: tuple[tuple[str, ...], ...] = ()  # by city
    mine: bool = False
    bridge: bool = False
    border: str = ""  # the W or E tile
    era: int = 0  # which value of an off-board area counts


def tile_face(tile: str, rotation: int = 0, mine: bool = False) -> HexFace:
    return HexFace(TILES[tile].colour, rotated(tile, rotation), TILES[tile].label, tile, mine=mine)


def faces(state: De18State, trial: LayTile | None = None) -> dict[str, HexFace]:
    """Every hex, with a tile that is being tried in place of what lies there."""
    taken = network.stations(state)
    borders = {at: tile for tile, at in state.border_tiles.items()}
    found = {}
    for at, printed in HEXES.items():
        track, colour, laid = network.track_on(state, at), network.colour_of(state, at), state.tiles.get(at)
        tile, mine = (laid.tile, laid.mine) if laid else ("", False)
        tokens = [tuple(taken.get(Stop(at, city), ())) for city in range(len(track))]
        if trial and trial.hex == at:
            new = rotated(trial.tile, trial.rotation)
            if len(track) == 2 and new_city(track, new, 0) == 1:
                tokens.reverse()
            track, colour, tile, mine = new, TILES[trial.tile].colour, trial.tile, bool(trial.mine)
        era = state.era.colour if colour == "red" else 0
        marks = mine, at in state.bridges, borders.get(at, "")
        found[at] = HexFace(colour, track, printed.label, tile, at, tuple(tokens), *marks, era)
    return found


def stop_name(state: De18State, stop: Stop) -> str:
    track, name = network.track_on(state, stop.hex), HEXES[stop.hex].name
    return f"{name}, {shapes.compass(track, stop.city)}" if len(track) == 2 else name


def about_hex(state: De18State, at: str) -> str:
    """A hex's tooltip."""
    printed, laid, taken = HEXES[at], state.tiles.get(at), network.stations(state)
    lines = [place_name(at) + (f", tile {laid.tile}" if laid else "")]
    if not laid and TERRAIN_COST[printed.terrain]:
        lines.append(f"{printed.terrain.capitalize()}: ${TERRAIN_COST[printed.terrain]} to build")
    for city, piece in enumerate(network.track_on(state, at)):
        stop = Stop(at, city)
        if piece.values and (value := stop_value(state, stop)):
            worth = f"Worth ${value}"
            if at in state.bridges:
                worth += f", with ${BRIDGE_BONUS} for the bridge"
            lines.append(worth)
        lines += [f"Station of {owner}, {CHARTERS[owner]}" for owner in taken.get(stop, ())]
    if at in state.border_tiles.values():
        lines.append(f"Adds ${BORDER_TILE_BONUS[state.era.colour]} to a route from W to E")
    elif printed.colour == "red":
        by_phase = zip(COLOURS, printed.track[0].values, strict=True)
        lines.append(", ".join(f"{colour} ${value}" for colour, value in by_phase).capitalize())
    if laid and laid.mine:
        lines.append(f"Coal mine: ${MINE_BONUS} for every route through it")
    elif tiles := next_tiles(state, at):
        lines.append(f"Next tile: {', '.join(tiles)}")
    return "\n".join(lines)
