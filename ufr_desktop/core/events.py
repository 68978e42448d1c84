"""Events: what a step tells of itself. Each kind is a class, whose tag and own fields saves keep."""

from types import ModuleType

import msgspec
from msgspec import Struct


class Event(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """One thing that happened: a row of the ledger and, if it has `text`, a line of the log.

    A subclass has a `tag`, and its own fields are its facts. Whoever emits it fills in these four.
    """

    round: int | str = 0
    actor: str = ""  # the company or player, by name
    realm: str = ""  # "iron-dragon", "eurorails" or "lane"; "" in 18DE
    text: str = ""  # a plain sentence that every seat may read


def tag_of(event: Event | type[Event]) -> str:
    """The kind's name in saves and in the ledger."""
    return str(event.__struct_config__.tag)


def facts_of(event: Event) -> dict[str, object]:
    """Its own fields as plain values, in their order. One that has its default is left out."""
    fields: dict[str, object] = msgspec.to_builtins(event)
    for name in ("type", *Event.__struct_fields__):
        fields.pop(name, None)
    return fields


def events_in(*modules: ModuleType) -> tuple[type[Event], ...]:
    """The kinds of event that those modules define."""
    names = {module.__name__ for module in modules}
    return tuple(kind for kind in Event.__subclasses__() if kind.__module__ in names)
