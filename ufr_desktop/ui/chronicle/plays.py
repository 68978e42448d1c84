"""What a game must say to have its events gathered into plays."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from ufr_desktop.core.events import Event

Landmark = Literal["tick", "coin", "flag", "warning"]  # the shapes of the marks on the replay slider
Deed = tuple[str, Literal["", "gain", "news"]]  # a few words, and how they stand out


@dataclass
class LoggedPlay:
    """One line of the log: a company's play, or an event that stands alone."""

    step: int  # its first
    actor: str
    realm: str
    events: list[Event] = field(default_factory=list)  # those with words

    @property
    def key(self) -> tuple[int, str, str]:
        return self.step, self.actor, self.realm


class Chronicler:
    """As it stands, it gives each event a line of its own."""

    def plays(self, events: Iterable[tuple[int, Event]]) -> Iterator[LoggedPlay]:
        """Each as it begins. It is whole once all the events have been read."""
        for step, event in events:
            if event.text:
                yield LoggedPlay(step, event.actor, event.realm, [event])

    def deeds(self, play: LoggedPlay) -> list[Deed]:
        """The play in a few words for each thing that it did."""
        return []

    def where(self, play: LoggedPlay) -> str:
        """Its realm, in short."""
        return ""

    def landmark(self, event: Event) -> Landmark | None:
        """Its mark on the replay slider."""
        return None
