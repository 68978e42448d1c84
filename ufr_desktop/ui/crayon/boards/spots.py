"""Mileposts as places that one player points out to another."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QGraphicsView

from ufr_desktop.boards.model import Post
from ufr_desktop.ui.board.view import BoardView
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.screens.game_screen import Spot


def named(sides: Iterable[RealmSide], realm: str, key: str) -> Spot | None:
    for side in sides:
        if side.realm == realm and key in map(str, range(len(side.board.posts))):
            return _spot(side, int(key))
    return None


def under(sides: Iterable[RealmSide], view: QGraphicsView, at: QPoint) -> Spot | None:
    for side in sides:
        if isinstance(view, BoardView) and view.board_scene is side.scene:
            post = view.post_at(at)
            return None if post is None else _spot(side, post)
    return None


def _spot(side: RealmSide, post: Post) -> Spot:
    return Spot(side.realm.value, str(post), side.board.place(post), side.scene, side.scene.point(post))
