from types import SimpleNamespace

from ufr_desktop.play.session import Session
from ufr_desktop.ui.shell import clock
from ufr_desktop.ui.shell.bars import Controls


def test_each_person_is_charged_for_their_own_time_only(desk, toy, monkeypatch):
    now = SimpleNamespace(seconds=0)
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: now.seconds))
    toy.preferences.clock = True
    now.seconds += 3
    toy.act("end")
    now.seconds += 2
    toy.computers.paused = True
    now.seconds += 4
    toy.computers.paused = False
    toy.act("end")
    now.seconds += 1
    desk.sitting.clock.tick()
    assert desk.windows[0].findChild(Controls).clock.text().split() == ["Ann", "0:01", "(0:04", "in", "all)"]
    now.seconds += 30_000  # the machine sleeps
    path = toy.session.path
    desk.close_game()
    assert Session.open(path, read_only=True).note("clock", dict[str, float]) == {"Ann": 9, "Bo": 2}


def test_hours_show_only_when_there_are_some():
    assert [clock.hms(seconds) for seconds in (59.9, 3599, 3661)] == ["0:59", "59:59", "1:01:01"]
