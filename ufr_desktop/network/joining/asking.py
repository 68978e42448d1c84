"""What a guest asks of the host. Each request gets one answer, even across a lost link."""

from collections.abc import Callable, Iterable
from pathlib import Path

from ufr_desktop.core.errors import BadInput
from ufr_desktop.network import messages
from ufr_desktop.network.joining import copy
from ufr_desktop.network.joining.outbox import Outbox
from ufr_desktop.network.lobby import plain
from ufr_desktop.network.messages import Numbered, Send, Welcome
from ufr_desktop.session import replies, requests
from ufr_desktop.session.replies import Refused, Reply

Keeper = Callable[[Path | BadInput], object]  # gets the kept copy, or why there is none

_QUESTIONS = {replies.Reported: requests.AskReport, replies.Lines: requests.AskLines}


class Asking:
    def __init__(self, outbox: Outbox, refused: Callable[[Refused], object]) -> None:
        self._outbox, self._refused = outbox, refused
        self._copies: dict[int, Keeper] = {}  # by serial
        self._run = ""  # of the host's program

    @property
    def under_way(self) -> list[requests.Request]:
        return [message.request for message in self._outbox if isinstance(message, Send)]

    def post(self, kind: Callable[..., Numbered], *fields: object) -> int:
        serial = self._outbox.next_serial()
        self._outbox.put(kind(serial, *fields))
        return serial

    def for_copy(self, then: Keeper) -> None:
        self._copies[self.post(messages.AskCopy)] = then

    def resume(self, welcome: Welcome) -> None:
        """Each request is played once: what the host has had is not sent again, nor is any to a later run."""
        for message in self._outbox:
            moves = isinstance(message, Send) and not _changes_nothing(message)
            if welcome.run != self._run and moves:
                self.give_up([message], "The host has started again.")
            elif message.serial <= welcome.heard:
                self._outbox.answered(message.serial)
                if _changes_nothing(message):  # its answer was lost
                    self._ask_again(message)
        self._run = welcome.run

    def give_up(self, unanswered: Iterable[Numbered], reason: str) -> None:
        for message in unanswered:
            self.declined(messages.Declined(message.serial, reason, stale=True))

    def declined(self, declined: messages.Declined) -> None:
        message, reason = self._outbox.answered(declined.serial), plain(declined.reason, 1000)
        if isinstance(message, Send):
            self._refused(Refused(message.request, reason, declined.rule, declined.stale))
        elif then := self._copies.pop(declined.serial, None):
            then(BadInput(reason))

    def was_asked(self, reply: Reply) -> bool:
        """A window has a listener for each question that it has asked, and for no other."""
        question = _QUESTIONS.get(type(reply))
        for message in self._outbox if question else ():
            if isinstance(message, Send) and type(message.request) is question:
                return self._outbox.answered(message.serial) is not None
        return question is None

    def keep(self, sent: messages.SavedCopy, title: str) -> None:
        self._outbox.answered(sent.serial)
        if then := self._copies.pop(sent.serial, None):
            try:
                kept: Path | BadInput = copy.keep(sent.data, title)
            except BadInput as error:
                kept = error
            then(kept)

    def _ask_again(self, message: Numbered) -> None:
        if isinstance(message, Send):
            self.post(Send, message.request)
        elif then := self._copies.pop(message.serial, None):
            self.for_copy(then)


def _changes_nothing(message: Numbered) -> bool:
    sent = message.request if isinstance(message, Send) else message
    return isinstance(sent, requests.AskReport | requests.AskLines | messages.AskCopy)
