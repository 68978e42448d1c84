"""A seat at somebody else's table. It reconnects by itself, and no call here waits."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from ufr_desktop.core.errors import BadInput
from ufr_desktop.network import codec, limits, messages
from ufr_desktop.network.invitation import Invitation, TableAddress
from ufr_desktop.network.joining.asking import Asking, Keeper
from ufr_desktop.network.joining.call import Call
from ufr_desktop.network.joining.diary import Diary, Sitting
from ufr_desktop.network.joining.mirror import GameMirror
from ufr_desktop.network.joining.outbox import Outbox
from ufr_desktop.network.joining.visit import Progress, Visit
from ufr_desktop.network.lobby import ChatLine, LinkState, Lobby, Pointed, Tiding, plain
from ufr_desktop.network.messages import Goodbye, Send, Welcome, malformed
from ufr_desktop.session import requests
from ufr_desktop.session.bot_client import BotClient, Bots, ProcessBotClient
from ufr_desktop.session.loop import Loop
from ufr_desktop.session.replies import Refused, Reply, Update
from ufr_desktop.session.seats import SeatId

FOR_GOOD = ("invitation ended", "seat taken", "not admitted", "other version")

_PAUSES = (0.1, 0.3, 0.6, 1.0, 1.0, 2.0, 2.0, 2.0, 4.0)  # seconds before each try; the last repeats


class Guest:
    """`lobby.Gathering` and, once it has joined, `session.connection.Connection`."""

    def __init__(
        self,
        loop: Loop,
        to: Sequence[Invitation] | TableAddress,
        name: str = "",
        remember: bool = True,
        record: Callable[[bytes], object] = lambda data: None,
    ) -> None:
        self.link = LinkState("connecting")
        self.lobby: Lobby | None = None
        self.chat: list[ChatLine] = []
        self.phrase = ""
        self.address = to if isinstance(to, TableAddress) else to[0].address
        self.invitations: list[Invitation] = []
        self.mirror: GameMirror | None = None
        self._loop, self._name, self._record = loop, plain(name, limits.NAME_LETTERS), record
        self._screen = messages.new_screen()
        self._seat_of: dict[Invitation, SeatId | None] = {}
        self._listeners: list[Callable[[Tiding], object]] = []
        self._receive: Callable[[Reply], object] = lambda reply: None
        self.outbox = Outbox(loop)
        self._asking = Asking(self.outbox, lambda refused: self._receive(refused))
        self._pace: requests.SetPace | None = None
        self._call: Call | None = None
        self._visit: Visit | None = None
        self._welcome: Welcome | None = None  # until its update has come
        self._tries = 0
        self._diary = Diary(loop, self._known if remember else lambda: None)
        if isinstance(to, TableAddress):
            self._visit = Visit(loop, to, self._name, self._visited)
        else:
            self.add_invitation(*to)
        self.since = self._diary.last_step(self.invitations) if remember else None

    # The gathering

    @property
    def held(self) -> tuple[SeatId, ...]:
        return self.mirror.latest.held if self.mirror and self.mirror.latest else ()

    def listen(self, hear: Callable[[Tiding], object]) -> None:
        self._listeners.append(hear)

    def say(self, seat: SeatId | None, text: str, partner: bool = False) -> None:
        """While the link is down, it waits."""
        self._asking.post(messages.Say, seat, plain(text, limits.CHAT_LETTERS), partner)

    def point(self, seat: SeatId, realm: str, place: int | str) -> None:
        if self.link.stage == "joined":
            self._asking.post(messages.PointAt, seat, realm, place)

    def vote(self, motion: int, agree: bool) -> None:
        self._asking.post(messages.Vote, motion, agree)

    def knock(self, seats: Iterable[SeatId]) -> None:
        """Ask the host for those seats, or with none to watch. Any that are held already stay."""
        self._visit = self._visit or Visit(self._loop, self.address, self._name, self._visited)
        self._visit.knock(seats)

    def add_invitation(self, *invitations: Invitation) -> None:
        if not all(self.address.is_same_table(invitation.address) for invitation in invitations):
            raise BadInput("That invitation is to another table.")
        self.invitations = list(dict.fromkeys([*self.invitations, *invitations]))[-limits.SEATS :]
        self._dial(rejoining=False)

    def seen_at(self, address: TableAddress) -> None:
        """If that is this table, it is looked for there from now on."""
        if self.address.is_same_table(address):
            self.address = address

    def keep_copy(self, then: Keeper) -> None:
        if self.link.stage == "joined":
            self._asking.for_copy(then)
        else:
            then(BadInput("The host cannot be reached, so it cannot send the game."))

    # The connection

    def open(self, loop: Loop, receive: Callable[[Reply], object]) -> Update[Any, Any]:
        assert self.mirror is not None
        self._receive = receive
        return self.mirror.whole

    def send(self, request: requests.Request) -> None:
        if isinstance(request, requests.SetPace):
            self._pace = request
        if isinstance(request, requests.Start) or (request is self._pace and self.link.stage != "joined"):
            return
        if not isinstance(request, codec.GUEST_REQUESTS):
            self._receive(Refused(request, "Only the host can do that."))
        elif self.link.stage != "joined":
            self._receive(
                Refused(request, "The host cannot be reached at the moment, so nothing has changed.")
            )
        elif len(codec.encode(request)) > limits.GUEST_MESSAGE_BYTES - 100:
            self._receive(Refused(request, "That is too much to send at once."))
        else:
            self._asking.post(Send, request)

    def new_bot_client(self, loop: Loop) -> BotClient:
        assert self.mirror is not None
        return ProcessBotClient(loop, Bots(self.mirror.game))

    def close(self) -> None:
        self._listeners.clear()
        self._receive = lambda reply: None
        self._end(LinkState("ended"))

    # The link

    def _tell(self, tiding: Tiding) -> None:
        for hear in list(self._listeners):
            hear(tiding)

    def _stand(self, link: LinkState) -> None:
        if link != self.link:
            self.link = link
            self._tell(link)

    def _dial(self, rejoining: bool) -> None:
        if self._call:
            self._call.hang_up()
        self.outbox.connect(None)
        hello = messages.Hello(
            table=self.address.table,
            tokens=tuple(invitation.token for invitation in self.invitations),
            name=self._name,
            screen=self._screen,
            rejoining=rejoining,
            log=self.mirror.mark if self.mirror else None,
            chat=self.chat[-1].id if self.chat else 0,
        )
        self._call = Call(self._loop, self.address, hello, self._hear, self._lost)

    def _lost(self, why: Goodbye, by_host: bool = False) -> None:
        self.outbox.connect(None)
        if why.cause == "malformed":  # or it would be sent again
            self._asking.give_up(self.outbox, why.text)
        if why.cause == "invitation ended":
            self._diary.forget(self.invitations)
        refused = why.cause in FOR_GOOD or (why.cause == "malformed" and not by_host)
        if refused or not (self.mirror and self.mirror.latest):
            self._end(LinkState("ended", why.cause, why.text))
            return
        pause, self._tries = _PAUSES[min(self._tries, len(_PAUSES) - 1)], self._tries + 1
        self._loop.call_later(pause, partial(self._redial, self._call))
        self._stand(LinkState("reconnecting", why.cause, why.text))

    def _redial(self, after: Call | None) -> None:
        if after is self._call and self.link.stage != "ended":
            self._dial(rejoining=True)

    def _end(self, link: LinkState) -> None:
        if self._call:
            self._call.hang_up()
        if self._visit:
            self._visit.close()
        self._diary.close()
        self._stand(link)
        self._asking.give_up(self.outbox, link.text)

    def _visited(self, progress: Progress) -> None:
        seated = bool(self.invitations)
        if isinstance(progress, list):
            self._visit, self.phrase = None, ""
            self.add_invitation(*progress)
        elif isinstance(progress, Goodbye):
            self._visit, self.phrase = None, ""
            if seated:
                self._tell(LinkState(self.link.stage, progress.cause, progress.text))
            else:
                self._end(LinkState("ended", progress.cause, progress.text))
        elif isinstance(progress, str):
            self.phrase = progress
            self.link = self.link if seated else LinkState("knocking")
            self._tell(LinkState("knocking"))
        elif not seated:
            self.lobby = progress
            self._tell(progress)
            if self.link.stage == "connecting":
                self._stand(LinkState("choosing"))

    # From the host

    def _hear(self, data: bytes) -> None:
        self._record(data)
        mirror = self.mirror
        match message := codec.decode(data, mirror.codec.from_host if mirror else Welcome | Goodbye, "host"):
            case Goodbye() if self._call:
                self._call.hang_up()
                self._lost(Goodbye(message.cause, plain(message.text, 1000)), by_host=True)
            case Welcome():
                self.mirror, self._welcome = mirror or GameMirror(message.lobby.game, message.packs), message
            case messages.SentUpdate() if mirror and self._welcome:
                self._joined(self._welcome, mirror, message)
            case _ if mirror is None or mirror.latest is None:
                raise malformed("host", "it has not sent the game")
            case messages.SentUpdate():
                self._receive(mirror.take(message, self._asking.under_way))
                self._diary.note()
            case messages.Done():
                self.outbox.answered(message.serial)
            case messages.Declined():
                self._asking.declined(message)
            case messages.SavedCopy():
                self._asking.keep(message, self.lobby.title if self.lobby else "")
            case messages.Unseated():
                self.invitations = [one for one in self.invitations if self._seat_of.get(one) != message.seat]
            case Lobby() | ChatLine() | Pointed():
                self._take(message, mirror)
            case Reply() if mirror.fits(message) and self._asking.was_asked(message):
                self._receive(message)
            case _:
                raise malformed("host", f"{type(message).__name__} makes no sense here")

    def _joined(self, welcome: Welcome, mirror: GameMirror, sent: messages.AnyUpdate) -> None:
        self._welcome, self._tries = None, 0
        offered, places = self.invitations, dict(welcome.accepted)
        self._seat_of = {one: places[place] for place, one in enumerate(offered) if place in places}
        self.invitations = list(self._seat_of) or offered
        self._asking.resume(welcome)
        update = mirror.take(sent, self._asking.under_way)
        self.link = LinkState("joined")
        self._take(welcome.lobby, mirror)
        for line in welcome.chat:
            self._take(line, mirror)
        self.outbox.connect(self._call.send if self._call else None)
        if self._pace:
            self._asking.post(Send, self._pace)
        self._receive(update)
        self._diary.note()
        if len(self.invitations) < len(offered):
            self._tell(
                LinkState("joined", "invitation ended", "One of this screen's seats is no longer yours.")
            )
        else:
            self._tell(self.link)

    def _take(self, tiding: Lobby | ChatLine | Pointed, mirror: GameMirror) -> None:
        tiding = mirror.checked(tiding)
        if isinstance(tiding, Lobby):
            self.lobby = tiding
        elif isinstance(tiding, ChatLine):
            self.chat = [*self.chat, tiding][-limits.CHAT_LINES :]
        self._tell(tiding)

    def _known(self) -> Sitting | None:
        if not (self.lobby and self.mirror and self.mirror.latest and self.invitations):
            return None
        return [one.moved_to(self.address) for one in self.invitations], self.lobby, self.mirror.latest
