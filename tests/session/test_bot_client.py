"""Computer players in another process."""

import asyncio
import multiprocessing
from functools import partial

import pytest

from tests.session import toy
from ufr_desktop.session.bot_client import Bots, ProcessBotClient


class Asker:
    def __init__(self):
        self.loop, self.session = asyncio.new_event_loop(), toy.new_toy()
        self.bots = Bots(self.session.game)
        self.bot_client = ProcessBotClient(self.loop, self.bots)

    def move(self, level):
        return partial(self.bots.choose, 0, level, self.session.state.table)

    def answer(self, work):
        answer = self.loop.create_future()
        self.bot_client.ask(work, answer.set_result)
        return self.loop.run_until_complete(asyncio.wait_for(answer, 120))


@pytest.fixture
def asker():
    asker = Asker()
    yield asker
    asker.bot_client.close()
    asker.loop.close()
    for child in multiprocessing.active_children():
        if child.name == "ufr-thinker":
            assert multiprocessing.connection.wait([child.sentinel], 60)


def test_it_chooses_as_it_would_here_and_outdated_answers_are_dropped(asker):
    outdated = []
    for _ in range(10):
        asker.bot_client.ask(asker.move("normal"), outdated.append)
        action, _ = asker.answer(asker.move("normal"))
        assert action == toy.Computer("normal").choose(asker.session.state.table)
        asker.session.act(action)
    assert not outdated


def test_an_error_or_a_dead_process_is_reported_and_the_next_question_is_answered(asker):
    for work, message in [
        (asker.move("raises"), "ZeroDivisionError: no idea"),
        (asker.move("dies"), "process has stopped"),
        (lambda: "cannot be sent", "pickle"),
    ]:
        failure = asker.answer(work)
        assert message in failure.error and "Traceback" in failure.details
    assert asker.answer(partial(len, "four")) == 4


def test_asking_and_closing_never_wait_for_a_slow_player(asker):
    answers = []
    asker.bot_client.ask(asker.move("hangs"), answers.append)
    asker.bot_client.ask(partial(len, bytes(5_000_000)), answers.append)
    asker.bot_client.close()
    assert asker.answer(partial(len, "four")) == 4 and not answers
