"""Where a learner stands in a lesson. It follows the game through any legal move, undo or rewind."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from ufr_desktop.assist.lessons.model import ANYWHERE, Cue, Lesson, LessonStep
from ufr_desktop.core.events import Event, tag_of

WAITING, REPLAY, OVER = "waiting", "replay", "over"

_ASIDES = {
    WAITING: Cue("Wait a moment: it is not your turn."),
    REPLAY: Cue("This is a replay. Press “Back to the game” to go on.", point=("button Back to the game",)),
    OVER: Cue("This game is over."),
    "page confirm": Cue(
        "The table asks before a move that may be a slip. If you meant it, press Go ahead.",
        point=("button Go ahead",),
    ),
}
_OTHER_PAGE = Cue("Finish this, or press Back to leave it.", point=("button Back", "prompt"))
_OTHER_QUESTION = Cue("The rules have another question for you first. Any answer will do.", point=("prompt",))


class Observation(Protocol):
    """The table at one moment, as the learner sees it."""

    @property
    def step(self) -> int:
        """Of the game, in the position shown."""

    @property
    def question(self) -> str:
        """The kind of the learner's decision, "page" and a page's name, `WAITING`, `REPLAY` or `OVER`."""

    @property
    def deeds(self) -> Sequence[tuple[int, Event]]:
        """The learner's own events, each with its step."""

    def knows(self, verb: str, rest: str) -> bool:
        """Whether one of this game's own facts is so."""


class Guidance(Struct, frozen=True):
    cue: Cue
    astray: bool = False  # the step cannot be taught from here


class Progress(Struct):
    """The user's settings keep it field by field."""

    marks: list[int]  # for each lesson step begun, the game's step as it began
    last_good: int  # the latest step of the game at which the learner was to move, and not astray

    def lesson_step(self, lesson: Lesson) -> LessonStep | None:
        """None once the lesson is done."""
        return lesson.steps[len(self.marks) - 1] if len(self.marks) <= len(lesson.steps) else None

    def go_on(self, seen: Observation) -> None:
        self.marks = [min(mark, seen.step) for mark in (*self.marks, seen.step)]

    def follow(self, lesson: Lesson, seen: Observation) -> Guidance | None:
        """Catch up with the game, and say what to do. None once the lesson is done."""
        if seen.question != REPLAY:
            self._catch_up(lesson, seen)
        if (step := self.lesson_step(lesson)) is None:
            return None
        if seen.question == OVER:
            return Guidance(_ASIDES[OVER], astray=True)
        if seen.question != REPLAY:
            for need in step.needs:
                if not self._any(need.that, seen):
                    return Guidance(Cue(need.otherwise), astray=True)
            if seen.question != WAITING:
                self.last_good = seen.step
        return Guidance(self._cue(step, seen))

    def _catch_up(self, lesson: Lesson, seen: Observation) -> None:
        self.last_good = min(self.last_good, seen.step)
        while (step := self.lesson_step(lesson)) is not None:
            if self._any(step.until, seen):
                self.go_on(seen)
            elif seen.step < self.marks[-1] and len(self.marks) > 1:
                self.marks.pop()
            else:
                return

    def _cue(self, step: LessonStep, seen: Observation) -> Cue:
        for cue in step.cues:
            here = cue.at == seen.question or (cue.at == ANYWHERE and seen.question != REPLAY)
            if here and self._all(cue.when, seen):
                return cue
        return _ASIDES.get(
            seen.question, _OTHER_PAGE if seen.question.startswith("page") else _OTHER_QUESTION
        )

    def _any(self, conditions: Sequence[str], seen: Observation) -> bool:
        return any(self._all(condition, seen) for condition in conditions)

    def _all(self, condition: str, seen: Observation) -> bool:
        return all(self.holds(fact, seen) for fact in condition.split(" and ") if fact)

    def holds(self, fact: str, seen: Observation) -> bool:
        verb, _, rest = fact.partition(" ")
        match verb:
            case "not":
                return not self.holds(rest, seen)
            case "did":
                return any(tag_of(event) == rest for _, event in seen.deeds)
            case "just" | "lately":  # since this step began, or the one before
                since = self.marks[-1] if verb == "just" else self.marks[-2:][0]
                return any(tag_of(event) == rest and step > since for step, event in seen.deeds)
            case "asked":
                return seen.question == rest
        return seen.knows(verb, rest)
