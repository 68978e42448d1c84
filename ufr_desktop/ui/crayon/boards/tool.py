"""The one tool on a board: point to see what would happen, click to do it, drag to draw."""

from PySide6.QtCore import Qt, QTimer

from ufr_desktop.boards.model import Post, Terrain
from ufr_desktop.core.text import listed
from ufr_desktop.crayon import prices
from ufr_desktop.crayon.state import NOBODY
from ufr_desktop.crayon.track.network import owners_at
from ufr_desktop.ui.board.tool import Pointer, Tool
from ufr_desktop.ui.crayon.boards import aiming
from ufr_desktop.ui.crayon.boards.aiming import Aim
from ufr_desktop.ui.crayon.side import RealmSide

_SLICE = 200


class CrayonTool(Tool):
    def __init__(self, side: RealmSide) -> None:
        self.side = side
        self._pointer: Pointer | None = None
        self._stroke: list[Post] = []
        self._idle = QTimer(side)
        self._idle.timeout.connect(self._look_ahead)
        side.updated.connect(self.show)
        side.updated.connect(self._idle.start)

    def rest(self) -> None:
        self._idle.stop()

    def _look_ahead(self) -> None:
        """Routes are searched in slices while the player thinks, so that pointing never waits."""
        side = self.side
        rolling = side.playing and side.view.train.at is not None and not side.view.train.aboard
        if not (rolling and side.router(side.quickest).look_ahead(_SLICE)):
            self.rest()
            if side.playing:
                side.line_planner.costs(side.line_planner.starts(side.orders.line), side.quickest)

    def show(self) -> None:
        self.side.scene.set_layer("aim", self._aim().marks)

    def hover(self, pointer: Pointer) -> None:
        self._pointer = pointer
        self.show()

    def click(self, pointer: Pointer) -> None:
        self._pointer = pointer
        self._fire(self._aim())

    def context(self, pointer: Pointer) -> None:
        self.side.set(via=self.side.via[:-1], adding=False)

    def begin_drag(self, pointer: Pointer) -> bool:
        side, post = self.side, pointer.post
        if post is None or not side.may_plan or (side.deciding and not side.playing):
            return False
        if side.line_planner.can_start_at(post) or any(post in pair for pair in side.orders.line):
            self._stroke = [post]
        return bool(self._stroke)

    def drag(self, pointer: Pointer) -> None:
        """Going back over the stroke rubs it out."""
        post, stroke, board = pointer.post, self._stroke, self.side.board
        if post is None or not stroke:
            return
        if post in stroke:
            del stroke[stroke.index(post) + 1 :]
        elif post in board.neighbours[stroke[-1]]:
            stroke.append(post)
        elif between := sorted(set(board.neighbours[stroke[-1]]) & set(board.neighbours[post])):
            stroke += [between[0], post]
        self.show()

    def end_drag(self, pointer: Pointer) -> None:
        aim, self._stroke = self._aim(), []
        self._fire(aim)

    def tip(self, post: Post) -> str:
        board, view = self.side.board, self.side.view
        milepost, city = board.posts[post], board.city_at.get(post)
        if (
            milepost.terrain is Terrain.SEA or len(self.side.scene.layer("aim")) > 1
        ):  # it would cover a proposal
            return ""
        price = self.side.realm.money(prices.milepost_price(board, post, self.side.line_planner.race))
        name = (
            board.place(post) if city or post in board.ports or post in board.tunnel_end else milepost.region
        )
        lines = [name, f"{milepost.terrain.capitalize()}: {price} to build to"]
        if city:
            supply = view.table.lands[board.realm].supply
            lines += [f"{good}: {supply[good]} left" for good in city.goods]
            if city.exchange and view.options.cross_over:
                lines.append("Exchanges GP and ECU")
            if city.sells_spells and view.options.cross_over:
                lines.append("Sells cross-over spells")
        if owners := set(owners_at(board, view.table.lands[board.realm], post)) - {NOBODY}:
            lines.append(f"Track: {listed(map(view.name, sorted(owners)))}")
        return "\n".join(filter(None, lines))

    def _aim(self) -> Aim:
        if self._stroke:
            return aiming.drawn(self.side, self._stroke)
        if self._pointer is None or self._pointer.post is None:
            return Aim()
        held = self._pointer.modifiers
        add, bare = (
            bool(held & key)
            for key in (Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier)
        )
        return aiming.aim(self.side, self._pointer.post, add, bare)

    def _fire(self, aim: Aim) -> None:
        """What was pointed at is done, so nothing is proposed until the pointer moves on."""
        self._pointer = None
        if aim.do is not None:
            aim.do()
        self.show()
