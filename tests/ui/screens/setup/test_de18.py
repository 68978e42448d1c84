from tests.ui.helpers import click, flush, session_of
from ufr_desktop.ui.controller import Controller


def test_players_edition_and_modern_trains_reach_the_game(manager, plain_screen, monkeypatch):
    monkeypatch.setattr(Controller, "start", lambda self: None)
    click(manager.windows[0].content.tiles["18DE"])
    dialog = manager.window_set.dialog("new 18de")
    for _ in range(2):
        click(dialog.roster.rows[-1].remove)
        flush()
    assert not dialog.roster.rows[0].remove.isEnabled()
    dialog.roster.rows[0].name.setText("Ann")
    click(dialog.editions["online"])
    dialog.modern_trains.setChecked(True)
    dialog.shuffle.setChecked(True)
    click(dialog.start_button)
    controller = manager.controller
    levels = {name: controller.seat(player).level for player, name in enumerate(controller.names)}
    assert levels == {"Ann": None, "Player 2": "normal"}
    setup = session_of(controller).state.setup
    assert (setup.edition, setup.modern_trains) == ("online", True)
    assert manager.new_game("18de").edition == "online"
