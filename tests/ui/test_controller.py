import pytest

from tests.play.toy import Computer, new_toy, toy_game  # noqa: F401
from ufr_desktop.core.folders import user_folder
from ufr_desktop.play.seats import Seat
from ufr_desktop.play.session import Session
from ufr_desktop.play.thinker import Answer
from ufr_desktop.ui.controller import Controller
from ufr_desktop.ui.shell import computers

BUILD = ("build", 7)
ROBOT = {(1, ""): Seat("Bo", "normal")}


@pytest.fixture
def control(qapp):
    made = []

    def control(session):
        controller = Controller(session)
        controller.preferences.speed = "Instant"
        controller.changes, controller.messages = [], []
        controller.changed.connect(controller.changes.append)
        controller.told.connect(controller.messages.append)
        made.append(controller)
        return controller

    yield control
    for controller in made:
        controller.close()


@pytest.fixture
def answers(monkeypatch):
    """The computers give these answers, at once and in this process."""
    waiting = []

    class Quick(computers.Thinker):
        def warm_up(self, session):
            pass

        def ask(self, session):
            pass

        def poll(self, session):
            return waiting.pop(0) if waiting else None

    monkeypatch.setattr(computers, "Thinker", Quick)
    return waiting


def test_an_action_is_on_disk_before_it_is_shown(control, tmp_path):
    controller, on_disk = control(new_toy(tmp_path / "a.ufr")), []
    controller.changed.connect(lambda: on_disk.append(Session.open(tmp_path / "a.ufr", read_only=True).step))
    assert controller.act(BUILD)
    assert on_disk == [1]
    (change,) = controller.changes
    assert (change.cause, change.animate, change.decision.player) == ("act", True, 0)
    assert [event.text for event in change.events] == ["Ann played."]
    assert (change.before.track, controller.view.track) == ({}, {7: 0})


def test_animation_can_be_switched_off(control):
    controller = control(new_toy())
    controller.preferences.animation = False
    controller.act(BUILD)
    assert not controller.changes[0].animate


def test_a_refusal_names_its_rule_and_changes_nothing(control):
    controller = control(new_toy())
    assert not controller.act("answer")
    assert [(it.rule, it.text) for it in controller.messages] == [("TOY-1", "An offer is answered at once.")]
    assert (controller.step, controller.changes) == (0, [])


def test_changes_stay_in_order_when_a_slot_acts(control):
    controller, heard = control(new_toy()), []
    controller.changed.connect(lambda: controller.step == 1 and controller.act("end"))
    controller.changed.connect(lambda change: heard.append(change.before.track))
    controller.act(BUILD)
    assert heard == [{}, {7: 0}]


def test_the_events_follow_undo_redo_and_replay(control):
    controller = control(new_toy())

    def steps():
        return [step for step, _ in controller.events(1)]

    for post in range(3):
        controller.act(("build", post))
        assert steps() == list(range(1, post + 2))
    controller.undo_turn()
    controller.redo()
    assert steps() == [1]
    controller.act("roll")
    assert steps() == [1, 2] and not controller.can_undo
    controller.replay(1)
    assert steps() == [1] and not controller.act("end")
    controller.replay(2)
    assert len(controller.changes[-1].events) == 1
    assert [it.cause for it in controller.changes[3:]] == ["undo", "redo", "act", "jump", "jump"]


def test_the_screen_belongs_to_the_last_person_to_decide(control):
    """ID-6, ER-7: neither a computer's turn nor a replay shows another company's cash."""
    controller = control(new_toy(names=("Ann", "Bo", "Cy"), seats={(2, ""): Seat("Cy", "normal")}))
    assert controller.viewer == 0
    controller.act("end")
    assert controller.viewer == 1
    controller.act("end")
    assert controller.viewer == 1 and not controller.may_act and not controller.act("end")
    controller.replay(0)
    assert controller.viewer == 1
    controller.preferences.open_cash = True
    assert controller.viewer is None and controller.changes[-1].cause == "look"


def test_a_computer_plays_in_another_process_and_the_advisor_reports_failure(control, qtbot):
    controller = control(new_toy(seats=ROBOT))
    controller.computers.start()
    controller.act("end")
    expected = Computer("normal").choose(controller.view)
    table = controller.rules.apply(controller.session.state, expected).state.table
    qtbot.waitUntil(lambda: controller.step >= 2, timeout=60_000)
    assert controller.session.state_at(2).table == table
    controller.computers.paused = True
    controller.advise("no_such:job", then=controller.changes.append)
    qtbot.waitUntil(lambda: bool(controller.messages), timeout=60_000)
    assert "The advisor has no answer" in controller.messages[0].text


def test_pause_holds_the_computer_and_standing_orders(control, qtbot, answers):
    controller = control(new_toy(seats=ROBOT))
    controller.computers.start()
    controller.computers.paused = True
    controller.soon(lambda: controller.act("end"))
    answers += [Answer(BUILD), Answer("end")]
    qtbot.wait(30)
    assert controller.step == 0
    controller.computers.paused = False
    qtbot.waitUntil(lambda: controller.step == 3)
    assert controller.may_act and not controller.computers.thinking


def test_a_standing_order_lapses_when_the_position_changes(control, qtbot):
    controller = control(new_toy())
    controller.soon(lambda: controller.act("end"))
    controller.act(BUILD)
    qtbot.wait(20)
    assert controller.step == 1


@pytest.mark.parametrize("answer", [Answer(None, "It has no idea.", "the trace"), Answer("answer")])
def test_a_failed_computer_is_logged_and_its_seat_can_be_taken(control, qtbot, answers, answer):
    controller = control(new_toy(seats=ROBOT))
    controller.computers.start()
    answers.append(answer)
    controller.act("end")
    qtbot.waitUntil(lambda: controller.computers.paused)
    log = user_folder("logs", "errors.log")
    assert str(log) in controller.messages[0].text
    assert (answer.details or "TOY-1") in log.read_text(encoding="utf-8")
    controller.messages[0].buttons["Take over the seat"]()
    assert controller.act("end") and not controller.computers.paused


def test_a_rewind_into_a_computers_turn_pauses_it(control, qtbot, answers):
    controller = control(new_toy(seats=ROBOT))
    controller.computers.start()
    answers.append(Answer("end"))
    controller.act("end")
    qtbot.waitUntil(lambda: controller.step == 2)
    controller.rewind(1)
    assert controller.computers.paused and controller.decision.player == 1
