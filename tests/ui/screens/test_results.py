import json
from datetime import date

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLabel

from tests.ui.helpers import click, eurorails, flush, put_on, session_of
from ufr_desktop.core.folders import user_folder
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.actions import Build, EndPlay, Resign
from ufr_desktop.de18.actions import EndGame
from ufr_desktop.de18.state import De18Setup
from ufr_desktop.games.de18 import new_session
from ufr_desktop.session.results import FinishedGame, Placing, by_person, keep
from ufr_desktop.session.seats import Seat
from ufr_desktop.ui.widgets.graphs import tick

pytestmark = pytest.mark.usefixtures("plain_screen")


def build_a_section(controller):
    board = controller.view.boards[Realm.EURORAILS]
    rim = board.cities["Paris"].posts[1]
    outside = next(it for it in board.neighbours[rim] if it not in board.city_at)
    controller.act(Build(((rim, outside),)))


def test_standings_in_mid_game_keep_other_companies_cash_private(manager):
    """ER-7"""
    put_on(manager, eurorails())

    def shown():
        manager.commands.results.trigger()
        results = manager.window_set.dialog("results")
        labels = [label.text() for label in results.findChildren(QLabel)]
        return labels.count("50M"), labels.count("hidden"), [graph.chart.title for graph in results.graphs]

    public = ["Sections of track in EuroRails", "Deliveries in EuroRails"]
    assert shown() == (1, 1, public)
    manager.commands.open_cash.trigger()
    assert shown() == (1, 1, public) and not manager.commands.open_cash.isChecked()
    manager.windows[0].notice.message.buttons["Open the cash"]()
    assert shown() == (2, 0, ["Money in EuroRails", *public]) and manager.commands.open_cash.isChecked()
    assert manager.windows[0].content.log.toPlainText().endswith("The table plays with open cash.")


def test_the_final_screen_opens_with_the_winner_and_the_graphs(manager):
    put_on(manager, eurorails())
    controller, first = manager.controller, manager.controller.viewer
    build_a_section(controller)
    cash = controller.view.cash
    controller.act(EndPlay())
    controller.act(Resign())
    flush()
    results = manager.window_set.dialog("results")
    assert results.headline.text() == f"{controller.names[first]} wins"
    money, track, _ = (it.chart.lines[first] for it in results.graphs)
    assert (money[-1], track[0], track[-1]) == (cash, 0, 1) and cash < 50
    assert not results.grab().isNull()
    click(results.replay)
    assert (controller.replaying, controller.step) == (True, 0)


def test_the_poster_is_saved_and_the_start_screen_keeps_each_persons_results(manager, tmp_path):
    put_on(manager, eurorails(tmp_path / "Friday.ufr"))
    controller = manager.controller
    loser = controller.viewer
    controller.set_seats({(loser, ""): Seat("<b>Bo"), (1 - loser, ""): Seat("Ann")})
    for _ in range(2):  # a game that ends again counts once
        controller.rewind(0)
        controller.act(Resign())
        flush()
    shown = manager.window_set.dialog("results")
    assert shown.headline.text().endswith("(Ann) wins")
    click(shown.save_poster)
    chooser = manager.window_set.dialog("file")
    chooser.fileSelected.emit(str(tmp_path / "poster.png"))
    assert QImage(str(tmp_path / "poster.png")).size() == shown.poster().size()
    manager.close_game()
    flush()
    card = manager.windows[0].content.results
    cells = [label.text() for label in card.findChildren(QLabel) if label.isVisible()]
    assert cells[-8:] == ["Ann", "1", "1", "Won", "<b>Bo", "1", "0", "2nd of 2"]


def test_results_that_cannot_be_read_are_set_aside():
    damaged = user_folder("results.json")
    damaged.parent.mkdir(parents=True, exist_ok=True)
    damaged.write_bytes(b'{"games": [')
    assert by_person() == []
    keep(FinishedGame("a", "Friday", date(2026, 1, 2), 2, (Placing("Ann", 1, True),)))
    keep(FinishedGame("b", "Monday", date(2026, 1, 5), 2, (Placing("ANN", 2, False),)))
    assert [(person.name, len(person.games), person.wins) for person in by_person()] == [("ANN", 2, 1)]
    assert [file.read_bytes() for file in damaged.parent.glob("results, unreadable*")] == [b'{"games": [']


def test_18de_ends_on_each_players_worth(manager):
    put_on(manager, new_session(De18Setup(("Ann", "Bo")), {}))
    manager.controller.act(EndGame())
    results = manager.window_set.dialog("results")
    assert results.headline.text() == "Ann and Bo win"
    assert [line[-1] for line in results.graphs[0].chart.lines] == [630, 630]
    assert "$630" in [it.text() for it in results.findChildren(QLabel)]


def test_an_export_from_18xx_games_opens_as_a_saved_game(manager, tmp_path):
    players = [{"id": 1, "name": "Ann"}, {"id": 2, "name": "Bo"}]
    bid = {"id": 1, "type": "bid", "entity": 1, "entity_type": "player", "company": "ME", "price": 40}
    export = tmp_path / "online.json"
    export.write_text(json.dumps({"title": "18DE", "players": players, "actions": [bid]}), encoding="utf-8")
    manager.files.open(export)
    controller = manager.controller
    assert (controller.names, controller.step, session_of(controller).path.name) == (
        ("Ann", "Bo"),
        1,
        "online.ufr",
    )
    assert controller.may_act


def test_ticks_are_round_numbers():
    assert [tick(span, 4) for span in (1, 4, 5, 19, 21, 250, 4100)] == [1, 1, 2, 5, 10, 100, 2000]
