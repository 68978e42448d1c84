"""A game on the screen that others share: its people, their talk, and whose turn it is."""

from __future__ import annotations

from typing import TYPE_CHECKING

import shiboken6
from PySide6.QtCore import QObject, Signal

from ufr_desktop.core.errors import BadInput
from ufr_desktop.network.discovery import NearbyTables
from ufr_desktop.network.lobby import ChatLine, Gathering, Knocks, LinkState, Lobby, Pointed, Tiding
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.loop import QtLoop
from ufr_desktop.ui.network import seat_words
from ufr_desktop.ui.network.alerts import Alerts
from ufr_desktop.ui.network.beacon import Beacon
from ufr_desktop.ui.screens.game_screen import GameScreen, Spot

if TYPE_CHECKING:
    from pathlib import Path

    from ufr_desktop.network.hosting.hosted import HostedTable
    from ufr_desktop.network.joining.guest import Guest


class SharedGame(QObject):
    """Either `hosted` or `guest` is set."""

    changed = Signal()  # the lobby, those who knock, the link, the kept copy, or whose turn it is
    said = Signal(object)  # a ChatLine
    pointed = Signal(str, object)  # who, and the Spot
    rejoined = Signal(int)  # with the last step that was seen before the link was lost

    def __init__(
        self,
        screen: GameScreen,
        alerts: Alerts,
        hosted: HostedTable | None = None,
        guest: Guest | None = None,
    ) -> None:
        super().__init__()
        gathering: Gathering | None = hosted or guest
        assert gathering is not None
        self.gathering, self.hosted, self.guest = gathering, hosted, guest
        self.screen, self.controller = screen, screen.controller
        self.controller.network_role = "guest" if guest else "host"
        self.copy: Path | None = None  # of the finished game, once a guest has kept one
        self.my_turn = self._asked()
        self._alerts = alerts
        self._beacon: Beacon | None = None
        self._loop = QtLoop(self)
        self._nearby: NearbyTables | None = None
        self._lost_at: int | None = None
        self._motion: int | None = None
        self._knocks: set[int] = set()
        self._open = True
        gathering.listen(self._hear)
        self.controller.status_changed.connect(self._watch_turn)

    @property
    def lobby(self) -> Lobby:
        assert self.gathering.lobby is not None
        return self.gathering.lobby

    @property
    def linked(self) -> bool:
        return self.guest is None or self.guest.link.stage not in ("reconnecting", "ended")

    @property
    def must_vote(self) -> bool:
        motion = self.lobby.motion
        return motion is not None and any(seat in motion.waiting for seat in self.gathering.held)

    @property
    def stranding(self) -> str:
        """Who is left waiting if the host goes now, or nothing."""
        guests = [seat.seat for seat in self.lobby.seats if seat.holder == "guest"]
        if self.hosted is None or not guests:
            return ""
        people = seat_words.people_at(self.lobby, guests)
        if self.controller.status.finished:
            return f"Still at the table: {people}. Once it is closed, no guest can fetch a copy of the game."
        return f"{people} cannot play on until you host this game again."

    def speaker(self, side: str) -> SeatId | None:
        """The seat of whoever is taken to be at the window that shows that side."""
        viewer = self.controller.viewer
        held = sorted(self.gathering.held, key=lambda seat: (seat.player != viewer, seat.side != side))
        return held[0] if held else None

    def partner(self, side: str) -> str:
        """The name of the speaker's partner, if that is a person at another screen."""
        speaker = self.speaker(side)
        return next(
            (
                other.name or "your partner"
                for other in self.lobby.seats
                if speaker
                and other.seat.player == speaker.player
                and other.seat not in self.gathering.held
                and other.holder != "computer"
            ),
            "",
        )

    def point(self, side: str, spot: Spot) -> None:
        if speaker := self.speaker(side):
            self.gathering.point(speaker, spot.side, spot.key)
            self.light(speaker, spot)

    def light(self, seat: SeatId, spot: Spot) -> None:
        if self._beacon is not None and shiboken6.isValid(self._beacon):
            self._beacon.deleteLater()
        colour = seat_words.colour_of(seat, self.lobby)
        self._beacon = Beacon(spot, colour, self.controller.preferences.animation)

    def keep_copy(self) -> None:
        assert self.guest is not None
        self.guest.keep_copy(self._kept)

    def close(self) -> None:
        """A guest's link is the controller's connection, and closes with that."""
        self._open = False
        self.controller.status_changed.disconnect(self._watch_turn)
        self.controller.network_role = None
        self._search(False)
        if self.hosted is not None:
            self.hosted.close()
        self.deleteLater()

    def _kept(self, copy: Path | BadInput) -> None:
        if not self._open:
            return
        if isinstance(copy, BadInput):
            self.controller.notify(str(copy))
        else:
            self.copy = copy
            self.changed.emit()

    def _hear(self, tiding: Tiding) -> None:
        if not self._open:
            return
        match tiding:
            case ChatLine():
                self.said.emit(tiding)
                return
            case Pointed():
                self._see_pointing(tiding)
                return
            case LinkState():
                self._follow_link(tiding)
            case Knocks():
                for knock in [knock for knock in tiding.knocks if knock.id not in self._knocks][:1]:
                    self._alerts.call(f"{knock.name} asks to join", "Compare the phrase, then admit them.")
                self._knocks = {knock.id for knock in tiding.knocks}
            case Lobby(motion=motion) if motion and motion.id != self._motion and self.must_vote:
                self._motion = motion.id
                self._alerts.call(tiding.title, "The table asks whether you agree.")
        self.changed.emit()

    def _see_pointing(self, pointed: Pointed) -> None:
        spot = self.screen.spot(pointed.realm, str(pointed.place))
        if spot is not None and pointed.seat not in self.gathering.held:
            self.light(pointed.seat, spot)
            self.pointed.emit(seat_words.people_at(self.lobby, [pointed.seat]), spot)

    def _follow_link(self, link: LinkState) -> None:
        if link.stage == "joined" and link.text:  # about one seat, while the others stand
            self.controller.notify(link.text)
        self._search(link.stage == "reconnecting")
        if not self.linked and self._lost_at is None:
            self._lost_at = self.controller.status.last_step
        elif self.linked and self._lost_at is not None:
            seen, self._lost_at = self._lost_at, None
            self.rejoined.emit(seen)

    def _search(self, lost: bool) -> None:
        """A host's laptop may come back at another address."""
        if lost and self._nearby is None:
            self._nearby = NearbyTables(self._loop, self._found)
        elif not lost and self._nearby is not None:
            self._nearby.close()
            self._nearby = None

    def _found(self) -> None:
        if self.guest is not None and self._nearby is not None:
            for table in self._nearby.tables:
                if table.lobby is not None:  # it has shown the certificate that it announced
                    self.guest.seen_at(table.address)

    def _asked(self) -> bool:
        """The table waits for someone at this screen."""
        return self.controller.may_act and not self.controller.obeying

    def my_turn_in(self, side: str) -> bool:
        """In the window of that side, or with "" in the only one."""
        seats = (SeatId.deciding(decision) for decision in self.controller.decisions)
        return self.my_turn and (
            not side or any(self.controller.asks(seat) for seat in seats if seat.side == side)
        )

    def _watch_turn(self) -> None:
        if self.controller.replaying:
            return
        was, self.my_turn = self.my_turn, self._asked()
        if self.my_turn and not was:
            self._alerts.call(f"Your turn: {self.lobby.title}", "The table is waiting for you.")
        self.changed.emit()
