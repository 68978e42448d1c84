"""18DE's moments: a dividend, a new phase, a liquidation and the win."""

from collections.abc import Callable, Iterable, Iterator

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QWidget

from ufr_desktop.core.events import Event
from ufr_desktop.core.text import listed
from ufr_desktop.de18 import events as told
from ufr_desktop.de18.components import money
from ufr_desktop.ui.controller import Change
from ufr_desktop.ui.de18.inks import COMPANIES
from ufr_desktop.ui.de18.map.scene import MapScene, centre
from ufr_desktop.ui.de18.map.view import MapView
from ufr_desktop.ui.de18.turn import De18Controller
from ufr_desktop.ui.moments.clear_ground import Worth, worth
from ufr_desktop.ui.moments.moment import Moment
from ufr_desktop.ui.moments.sounds import Sound
from ufr_desktop.ui.moments.stage import MomentStage
from ufr_desktop.ui.widgets import theme

_SOUNDS: dict[type[Event], Sound] = {told.TileLaid: Sound.CRAYON, told.TrainBought: Sound.TRAIN}
_PAYOUTS = {"payout": "pays out", "half": "pays half", "withhold": "withholds"}


class De18Stage(MomentStage):
    def __init__(self, controller: De18Controller, table: QWidget, view: MapView, scene: MapScene) -> None:
        super().__init__(controller, table, view)
        self._game, self._view, self._scene = controller, view, scene

    def moments_of(self, change: Change) -> Iterator[Moment]:
        watched = bool(self._game.held) and not self._game.replaying
        for event in change.events:
            match event:
                case told.DividendDeclared() if event.revenue:
                    yield Moment(
                        title=f"{event.actor} {_PAYOUTS[event.kind]}",
                        figure=money(event.revenue),
                        colour=COMPANIES[event.actor],
                        icon="coins",
                        sound=Sound.PAYOFF,
                    )
                case told.PhaseBegan():
                    yield _news(f"Phase {event.phase}", event.text, "train", watched)
                case told.Liquidated():
                    yield _news(f"{event.actor} is liquidated", event.text, "warning", watched)
                case told.GameEnded():
                    yield Moment(
                        title=f"{listed(event.winners)} {'wins' if len(event.winners) == 1 else 'win'}",
                        colour=theme.OXBLOOD,
                        icon="trophy",
                        sound=Sound.WIN,
                        waits=True,
                        flourish="confetti",
                        gilt=True,
                    )

    def sounds_of(self, change: Change) -> Iterable[Sound]:
        return [_SOUNDS[type(event)] for event in change.events if type(event) in _SOUNDS]

    def things(self) -> Worth:
        """The middle of each hex."""
        hexes = (self._view.mapFromScene(centre(at)) for at in self._scene.faces)
        return worth((QRect(self._view.mapTo(self._table, at), QSize(1, 1)) for at in hexes), 1)

    def spot(self, moment: Moment) -> tuple[QWidget, Callable[[], QPoint] | None]:
        return self._view, None


def _news(title: str, text: str, icon: str, waits: bool) -> Moment:
    return Moment(title=title, text=text, colour=theme.OXBLOOD, icon=icon, sound=Sound.EVENT, waits=waits)
