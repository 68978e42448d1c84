"""A lesson as its file has it. Nothing here imports a game's rules."""

from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.resources import bundled
from ufr_desktop.core.text import folded, listed

LEARNER = 0  # the player; a computer sits in every other seat
ANYWHERE = "any"
BUTTON = "{button}"  # in a cue, the words of the button that it points at


class _Part(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Cue(_Part, frozen=True):
    """What to do next, in one situation."""

    say: str
    at: str = "play"  # the question or page on show, or `ANYWHERE`
    when: str = ""  # facts joined by "and"; each may begin with "not"
    point: tuple[str, ...] = ()  # what to ring, the thing to click first


class Need(_Part, frozen=True):
    """What a step cannot be taught without."""

    that: tuple[str, ...]  # conditions, of which one must hold
    otherwise: str


class LessonStep(_Part, frozen=True):
    title: str
    why: str
    cues: tuple[Cue, ...]  # the first that fits is shown
    until: tuple[str, ...] = ()  # conditions, any of which ends the step
    needs: tuple[Need, ...] = ()
    read: bool = False  # there is nothing to do but press Next
    look: tuple[str, ...] = ()  # places that the board brings into view as the step begins


class PreparedRailway(_Part, frozen=True):
    hand: tuple[int, ...]
    cash: int | None = None  # by default, what a game starts with
    foreman: str | None = None
    lines: tuple[tuple[str, ...], ...] = ()  # track, each line by the places that it joins
    train: str = ""
    at: str = ""
    loads: tuple[str, ...] = ()


class CrayonPosition(_Part, frozen=True, tag="crayon", tag_field="game"):
    goal: str
    round: int
    railways: tuple[PreparedRailway, ...]  # each company's, in the first realm
    calm: int  # this many cards come before the first event
    next_cards: dict[Realm, tuple[int, ...]] = {}
    next_ships: tuple[str, ...] = ()


class De18Position(_Part, frozen=True, tag="18de", tag_field="game"):
    players: tuple[str, ...]
    moves: tuple[dict[str, Any], ...]  # played from the start, as saves hold actions


class Lesson(_Part, frozen=True):
    name: str
    title: str
    about: str
    icon: str
    minutes: int
    position: CrayonPosition | De18Position
    steps: tuple[LessonStep, ...]
    farewell: str


@cache
def lessons() -> tuple[Lesson, ...]:
    """In the order of their files' names."""
    files = sorted(bundled("assets", "lessons").glob("*.toml"))
    return tuple(msgspec.toml.decode(file.read_bytes(), type=Lesson) for file in files)


def find_lesson(wanted: str) -> Lesson:
    """By its name, title or number."""
    for number, lesson in enumerate(lessons(), start=1):
        if folded(wanted) in (folded(lesson.name), folded(lesson.title), str(number)):
            return lesson
    names = listed(lesson.name for lesson in lessons())
    raise BadInput(f"There is no lesson {wanted!r}. The lessons are {names}.")
