"""From a pack to its design."""

import dataclasses
from pathlib import Path

from msgspec.structs import replace

from ufr_desktop.boards.model import Board, City, Post, Section, Terrain, ends
from ufr_desktop.boards.nearness import inland_cities, jungle_cities
from ufr_desktop.boards.packs import deck, grid
from ufr_desktop.boards.packs.pack import Pack
from ufr_desktop.boards.packs.problems import InvalidPack, Problems
from ufr_desktop.boards.packs.reading import read_board
from ufr_desktop.boards.packs.writing import PackWriter
from ufr_desktop.mapmaking.editing.card_edits import AnyName
from ufr_desktop.mapmaking.editing.design import (
    Design,
    DesignCity,
    DesignFerry,
    DesignStrait,
    Drawn,
    Edge,
    SpotMap,
    edge,
)
from ufr_desktop.mapmaking.event_dealing import coast_names, deal_events

_NATURAL = set(grid.TERRAIN_LETTERS.values()) - {Terrain.PORT}


def unfinished_board(files: dict[str, str], folder: Path | None = None) -> Board:
    """It may have no land yet, and its cards may name anything. Raises `InvalidPack` for any other error."""
    problems = Problems({name: text for name, text in files.items() if name != deck.DECK_FILE}, folder)
    board = read_board(problems, may_be_empty=True)
    cards: deck.Cards = {}
    of_deck = Problems(files, folder)
    if files.get(deck.DECK_FILE, "").strip():
        rows = deck.text_rows(deck.DECK_FILE, of_deck)
        names = AnyName("load", board.goods), AnyName("city", board.cities)
        cards = deck.read_deck(deck.DECK_FILE, rows, *names, of_deck)
    if errors := problems.errors + of_deck.errors:
        raise InvalidPack(errors)
    return dataclasses.replace(board, cards=cards)


def design_of(pack: Pack, folder: Path | None = None) -> Design:
    """Raises `InvalidPack` if the editor would have to leave something out."""
    board = unfinished_board(pack.files, folder)
    return _with_what_follows(_Opener(board).design(), board)


def _with_what_follows(design: Design, board: Board) -> Design:
    """Coasts and events that are as the editor would make them go on following the map."""
    if board.events is None:
        return design
    usual = coast_names(board)
    automatic = {spot: None for spot, seas in design.shores.items() if seas == (usual.get(spot.cell),)}
    return replace(
        design,
        shores=design.shores.changed(automatic),
        compass_coasts=bool(automatic) or not design.shores.rows,
        events_follow=board.events == deal_events(board),
    )


class _Opener:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._pack = PackWriter(board)  # it knows the straits, and the exceptions to the lattice
        self._spots = self._pack.spots

    def design(self) -> Design:
        board, spots, pack = self._board, self._spots, self._pack
        posts = {spot: board.posts[post] for spot, post in pack.post_at.items()}
        exceptions = {key: self._edges(pairs) for key, pairs in pack.exceptions().items()}
        rivers = {name: self._edges(pairs) for name, pairs in pack.rivers().items()}
        inland, jungle = inland_cities(board), jungle_cities(board)
        art = board.art
        return Design(
            name=board.name,
            realm=board.realm,
            frame=art.frame,
            north=art.north,
            inset=art.inset if any(spot.underground for spot in posts) else None,
            shift=pack.shift(),
            ground=SpotMap[Terrain]().changed(
                {
                    spot: post.terrain if post.terrain in _NATURAL else Terrain.PLAIN
                    for spot, post in posts.items()
                }
            ),
            regions=SpotMap[str]().changed({spot: post.region or None for spot, post in posts.items()}),
            shores=SpotMap[tuple[str, ...]]().changed(
                {spot: post.seas or None for spot, post in posts.items()}
            ),
            rivers=rivers,
            inlets=exceptions["inlets"],
            no_track=exceptions["no_track"],
            sailing=exceptions["sailing"],
            no_sailing=exceptions["no_sailing"],
            straits=tuple(map(self._strait, pack.straits)),
            cities={name: self._city(city, inland, jungle) for name, city in board.cities.items()},
            ports={name: spots[post] for post, name in board.ports.items()},
            ferries={
                ferry.name: DesignFerry(
                    (board.ports[ferry.ports[0]], board.ports[ferry.ports[1]]), ferry.price, ferry.channel
                )
                for ferry in board.ferries
            },
            tunnels={way.name: (spots[way.surface], spots[way.underground]) for way in board.tunnels},
            corners={name: spots[post] for name, post in board.corners.items()},
            links=board.magic_links,
            captions=art.captions,
            goods=board.goods,
            cards=board.cards,
            events=board.events,
            drawn=Drawn(art.land, art.lakes, art.rivers, rivers, exceptions["inlets"], pack.moved()),
        )

    def _edges(self, pairs: set[Section]) -> frozenset[Edge]:
        return frozenset(edge(self._spots[a], self._spots[b]) for a, b in map(ends, pairs))

    def _city(self, city: City, inland: set[str], jungle: set[str]) -> DesignCity:
        entry = self._pack.city(city, inland, jungle)
        return DesignCity(
            self._spots[city.centre],
            city.size,
            city.goods,
            city.exchange,
            city.sells_spells,
            None if entry.rim is None else tuple(self._spots[post] for post in city.posts[1:]),
            entry.inland,
            entry.near_jungle,
        )

    def _strait(self, post: Post) -> DesignStrait:
        order = list(self._pack.straits)
        linked = sorted(self._board.sea.adj.get(post, ()))
        return DesignStrait(
            self._spots[post],
            self._board.posts[post].at,
            tuple(self._spots[other] for other in linked if other not in order),
            tuple(order.index(other) for other in linked if other in order),
        )
