"""Events as they are stored: the same few keys for every kind, with the kind's own fields under `facts`."""

from collections.abc import Iterable

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from ufr_desktop.core.events import Event, facts_of, tag_of
from ufr_desktop.storage.errors import CorruptData

_NO_FACTS = Raw(b"{}")


class StoredEvent(Struct, frozen=True, omit_defaults=True):
    type: str
    round: int | str
    actor: str = ""
    realm: str = ""
    text: str = ""
    facts: Raw = _NO_FACTS  # left unparsed until `type` has said what they are


def stored_event(event: Event) -> StoredEvent:
    facts = facts_of(event)
    encoded = Raw(msgspec.json.encode(facts)) if facts else _NO_FACTS
    return StoredEvent(tag_of(event), event.round, event.actor, event.realm, event.text, encoded)


class EventReader:
    """Reads events of the given kinds. Any other is damage."""

    def __init__(self, kinds: Iterable[type[Event]]) -> None:
        self._kinds = {tag_of(kind): kind for kind in kinds}

    def read(self, stored: StoredEvent) -> Event:
        if stored.type not in self._kinds:
            raise CorruptData(f"an event is malformed: this game has no event {stored.type[:40]!r}")
        try:
            event = msgspec.json.decode(stored.facts, type=self._kinds[stored.type])
        except (msgspec.DecodeError, UnicodeError) as error:
            raise CorruptData(f"an event is malformed: {str(error)[:300]}") from error
        return replace(event, round=stored.round, actor=stored.actor, realm=stored.realm, text=stored.text)
