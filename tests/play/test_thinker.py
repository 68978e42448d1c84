"""Computer players in another process."""

import multiprocessing
import time

import pytest

from tests.play import toy
from ufr_desktop.play.seats import Seat
from ufr_desktop.play.thinker import Thinker


@pytest.fixture
def thinker():
    with Thinker() as thinker:
        yield thinker
    assert not [child for child in multiprocessing.active_children() if child.name == "ufr-thinker"]


def robots(level="normal"):
    return toy.new_toy(seats={(player, ""): Seat("Robot", level) for player in range(2)})


def awaited(thinker, session):
    """The next answer, or None once none is to come."""
    for _ in range(30_000):
        if (answer := thinker.poll(session)) or not thinker.busy:
            return answer
        time.sleep(0.002)
    pytest.fail("no answer")


def test_it_chooses_as_it_would_here_and_outdated_answers_are_dropped(thinker):
    session = robots()
    for _ in range(10):
        thinker.ask(session)
        thinker.ask(session)
        answer = awaited(thinker, session)
        assert answer.value == toy.Computer("normal").choose(session.view(0)) and not thinker.busy
        session.act(answer.value)

    thinker.ask(session)
    toy.play(session, 1)
    assert awaited(thinker, session) is None

    thinker.ask(session)
    session.set_seat(session.decision.player, "", Seat("Ann"))
    assert awaited(thinker, session) is None


def test_an_error_or_a_dead_process_is_reported_and_the_next_question_is_answered(thinker):
    session = robots()
    for level, message in [("raises", "ZeroDivisionError: no idea"), ("dies", "process has stopped")]:
        session.set_seat(0, "", Seat("Robot", level))
        thinker.ask(session)
        answer = awaited(thinker, session)
        assert message in answer.error and "Traceback" in answer.details

    session.set_seat(0, "", Seat("Robot", "normal"))
    thinker.ask_job(session, "missing:job", 0)
    thinker.ask_job(session, "missing:other", 0, lambda: "does not pickle")
    thinker.ask(session)
    missing, unsent, move = (awaited(thinker, session) for _ in range(3))
    assert missing.job == "missing:job" and "ufr_desktop.bots.missing" in missing.error
    assert unsent.job == "missing:other" and "pickle" in unsent.error
    assert move.value and not move.error


def test_asking_polling_and_closing_never_wait_for_a_slow_player(thinker):
    session = robots("hangs")
    thinker.ask(session)
    thinker.ask_job(session, "any:job", 0, bytes(5_000_000))
    assert thinker.poll(session) is None and thinker.busy
    thinker.close()
    assert not thinker.busy
