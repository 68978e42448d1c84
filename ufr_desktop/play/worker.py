"""The process in which computer players think, and the line to it."""

import copyreg
import importlib
import io
import pickle
import queue
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from msgspec import Struct

from ufr_desktop.play.games import Game

_fixtures: list[object] = []  # the thinking process's own boards


class Answer(Struct, frozen=True):
    value: Any = None  # the action, or what the job returned
    error: str = ""  # for the player, with no full stop, if there is no value
    details: str = ""  # for the log
    job: str = ""  # "" for a move


@dataclass
class Question:
    job: str  # `module:function` within `bots`, or "" for a move
    view: Any
    args: tuple[Any, ...]  # for a move, the player and the level
    answer: Answer | None = None
    wanted: bool = True


class Worker:
    """A thread does all the waiting on the process, so no call here blocks."""

    def __init__(self, game: Callable[[], Game], packs: Any, rules: Any) -> None:
        import multiprocessing  # slow to import, and people alone may never need it

        context = multiprocessing.get_context("spawn")  # forking a process that runs Qt is unsafe
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), name="ufr-thinker", daemon=True)
        with far_end:
            self._process.start()
        self.alive = True
        self._fixtures = game().fixtures(rules)
        self._questions: queue.SimpleQueue[Question | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._relay, args=((game, packs),), daemon=True)
        self._thread.start()

    def put(self, question: Question) -> None:
        self._questions.put(question)

    def stop(self) -> None:
        self._questions.put(None)
        self._process.kill()
        self._thread.join()
        self._process.join()
        self._pipe.close()

    @property
    def running(self) -> bool:
        return self.alive and self._process.is_alive()

    def _relay(self, opening: object) -> None:
        with suppress(OSError):  # the first question will find the process dead
            self._pipe.send(opening)
        while question := self._questions.get():
            if question.wanted:
                question.answer = self._exchange(question)

    def _exchange(self, question: Question) -> Answer:
        try:
            self._pipe.send_bytes(self._pickled((question.job, question.view, question.args)))
            answer: Answer = self._pipe.recv()
        except (EOFError, OSError):
            self.alive = False
            return Answer(
                None, "The computer players' process has stopped", traceback.format_exc(), question.job
            )
        except Exception as error:
            return _failure(error, question.job)
        return answer

    def _pickled(self, message: object) -> bytes:
        """Boards go as numbers: the process has its own, and keeps what it works out on them."""
        numbers = {id(fixture): number for number, fixture in enumerate(self._fixtures)}

        def by_number(it: object) -> Any:
            if id(it) in numbers:
                return _fixture, (numbers[id(it)],)
            return it.__reduce_ex__(pickle.HIGHEST_PROTOCOL)

        out = io.BytesIO()
        pickler = pickle.Pickler(out, pickle.HIGHEST_PROTOCOL)
        pickler.dispatch_table = copyreg.dispatch_table | dict.fromkeys(map(type, self._fixtures), by_number)
        pickler.dump(message)
        return out.getvalue()


def _fixture(number: int) -> object:
    return _fixtures[number]


def _failure(error: Exception, job: str) -> Answer:
    who = "The advisor" if job else "The computer player"
    return Answer(
        None, f"{who} ran into an error: {type(error).__name__}: {error}", traceback.format_exc(), job
    )


def _serve(pipe: Any) -> None:
    """The process. It ends when the line closes, however the window's process has ended."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        load, packs = pipe.recv()
        game = load()
        _fixtures[:] = game.fixtures(game.rules(packs))
        computer = cache(lambda player, level: game.computer(level))
        while True:
            message, job = pipe.recv_bytes(), ""
            try:
                job, view, args = pickle.loads(message)
                value = _job(job)(view, *args) if job else computer(*args).choose(view)
                reply = pickle.dumps(Answer(value, job=job), pickle.HIGHEST_PROTOCOL)
            except Exception as error:
                computer.cache_clear()  # it may have stopped halfway through a plan
                reply = pickle.dumps(_failure(error, job))
            pipe.send_bytes(reply)


def _job(name: str) -> Any:
    module, _, function = name.partition(":")
    return getattr(importlib.import_module(f"ufr_desktop.bots.{module}"), function)
