"""What a guest sends, and what the table does about it."""

import tempfile
from pathlib import Path

from ufr_desktop.core.errors import BadInput
from ufr_desktop.network import codec, limits, messages
from ufr_desktop.network.hosting.caller import Caller
from ufr_desktop.network.hosting.table import SharedTable
from ufr_desktop.network.lobby import Pointed, plain
from ufr_desktop.network.messages import Declined, Done, Numbered, SavedCopy
from ufr_desktop.session import requests
from ufr_desktop.session.seats import SeatId

_SLOWEST_PACE = 2.0  # seconds


class GuestErrands:
    def __init__(self, table: SharedTable) -> None:
        self.table = table
        self._copy: tuple[int, bytes] | None = None  # with the number of its position

    def hear(self, caller: Caller, data: bytes) -> None:
        table = self.table
        if caller in table.seating.callers:
            self._hear_guest(caller, data)
        elif table.admission and caller in table.admission.visitors:
            table.admission.hear(caller, data)

    def _hear_guest(self, caller: Caller, data: bytes) -> None:
        message: Numbered = codec.decode(data, self.table.codec.from_guest, "guest")
        caller.charge(message)
        caller.in_hand = message.serial
        if self.table.serials.take(caller.hello.screen, message.serial):
            try:
                self._grant(caller, message)
            except BadInput as error:
                caller.send(Declined(message.serial, str(error)))
                return
        if caller.in_hand is not None and not self.table.session.trouble:
            caller.send(Done(message.serial))

    def _grant(self, caller: Caller, message: Numbered) -> None:
        table = self.table
        match message:
            case messages.Send():
                self._request(caller, message.request)
            case messages.Say():
                name = self._name(caller, message.seat)
                if message.partner and message.seat is None:
                    raise BadInput("That needs a seat.")
                if plain(message.text, limits.CHAT_LETTERS):
                    table.say(name, message.seat, message.text, message.partner)
            case messages.PointAt():
                self._name(caller, message.seat)
                table.point(Pointed(message.seat, message.realm, message.place))
            case messages.Vote():
                table.consent.vote(self._voter(caller), caller.seats, message.motion, message.agree)
                table.refresh()
            case messages.AskCopy():
                caller.send(SavedCopy(message.serial, self._finished_save()))

    def _request(self, caller: Caller, request: requests.Request) -> None:
        table = self.table
        if isinstance(request, requests.SetPace):
            caller.pace = min(max(request.seconds, 0), _SLOWEST_PACE)
            table.changed()
        elif isinstance(request, requests.Pause):
            name = self._voter(caller)
            if request.paused != table.host.status.paused:
                table.carry_out(request)
                table.say("", None, f"{name} {'pauses' if request.paused else 'resumes'} the game.")
        elif table.consent.is_needed_for(request):
            table.consent.propose(self._voter(caller), caller.seats, request)
            table.refresh()
        elif caller.client:
            table.host.receive(caller.client, request)

    def _name(self, caller: Caller, seat: SeatId | None) -> str:
        """It is the host who says who has spoken."""
        if seat is None:
            return self._voter(caller) if caller.seats else f"{caller.name or 'A spectator'} (watching)"
        if seat not in caller.seats:
            raise BadInput("That seat is not yours.")
        return self.table.seating.name(seat)

    def _voter(self, caller: Caller) -> str:
        if not caller.seats:
            raise BadInput("That is for the players to decide.")
        return self.table.seating.name(min(caller.seats))

    def _finished_save(self) -> bytes:
        """A save holds the seed, so nobody gets one before the end."""
        session, number = self.table.session, self.table.host.status.number
        if session.decision is not None:
            raise BadInput("A copy can be kept once the game is over.")
        if self._copy is None or self._copy[0] != number:
            try:
                with tempfile.TemporaryDirectory() as folder, session.branch(session.step) as copy:
                    copy.save_as(path := Path(folder, "copy.ufr"), scratch=True)
                    self._copy = number, path.read_bytes()
            except (OSError, BadInput) as error:  # whose words would name the host's folders
                raise BadInput("The host has no room to make the copy.") from error
        if len(self._copy[1]) > limits.COPY_BYTES:
            raise BadInput(
                f"The save is over {limits.COPY_BYTES // limits.MB} MB. Ask the host for the file."
            )
        return self._copy[1]
