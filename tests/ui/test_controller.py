from collections import deque
from functools import partial

import pytest

from tests.session.toy import Computer, new_toy, toy_game  # noqa: F401
from tests.ui.helpers import session_of
from ufr_desktop.core.folders import user_folder
from ufr_desktop.session.host.local import LocalConnection
from ufr_desktop.session.seats import Seat
from ufr_desktop.ui.game_controller import GameController

BUILD = ("build", 7)


class SlowConnection(LocalConnection):
    """Nothing reaches the host until the test lets it."""

    def __init__(self, session):
        super().__init__(session)
        self.waiting = deque()
        self.send = self.waiting.append

    def deliver(self):
        while self.waiting:
            LocalConnection.send(self, self.waiting.popleft())


@pytest.fixture
def control(qapp):
    made = []

    def control(session, connect=LocalConnection):
        controller = GameController(connect(session))
        controller.preferences.speed = "Instant"
        controller.changes, controller.messages = [], []
        controller.changed.connect(controller.changes.append)
        controller.notified.connect(controller.messages.append)
        made.append(controller)
        return controller

    yield control
    for controller in made:
        controller.close()


def test_an_action_comes_back_as_a_change(control):
    controller = control(new_toy())
    controller.act(BUILD)
    (change,) = controller.changes
    assert (change.cause, change.animate, change.decision.player) == ("act", True, 0)
    assert [event.text for event in change.events] == ["Ann played."]
    assert controller.view.track == {7: 0}


def test_it_never_waits_and_a_second_click_before_the_reply_spends_nobodys_turn(control):
    controller, reports = control(new_toy(), SlowConnection), []
    controller.act("end")
    controller.act("end")
    controller.ask_report(reports.append)
    assert (controller.step, controller.changes, reports) == (0, [], [])
    controller.connection.deliver()
    assert (controller.step, controller.decision.player, len(reports)) == (1, 1, 1)
    assert not controller.messages


def test_animation_can_be_switched_off(control):
    controller = control(new_toy())
    controller.preferences.animation = False
    controller.act(BUILD)
    assert not controller.changes[0].animate


def test_a_refusal_names_its_rule_and_changes_nothing(control):
    controller = control(new_toy())
    controller.act("answer")
    assert [(told.rule, told.text) for told in controller.messages] == [
        ("TOY-1", "An offer is answered at once.")
    ]
    assert (controller.step, controller.changes) == (0, [])


def test_every_slot_sees_each_position_when_a_slot_acts(control):
    controller, heard = control(new_toy()), []
    controller.changed.connect(lambda: controller.step == 1 and controller.act("end"))
    controller.changed.connect(lambda: heard.append(controller.step))
    controller.act(BUILD)
    assert heard == [1, 2]


def test_the_events_follow_undo_redo_and_replay(control):
    controller = control(new_toy())

    def steps():
        return [step for step, _ in controller.events(1)]

    for post in range(3):
        controller.act(("build", post))
        assert steps() == list(range(1, post + 2))
    controller.undo(whole_turn=True)
    controller.redo()
    assert steps() == [1]
    controller.act("roll")
    assert steps() == [1, 2] and not controller.can_undo
    controller.replay(1)
    controller.act("end")
    assert steps() == [1] and controller.status.last_step == 2
    controller.replay(2)
    assert len(controller.changes[-1].events) == 1
    assert [change.cause for change in controller.changes[3:]] == ["undo", "redo", "act", "jump", "jump"]
    assert controller.all_events() == list(session_of(controller).events())


def test_the_screen_belongs_to_the_last_person_to_decide(control):
    """ID-6, ER-7: no computer's turn, replay or change of seats shows another company's cash."""
    controller = control(new_toy(names=("Ann", "Bo", "Cy"), seats={(2, ""): Seat("Cy", "normal")}))
    assert controller.viewer == 0
    controller.act("end")
    assert controller.viewer == 1
    controller.act("end")
    assert controller.viewer == 1 and not controller.may_act
    controller.replay(0)
    assert controller.viewer == 1
    controller.replay(None)
    controller.set_seats({(1, ""): Seat("Bo", "easy")})
    assert controller.viewer is None and controller.changes[-1].cause == "look"


def no_idea():
    raise ZeroDivisionError("no idea")


def test_a_computer_plays_in_another_process_and_the_coach_answers_or_reports_failure(control, qtbot):
    controller = control(new_toy(seats={(1, ""): Seat("Bo", "normal")}))
    controller.start()
    advice = []
    controller.think(partial(repr, controller.view), advice.append, "advice")
    qtbot.waitUntil(lambda: advice == [repr(controller.view)], timeout=60_000)
    controller.think(no_idea, advice.append, "advice")
    qtbot.waitUntil(lambda: bool(controller.messages), timeout=60_000)
    assert "The coach has no answer" in controller.messages[0].text
    controller.act("end")
    session = session_of(controller)
    expected = session.game.rules.apply(session.state, Computer("normal").choose(controller.view)).state
    qtbot.waitUntil(lambda: controller.step >= 2, timeout=60_000)
    assert session.state_at(2) == expected


def test_a_failed_computer_is_logged_and_its_seat_can_be_taken(control, qtbot):
    controller = control(new_toy(seats={(1, ""): Seat("Bo", "raises")}))
    controller.start()
    controller.act("end")
    qtbot.waitUntil(lambda: controller.status.paused, timeout=60_000)
    log = user_folder("logs", "errors.log")
    assert str(log) in controller.messages[0].text and "no idea" in log.read_text(encoding="utf-8")
    controller.messages[0].buttons["Take over the seat"]()
    controller.act("end")
    assert controller.step == 2 and not controller.status.paused
