"""A game that is open to guests: who comes and goes, and what each is told. It runs on the host's loop."""

import secrets
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from msgspec.structs import replace

from ufr_desktop.core.errors import BadInput
from ufr_desktop.network import limits
from ufr_desktop.network.codec import GameCodec, log_digest
from ufr_desktop.network.hosting.admission import Admission
from ufr_desktop.network.hosting.caller import Caller, Serials, send_away
from ufr_desktop.network.hosting.chat import ChatBook, may_hear
from ufr_desktop.network.hosting.consent import Consent
from ufr_desktop.network.hosting.keys import SeatKey, TableKeys
from ufr_desktop.network.hosting.seating import ENDED, TAKEN, SeatHolders
from ufr_desktop.network.lobby import Glance, Lobby, Pointed, Tiding, plain
from ufr_desktop.network.messages import Closing, Declined, LogMark, Peeked, Unseated, Welcome
from ufr_desktop.session import replies, requests
from ufr_desktop.session.host.clients import Client
from ufr_desktop.session.host.host import Host
from ufr_desktop.session.host.sight import sight_of
from ufr_desktop.session.replies import Reply, Update
from ufr_desktop.session.seats import Seat, SeatId
from ufr_desktop.session.table_events import SeatChanged
from ufr_desktop.storage import blobs

AnyHost = Host[Any, Any, Any, Any]

_NOT_SAVING = "The host cannot save the game at the moment. Play goes on when it can."


