from tests.ui.de18.test_every_decision import computer_game
from ufr_desktop.de18.actions import Dividend, EndGame
from ufr_desktop.ui.moments import speaker
from ufr_desktop.ui.moments.sounds import Sound


def test_a_dividend_passes_and_the_win_waits(sit, manager, monkeypatch):
    heard = []
    monkeypatch.setattr(speaker, "play", lambda sound, volume: heard.append(sound))
    manager.preferences.animation = False
    state = next(state for state, action in computer_game(0) if isinstance(action, Dividend))
    person = sit(state)
    person.controller.act(Dividend("payout"))
    person.controller.act(EndGame())
    paid, won = person.screen.stage.moments
    assert (paid.title, paid.waits, won.waits) == (f"{state.acting} pays out", False, True)
    assert [sound for sound in heard if sound is not Sound.YOUR_TURN] == [Sound.PAYOFF, Sound.WIN]
