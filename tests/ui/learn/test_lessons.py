"""Each lesson, played through the window by following its arrow, with wrong turns on the way."""

import pytest


@pytest.mark.long
@pytest.mark.parametrize("name", ["first-delivery", "iron-dragon", "crossing-over", "18de"])
def test_following_the_arrow_finishes_the_lesson(learn, name):
    learner = learn(name)
    learner.obey_until()
    assert learner.bar.count.text() == "Lesson done" and learner.manager.learning.done == [name]