class SharedTable:
    """Guests are there only while the game is being saved, so all that they are told is on disk."""

    def __init__(self, host: AnyHost) -> None:
        self.host, self.session = host, host.session
        self.keys = TableKeys(self.session.identity, lambda: self.session.path)
        self.seating = SeatHolders(self.session, self.keys)
        self.chat = ChatBook(self.keys.stored.table)
        self.consent = Consent(self.session, self.carry_out, partial(self.say, "", None))
        self.admission: Admission | None = None  # only a table with a person at it admits visitors
        self.hear_locally: Callable[[Tiding], object] = lambda tiding: None
        self.changed: Callable[[], object] = lambda: None  # called whenever anything may have
        self.serials = Serials()
        self._run = secrets.token_hex(8)
        self._watcher = Client(self._watch, ())
        self._told: Lobby | None = None

    def start(self) -> None:
        self.host.share(self._watcher)

    def close(self) -> None:
        self.host.disconnect(self._watcher)
        closing = Closing("closed", "The host has closed the table.")
        for caller in list(self.seating.callers):
            self._dismiss(caller, closing)
        for caller in list(self.admission.visitors if self.admission else ()):
            self._dismiss(caller, closing)

    @cached_property
    def codec(self) -> GameCodec:
        return GameCodec(self.session.game)

    @property
    def lobby(self) -> Lobby:
        session = self.session
        return Lobby(
            session.path.stem.encode(errors="replace").decode() if session.path else "",
            session.game.name,
            session.game.rules_in_words(sight_of(session, None).view),
            self.seating.rows(),
            tuple(caller.name or "A spectator" for caller in self.seating.spectators),
            self.consent.motion,
        )

    @property
    def holding_up(self) -> list[SeatId]:
        """The people's seats that the game waits for."""
        obeying = self.host.autoplay.obeying
        return [
            seat for seat in self.session.decisions if seat in self.session.people and seat not in obeying
        ]

    # Coming and going

    def arrive(self, caller: Caller) -> None:
        hello = caller.hello
        if not hello.tokens and self.admission is None:
            raise Closing("not admitted", "This table takes only guests who have an invitation.")
        accepted = self.seating.accepted(caller) if hello.tokens else {}
        if hello.peek:
            caller.send(Peeked(self.lobby, self._glance(accepted.values())))
            caller.wire.close()
        elif accepted:
            self._seat(caller, accepted)
        elif self.admission:
            self.admission.arrive(caller)
            caller.send(self.lobby)

    def leave(self, caller: Caller) -> None:
        self._forget(caller)
        self.refresh()

    def unseat(self, seat: SeatId, closing: Closing) -> None:
        """A screen with other seats keeps them."""
        caller = self.seating.caller_at(seat)
        if caller and caller.client and len(caller.seats) > 1:
            caller.seats.remove(seat)
            caller.send(Unseated(seat))
            self.host.look_again(caller.client)
        elif caller:
            self._dismiss(caller, closing)

    def hand_on(self, seat: SeatId, to: str, name: str = "", level: str = "") -> None:
        """To the "host", a "guest" or the "computer". Whoever gets it sees its cash, so the log says so."""
        session, before = self.session, self.seating.holder(seat)
        if seat not in session.seating:
            raise BadInput("The game has no such seat.")
        was, company = session.seating[seat], session.players[seat.player]
        level = (level or "normal") if to == "computer" else ""
        if level:
            session.game.computer(level)  # refuses an unknown level
        vacated = level or (to == "guest" and before != "open")
        now = Seat(plain(name, limits.NAME_LETTERS) or (company if vacated else was.name), level or None)
        self.keys.put(without=[seat])
        self.unseat(seat, Closing("invitation ended", ENDED))
        if to == "guest":
            self.keys.put(SeatKey(seat))
        if now != was:
            self.carry_out(requests.ChangeSeats(None, {seat: now}))
        elif to == "host" and before != "host":
            session.remark(SeatChanged(), f"{company} is now played at the host's screen.", company)
            self.host.look_again(None)
        self.refresh()

    def _seat(self, caller: Caller, accepted: dict[int, SeatId | None]) -> None:
        hello, seating = caller.hello, self.seating
        if self.session.trouble:
            self.carry_out(requests.SaveAgain(None))
        if self.session.trouble:
            raise Closing("not saving", _NOT_SAVING)
        for earlier in [other for other in seating.callers if other.hello.screen == hello.screen]:
            self._dismiss(earlier, Closing("seat taken", TAKEN))
        caller.seats.update(filter(None, accepted.values()))
        if not caller.seats and len(seating.spectators) >= limits.SPECTATORS:
            raise Closing("full", f"This table has {limits.SPECTATORS} spectators, and room for no more.")
        for seat in caller.seats:
            self.unseat(seat, Closing("seat taken", TAKEN))
        seating.mark_used(caller.seats)
        if seating.take_name_of(caller):
            self.carry_out(requests.ChangeSeats(None, dict.fromkeys(caller.seats, Seat(caller.name))))
        seating.callers.append(caller)
        caller.client, update = self.host.connect(partial(self._pass_on, caller), caller.seats)
        packs = None if hello.log else blobs.pack(self.session.game.packs)
        chat = tuple(self.chat.lines_for(caller.seats, hello.chat))
        heard = self.serials.last(hello.screen)
        caller.send(Welcome(self._run, heard, tuple(accepted.items()), packs, self.lobby, chat))
        caller.send(self.codec.sent(_what_is_new(update, hello.log)))
        self.refresh()

    def _dismiss(self, caller: Caller, closing: Closing) -> None:
        send_away(caller.wire, closing)
        self._forget(caller)

    def _forget(self, caller: Caller) -> None:
        if caller in self.seating.callers:
            self.seating.callers.remove(caller)
        if caller.client:
            self.host.disconnect(caller.client)
        if self.admission:
            self.admission.leave(caller)

    def _glance(self, seats: Collection[SeatId | None]) -> Glance:
        session, motion = self.session, self.consent.motion
        waited_for = self.holding_up
        yours = any(seat in seats for seat in (*waited_for, *(motion.waiting if motion else ())))
        names = tuple(dict.fromkeys(map(self.seating.name, waited_for)))
        return Glance(session.round, session.step, session.decision is None, yours, names)

    # Telling

    def refresh(self) -> None:
        self.consent.count()
        lobby = self.lobby
        if lobby != self._told:
            self._told = lobby
            for caller in (*self.seating.callers, *(self.admission.visitors if self.admission else ())):
                caller.send(lobby)
            self.hear_locally(lobby)
        self.changed()

    def say(self, name: str, seat: SeatId | None, text: str, partner: bool = False) -> int:
        line = self.chat.add(name, seat, text, partner)
        self._tell(line, partial(may_hear, line))
        return line.id

    def point(self, pointed: Pointed) -> None:
        self._tell(pointed, lambda seats: any(seat.player == pointed.seat.player for seat in seats))

    def carry_out(self, request: requests.Request) -> str:
        """On the whole table's authority. Gives a refusal's reason, or ""."""
        if isinstance(request, requests.Rewind | requests.Recover):
            request = replace(request, decision=self.host.status.number)
        if isinstance(request, requests.TableRequest):
            request = replace(request, seat=None)
        answers: list[Reply] = []
        self.host.receive(Client(answers.append, None), request)
        return next((answer.reason for answer in answers if isinstance(answer, replies.Refused)), "")

    def _tell(self, tiding: Tiding, is_for: Callable[[Collection[SeatId]], bool]) -> None:
        for caller in self.seating.callers:
            if is_for(caller.seats):
                caller.send(tiding)
        if is_for(self.seating.own):
            self.hear_locally(tiding)

    def _pass_on(self, caller: Caller, reply: Reply) -> None:
        if caller not in self.seating.callers:
            return
        if self.session.trouble:
            self._dismiss(caller, Closing("not saving", _NOT_SAVING))
        elif isinstance(reply, Update):
            caller.send(self.codec.sent(reply))
        elif isinstance(reply, replies.Refused):
            caller.send(Declined(caller.in_hand or 0, reply.reason, reply.rule, reply.stale))
            caller.in_hand = None
        elif isinstance(reply, replies.ComputerFailed):  # its details may show its cash, or the host's files
            caller.send(replies.ComputerFailed(reply.seat, "it ran into an error at the host", ""))
        else:
            caller.send(reply)

    def _watch(self, reply: Reply) -> None:
        """A seat that has gone to the computer, by whatever way, loses its invitation."""
        if not isinstance(reply, Update):
            return
        if reply.cause in ("look", "status"):
            gone = [seat for seat in self.keys.seats if seat not in self.session.people]
            for seat in gone:
                self.unseat(seat, Closing("invitation ended", ENDED))
            with suppress(BadInput):
                self.keys.put(without=gone)
            self.refresh()
        else:
            self.changed()


def _what_is_new(update: Update[Any, Any], mark: LogMark | None) -> Update[Any, Any]:
    """Without the part of the log that a rejoining guest has."""
    if mark is None or mark.steps > update.status.last_step:
        return update
    had = [row for row in update.log if row[0] < mark.steps]
    if log_digest(had) != mark.digest:
        return update
    return replace(update, log_from=mark.steps, log=update.log[len(had) :])
