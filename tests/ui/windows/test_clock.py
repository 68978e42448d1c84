from ufr_desktop.ui.message import hms
from ufr_desktop.ui.windows.bars import Controls


def test_the_clock_shows_whose_time_runs_and_goes_in_a_pause(manager, toy):
    label = manager.windows[0].findChild(Controls).clock
    assert not label.isVisible()
    toy.preferences.clock = True
    toy.act("end")
    assert label.isVisible() and label.text().split()[0] == "Bo" and "Ann" in toy.clock.used
    toy.pause()
    assert not label.isVisible()


def test_hours_show_only_when_there_are_some():
    assert [hms(seconds) for seconds in (59.9, 3599, 3661)] == ["0:59", "59:59", "1:01:01"]
