"""Each lesson, played through the window by following its arrow, with wrong turns on the way."""

from functools import partial

import pytest

from tests.ui.clipping import WINDOWS, at_each_size, clipped
from tests.ui.helpers import flush
from tests.ui.learn.helpers import Learner
from ufr_desktop.assist.lessons.model import lessons
from ufr_desktop.core.events import tag_of
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.state import Purse
from ufr_desktop.de18.actions import Pass
from ufr_desktop.ui.learn.bar import LessonBar

NAMES = [lesson.name for lesson in lessons()]


def deeds(learner, kind):
    return [event for _, event in learner.tutor.table.deeds if tag_of(event) == kind]


def discard_the_hand(learner):
    learner.hands.press("More")
    learner.hands.press("Discard hand")
    learner.look()


def test_the_first_delivery_with_a_discard_by_mistake_and_an_undo(learn):
    """ER-13, ER-51"""
    learner = learn("first-delivery")
    learner.obey_until("Building")
    learner.manager.commands.undo.trigger()
    learner.look()
    assert "Click Flowers to Wien" in learner.told
    learner.obey_until("Running")
    discard_the_hand(learner)
    assert learner.astray and "has left your hand" in learner.told
    learner.press(learner.bar.back)
    learner.obey_until()
    assert [(event.load, event.paid) for event in deeds(learner, "delivered")] == [("Flowers", 20)]
    assert not deeds(learner, "hand_discarded") and learner.manager.learning.done == ["first-delivery"]
    learner.hands_off()
    round = learner.controller.status.round
    learner.hands.go()
    assert learner.controller.status.round > round or not learner.controller.may_act


def test_a_lesson_goes_on_when_its_game_is_opened_again_until_it_is_left(learn, manager):
    learner = learn("18de")
    learner.obey_until("A company")
    path = learner.controller.path

    def reopen():
        manager.close_game()
        manager.files.open(path)
        flush()

    reopen()
    learner = Learner(manager)
    assert learner.title == "A company"
    learner.hands_off()
    reopen()
    assert manager.learning.tutor is None and not manager.windows[0].findChildren(LessonBar)


@pytest.mark.long
@pytest.mark.parametrize("name", NAMES)
def test_following_the_arrow_finishes_the_lesson_and_nothing_is_clipped(learn, name):
    learner = learn(name)
    faults, title = [], ""
    lists = [getattr(learner.window.content, "sidebar", learner.window.content)]
    while learner.tutor.step is not None and len(learner.heard) < 160:
        if title != (title := learner.title):
            faults += at_each_size(learner.window, partial(clipped, learner.window, lists))
            learner.look()
        learner.obey()
    assert learner.bar.count.text() == "Lesson done" and learner.manager.learning.done == [name]
    assert {step.title for step in learner.tutor.lesson.steps} <= {title for title, _ in learner.heard}
    assert not faults, "\n".join(faults)


@pytest.mark.long
@pytest.mark.parametrize("name", NAMES)
def test_the_arrow_can_be_followed_in_the_smallest_window(learn, name):
    learner = learn(name, WINDOWS[-1])
    assert learner.bar.pointer.boxes
    learner.obey_until()
    assert learner.manager.learning.done == [name]


@pytest.mark.long
def test_the_first_delivery_after_building_elsewhere_and_clearing_the_trip(learn):
    learner = learn("first-delivery")
    learner.obey_until("A demand")
    learner.hands.click("Luxembourg")
    learner.look()
    learner.obey_until("Running")
    learner.hands.press("Clear trip")
    learner.look()
    assert "plan the trip again" in learner.told
    learner.obey_until()
    assert [event.city for event in deeds(learner, "delivered")] == ["Wien"]


@pytest.mark.long
def test_iron_dragon_after_a_chance_foreman_a_refused_ship_and_a_dropped_load(learn):
    """ID-43, ID-46"""
    learner = learn("iron-dragon")
    learner.hands.press("Foreman")
    learner.hands.press("Top of the deck")
    learner.look()
    assert "another question" in learner.told
    learner.hands.press("Steffan")
    learner.look()
    learner.obey_until("A port")
    learner.hands.press("Drop Ale")
    learner.look()
    assert learner.astray
    learner.press(learner.bar.back)
    learner.obey_until("Boarding", "Take this ship")
    learner.hands.press("Refuse")
    learner.look()
    learner.obey_until()
    assert [event.city for event in deeds(learner, "delivered")] == ["Inhass", "Eaglehawk"]


@pytest.mark.long
def test_crossing_over_after_leaving_early_and_casting_off_empty(learn):
    """UFR-13, UFR-22"""
    learner = learn("crossing-over")
    learner.hands.click("Bluefeld")
    learner.look()
    assert learner.astray and "without two spells" in learner.told
    learner.press(learner.bar.back)
    learner.obey_until("The manifest", "Click Hops")
    learner.hands.press("Cast off")
    learner.look()
    assert learner.astray
    learner.press(learner.bar.back)
    learner.obey_until("The manifest", "Click Hops")
    learner.hands.keys("15")
    learner.look()
    learner.obey_until("The open sea", "IJmuiden")
    learner.hands.press("Harwich")
    learner.look()
    learner.obey_until()
    assert [(event.listed, event.paid) for event in deeds(learner, "delivered")] == [(20, 40)]
    assert deeds(learner, "ship_met")[-1].realm == Realm.IRON_DRAGON
    assert learner.controller.view.table.companies[0].purses[Purse.ECU_IRON_DRAGON] == 20


@pytest.mark.long
def test_18de_after_passing_the_stock_round_away(learn):
    learner = learn("18de")
    learner.obey_until("A company")
    for _ in range(40):
        if not learner.astray:
            learner.press(learner.window.content.panel.form.answers[Pass()])
    assert "you have no company" in learner.told
    learner.press(learner.bar.back)
    learner.obey_until("A company", "Choose its home")
    learner.obey_until()
    assert deeds(learner, "dividend")[-1].to_players[0] > 0


@pytest.mark.long
@pytest.mark.parametrize("name", NAMES)
def test_every_step_can_be_skipped_and_the_next_lesson_follows(learn, name):
    learner = learn(name)
    for _ in learner.tutor.lesson.steps:
        if learner.tutor.step is not None:
            learner.tutor.go_on()
            learner.look()
    later = NAMES[NAMES.index(name) + 1 :][:1]
    learner.bar.onward.click()
    flush()
    if later:
        assert [learner.manager.learning.tutor.lesson.name] == later
    else:
        assert list(learner.manager.window_set.dialog("learn").tiles) == NAMES
