"""The crayon table's moments, kept clear of its names and pieces."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QWidget

from ufr_desktop.boards.model import Terrain
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.cards.board_events import event_cards
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.board.display_list import around
from ufr_desktop.ui.board.view import BoardView
from ufr_desktop.ui.controller import Change
from ufr_desktop.ui.crayon.boards.moments import MOVE_SOUNDS, moments_in
from ufr_desktop.ui.crayon.trip_editor import CrayonController
from ufr_desktop.ui.moments.clear_ground import Worth, worth
from ufr_desktop.ui.moments.moment import Moment
from ufr_desktop.ui.moments.sounds import Sound
from ufr_desktop.ui.moments.stage import MomentStage

_MILEPOST, _NAME, _SHIP_CARD, _PIECE, _OWN_PIECE = 0.03, 2, 6, 20, 200  # the prices of hiding them


class CrayonStage(MomentStage):
    def __init__(
        self,
        controller: CrayonController,
        table: QWidget,
        boards: QWidget,
        views: Mapping[Realm, BoardView],
        ship_cards: Mapping[int, QWidget],
    ) -> None:
        super().__init__(controller, table, boards)
        self._game, self._views, self._ship_cards = controller, views, ship_cards
        self._before = controller.view
        for view in views.values():
            view.moved.connect(self.board_moved)

    def moments_of(self, change: Change) -> Iterable[Moment]:
        before, self._before = self._before, self._game.view
        found = moments_in(change.events, before, self._game.view, self._own)
        return [moment for moment in found if not moment.side or moment.side in self._views]

    def sounds_of(self, change: Change) -> Iterable[Sound]:
        table = self._game.view.table
        trains = ((company.name, company.railways.get(Realm.IRON_DRAGON)) for company in table.companies)
        afloat = {
            (name, Realm.IRON_DRAGON.value) for name, railway in trains if railway and railway.train.aboard
        }
        for event in change.events:
            if (sound := MOVE_SOUNDS.get(type(event))) and event.realm in self._views:
                yield Sound.SHIP if sound is Sound.TRAIN and (event.actor, event.realm) in afloat else sound

    def is_over(self, moment: Moment) -> bool:
        """An event card leaves with its event or, if that was over at once, after a round."""
        if moment.event_card is None:
            return False
        realm, table = Realm(moment.side), self._game.view.table
        if event_cards(self._game.view.boards[realm])[moment.event_card].lasting:
            return all(event.number != moment.event_card for event in table.lands[realm].events)
        return int(moment.round) < table.round - 1

    @property
    def moving(self) -> bool:
        return any(view.board_scene.gliding for view in self._views.values())

    def spot(self, moment: Moment) -> tuple[QWidget, Callable[[], QPoint] | None]:
        shown = {realm.value: view for realm, view in self._views.items() if view.isVisible()}
        view = shown.get(moment.side)
        if view is None:
            return next(iter(shown.values()), self._table), None
        return view, partial(view.post_point, moment.place) if isinstance(moment.place, int) else None

    def things(self) -> Worth:
        cards = (QRect(card.mapTo(self._table, QPoint()), card.size()) for card in self._ship_cards.values())
        boards = (self._on(view) for view in self._views.values() if view.isVisible())
        return np.vstack([worth(cards, _SHIP_CARD), *boards])

    def _on(self, view: BoardView) -> Worth:
        scene, corner = view.board_scene, view.mapTo(self._table, QPoint())
        onto = view.viewportTransform() * QTransform.fromTranslate(corner.x(), corner.y())
        land = [
            post for post, milepost in enumerate(scene.board.posts) if milepost.terrain is not Terrain.SEA
        ]
        points = scene.artwork.posts.xy[land] * view.zoom + (onto.dx(), onto.dy())
        cities = (around(onto.map(scene.point(city.centre)), 8) for city in scene.board.cities.values())
        lettered = scene.artwork.names(view.zoom).boxes
        names = np.empty((0, 4)) if lettered is None else lettered * view.zoom + (onto.dx(), onto.dy()) * 2
        own = {self._game.colours[company] for company in self._own}
        pieces = [
            worth(
                [around(onto.map(scene.point(piece.post)), 36)], _OWN_PIECE if piece.colour in own else _PIECE
            )
            for piece in scene.pieces.values()
        ]
        mileposts = np.column_stack([points, points, np.full(len(land), _MILEPOST)])
        found = np.vstack([mileposts, np.insert(names, 4, _NAME, axis=1), worth(cities, _NAME), *pieces])
        left, top, right, bottom, _ = worth([QRectF(corner, view.size())], 0)[0]
        return np.asarray(
            found[(found[:, 2] > left) & (found[:, 0] < right) & (found[:, 3] > top) & (found[:, 1] < bottom)]
        )

    @property
    def _own(self) -> set[int]:
        """Nothing in a replay is news to anyone."""
        game = self._game
        seats = (SeatId(company, side) for company in range(len(game.names)) for side in game.status.sides)
        return set() if game.replaying else {seat.player for seat in seats if game.holds(seat)}
