"""Keeps a board's scene like the position: track, pieces, events, reach and orders."""

from ufr_desktop.boards.model import Post, Section, Terrain
from ufr_desktop.core.events import Event
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.cards.areas import EventArea, posts_in
from ufr_desktop.crayon.cards.board_events import event_cards
from ufr_desktop.crayon.cards.event_cards import Effect, EventCard
from ufr_desktop.crayon.cards.restrictions import struck_cities
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.events import TrainMoved
from ufr_desktop.crayon.plans.forecast import forecast
from ufr_desktop.crayon.ship_events import ShipSailed
from ufr_desktop.crayon.state import NOBODY, ActiveEvent, CrossingStage, Purse, TaskKind
from ufr_desktop.crayon.track.network import posts_touched
from ufr_desktop.ui.board import marks
from ufr_desktop.ui.board.marks import Mark
from ufr_desktop.ui.board.pieces import Piece
from ufr_desktop.ui.crayon.boards.trip_marks import trip_marks
from ufr_desktop.ui.crayon.side import RealmSide

_ICONS = {
    "Rainbow": "rainbow", "Peasants": "revolt", "Snow": "snow", "Sand": "sandstorm", "Volcanoes": "volcano",
    "Rogue": "wizard", "Free": "dragon", "Flood": "flood", "Ice": "snow", "Elven": "elf",
    "Evil": "warlord", "War": "tax", "Barbarians": "barbarians", "Vampire": "vampire", "Storms": "storm",
    "Winged": "demons", "Wizards": "wizard", "Siren": "siren", "Magic": "storm", "Sea": "serpent",
    "Runaway": "dragon", "Hurricane": "hurricane", "Excess": "tax", "Fog": "fog", "Gale": "gale",
    "Derailment": "derailment", "Pirates": "pirates",
}  # fmt: skip
_OWNERLESS = "#8a8378"


def event_icon(card: EventCard) -> str:
    return card.icon or _ICONS.get(card.title.split()[0], "strike")


class Scenery:
    def __init__(self, side: RealmSide) -> None:
        self.side = side
        self._track: dict[Section, int] | None = None
        side.updated.connect(self.show_plans)
        side.previewed.connect(self._show_trip)

    def show_position(self, moves: tuple[Event, ...] = ()) -> None:
        """`moves` are events whose pieces glide."""
        view, scene = self.side.view, self.side.scene
        land = view.table.lands[self.side.realm]
        if land.track is not self._track:
            self._track = land.track
            colours = {index: company.colour for index, company in enumerate(view.table.companies)}
            colours[NOBODY] = _OWNERLESS
            scene.set_track({pair: colours[owner] for pair, owner in land.track.items()})
        shading = [mark for event in land.events for mark in self._shading(event)]
        if land.rainbow:
            shading.append(marks.Rainbow())
        if list(scene.layer("events")) != shading:
            scene.set_layer("events", shading)
        names = [company.name for company in view.table.companies]
        paths = {
            ("train" if isinstance(event, TrainMoved) else "ship", names.index(event.actor)): event.path
            for event in moves
            if isinstance(event, TrainMoved | ShipSailed) and event.realm == self.side.realm
        }
        scene.set_pieces(self._pieces(), paths=paths)

    def show_plans(self) -> None:
        self.side.scene.set_layer("reach", self._reach())
        self._show_trip()

    def _show_trip(self) -> None:
        side = self.side
        shown: list[Mark] = [marks.Glow(post, colour=side.colour) for post in side.via]
        if side.previewing is not None and side.may_plan:
            shown += trip_marks(side, side.previewing, forecast(*side.asker, side.previewing))
        else:
            shown += trip_marks(side, side.orders, side.forecast)
        side.scene.set_layer("orders", shown)

    def _reach(self) -> list[Mark]:
        """Where a click would be an answer."""
        side, view = self.side, self.side.view
        if side.playing and view.train.at is not None and not side.building and not landfall.duty_here(view):
            reach = side.router().reach()
            free = frozenset(post for post in reach if reach[post])
            return [
                marks.Dots(free, side.colour),
                marks.Dots(frozenset(reach) - free, side.colour, hollow=True),
            ]
        posts: list[Post] = []
        if side.deciding and view.task.kind is TaskKind.DESTINATION:
            ferries = landfall.destinations(view, view.me, view.company.purses[Purse.ECU_SHIP])
            posts = [port for ferry in ferries for port in ferry.ports]
        elif side.deciding:
            posts = list(
                side.board.corners.values() if view.task.kind is TaskKind.CORNER else view.task.posts
            )
        return [marks.Glow(post, colour=side.colour) for post in posts]

    def _pieces(self) -> dict[tuple[str, int], Piece]:
        view, realm = self.side.view, self.side.realm
        task = None if view.table.finished else view.task
        pieces: dict[tuple[str, int], Piece] = {}
        for index, company in enumerate(view.table.companies):
            turn = task is not None and (task.company, task.realm) == (index, realm)
            sailing = task is not None and task.kind is TaskKind.SAIL
            if (railway := company.railways.get(realm)) and (train := railway.train).at is not None:
                loads = tuple(view.boards[load.home].goods[load.good].symbol for load in train.loads)
                pieces["train", index] = Piece(
                    "ship" if train.aboard else "train",
                    company.colour,
                    train.at,
                    train.came_from,
                    turn and not sailing,
                    loads,
                )
            if crossing := company.crossing:
                at = (
                    crossing.at
                    if crossing.stage is CrossingStage.SAILING and realm is Realm.IRON_DRAGON
                    else None
                )
                if crossing.lies_in is realm:
                    at = crossing.port if realm is crossing.origin else crossing.destination
                if at is not None:
                    pieces["ship", index] = Piece(
                        "ship", company.colour, at, None, turn and sailing, ("spell",)
                    )
        return pieces

    def _shading(self, event: ActiveEvent) -> list[Mark]:
        board, view = self.side.board, self.side.view
        card = event_cards(board)[event.number]
        caption = f"{card.title} · to {view.name(event.drawer)}'s round {event.until}"
        if card.floods:
            return [marks.Flood(card.floods, caption)]
        reached = posts_in(board, card.area) if card.area else frozenset()
        # ID-64: the count goes by sea, but a lasting event does nothing to a ship there.
        posts = {post for post in reached if board.posts[post].terrain is not Terrain.SEA}
        posts |= {post for city in struck_cities(board, card) for post in city.posts}
        if card.closed_everywhere:
            posts |= posts_in(board, EventArea(terrain=card.closed_everywhere))
        if Effect.WILDCAT in card.effects:
            posts |= posts_touched(view.table.lands[board.realm], event.drawer)
        if Effect.SEA_STORM in card.effects:
            posts |= set(board.ports)
        return [marks.AreaMark(frozenset(posts), caption, icon=event_icon(card))] if posts else []
