"""Games in the real windows, as a person meets them."""

import json

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel

from tests.de18.exports.site import Site
from tests.de18.helpers import RULES, position, random_game, stop
from tests.ui.de18.helpers import Person
from tests.ui.helpers import click, flush, put_on, session_of
from ufr_desktop.de18 import queries
from ufr_desktop.de18.actions import LayTile, OpenAuction, PayWith, TakePrivate
from ufr_desktop.de18.exports.reading import read_export
from ufr_desktop.de18.exports.replay import replay
from ufr_desktop.de18.state import De18Setup, Laid
from ufr_desktop.games.de18 import new_session
from ufr_desktop.games.registry import open_session
from ufr_desktop.session.seats import Seat
from ufr_desktop.ui.de18.finances.sheets import CompanySheet, PlayerSheet


def sheet(person, kind):
    return [[cell.text for cell in row.cells] for row in person.screen.findChild(kind).rows()]


def test_by_mouse_from_the_draft_through_a_merger(manager):
    put_on(manager, new_session(De18Setup(("Ann", "Bob")), {}))
    flush()
    me = Person(manager)
    for private in me.state.privates.unsold:
        me.make(TakePrivate(private))
    assert (str(me.state.round), [player.cash for player in me.state.players]) == ("SR 1", [310, 410])

    me.make(OpenAuction("BP", 200))
    me.click_map("I9")
    assert "Ann leads with $200" in me.reads() and "Home: Berlin" in me.reads()
    me.push("Pass")
    me.make(PayWith("MAJM"))
    me.push("Done")
    me.make(OpenAuction("LD", 150))
    me.click_map("I13")
    me.push("Pass")
    me.push("Done")
    me.push("Pass")
    me.push("Pass")

    assert (str(me.state.round), me.state.acting) == ("OR 1.1", "BP")
    me.make(LayTile("I11", "9", 0))
    me.make(LayTile("I13", "57", 0))
    me.push("Buy for $100")
    me.push("Done with trains")
    me.push("End the turn")
    me.push("Done with track")
    me.push("Buy for $100")
    me.push("Done with trains")
    me.push("End the turn")

    assert (
        "Together: 5 shares at $135. Ann holds 2 shares and Bob holds 1. Ann pays $135 into BP." in me.reads()
    )
    me.push("Ask to absorb LD")
    assert "Bob is asked to let BP absorb LD." in me.reads()
    me.push("Agree")
    merged = me.state.companies["BP"]
    assert (list(me.state.companies), merged.size, merged.price, merged.held) == (["BP"], 5, 135, (2, 1))
    assert set(merged.stations) == {stop("I9"), stop("I13")}
    assert [me.scene.faces[at].tokens for at in ("I9", "I13")] == [(("BP",),)] * 2
    assert sheet(me, CompanySheet) == [
        ["Berlin Potsdamer Bahn", "$135", "2", "1", "2", "", "$230", "1/5", "2, 2", "2/2", "$0", "MAJM"]
    ]
    assert [row[2] for row in sheet(me, PlayerSheet)] == ["$95", "$260"]


def open_file(manager, path):
    manager.commands.open.trigger()
    manager.window_set.dialog("file").selectFile(str(path))
    manager.window_set.dialog("file").accept()
    flush()
    return Person(manager)


def test_an_export_is_opened_viewed_and_played_on(manager, tmp_path):
    steps = list(random_game(5))
    last = max(place for place, (_, action, _) in enumerate(steps) if isinstance(action, LayTile))
    site = Site(steps[0][0].setup).play(*(action for _, action, _ in steps[:last]))
    (tmp_path / "game.json").write_text(json.dumps(site.export()), encoding="utf-8")
    me, lay = open_file(manager, tmp_path / "game.json"), steps[last][1]

    def tiles_shown():
        return {at: face.tile for at, face in me.scene.faces.items() if face.tile}

    assert tiles_shown() == {at: laid.tile for at, laid in site.state.tiles.items()} != {}
    me.controller.replay(0)
    assert (tiles_shown(), sheet(me, CompanySheet), me.form.answers, me.form.prices) == ({}, [], {}, [])
    me.controller.replay(None)
    me.make(lay)
    with open_session(session_of(me.controller).path, read_only=True) as saved:
        assert saved.state.tiles[lay.hex] == Laid(lay.tile, lay.rotation, bool(lay.mine))


def test_a_finished_recorded_game_shows_its_result(manager, reference):
    path = reference / "18de" / "18DE_game_end_final_phase.json"
    me = open_file(manager, path)
    assert me.buttons() == []
    for value in json.loads(path.read_text(encoding="utf-8"))["result"].values():
        assert f"${value}" in me.reads()


def test_each_monitor_has_its_half_and_the_decision(manager, sit):
    sit(RULES.start(De18Setup(("Ann", "Bob"))).state)
    manager.monitors.split()
    flush()
    at_map, at_sheets = Person(manager, "map"), Person(manager, "finances")
    assert at_map.screen.view and not at_map.screen.findChild(CompanySheet)
    assert at_sheets.screen.findChild(CompanySheet) and not at_sheets.screen.view
    at_map.make(TakePrivate("ME"))
    assert "Bob is asked" in at_sheets.reads()
    at_sheets.press(Qt.Key.Key_P)
    assert "Ann is asked" in at_map.reads()
    manager.monitors.merge()
    flush()
    Person(manager).make(TakePrivate("TS"))
    assert manager.controller.view.players[0].privates == ("ME", "TS")


def test_a_computers_decision_is_shown_without_buttons(manager, sit, monkeypatch):
    monkeypatch.setattr("ufr_desktop.ui.controller.Controller.start", lambda self: None)
    me = sit(RULES.start(De18Setup(("Ann", "Bob"))).state, seats={(1, ""): Seat("Bob", "normal")})
    me.make(TakePrivate("ME"))
    assert "Bob (computer)" in me.reads() and "Bridge Company" in me.reads()
    assert [button.text() for button in me.buttons()] == [queries.governing_rule(me.state)]


def test_names_stay_text_and_do_not_widen_the_window(manager, sit):
    names = ("<b>Ann</b> & co", "W" * 40, *"CDEF")
    me = sit(RULES.start(De18Setup(names)).state)
    assert "<b>Ann</b> & co is asked" in me.reads()
    me.make(TakePrivate("ME"))
    assert all(label.textFormat() is Qt.TextFormat.PlainText for label in me.screen.findChildren(QLabel))
    assert me.window.minimumSizeHint().width() <= 1366 and me.window.minimumSizeHint().height() <= 700


def test_the_players_can_agree_to_stop(manager, sit):
    me = sit(RULES.start(De18Setup(("Ann", "Bob"))).state)
    manager.open_game.menus["Game"][-1].trigger()
    assert me.state.ending is None
    click(me.notice.buttons["End the game"])
    assert me.state.ending == "stopped" and "1. Ann" in me.reads()


def test_the_players_sheet_never_marks_a_bankrupt_player_as_the_leader(sit):
    """DE-88"""
    game = (
        position().player(0, cash=0, bankrupt=True, privates=("MAJM",)).player(1, cash=100).player(2, cash=0)
    )
    rows = sit(game.stock_round().state).screen.findChild(PlayerSheet).rows()
    assert [(row.cells[3].text, row.cells[3].bold) for row in rows] == [
        ("$120", False),
        ("$100", True),
        ("$0", False),
    ]


def test_the_results_list_a_bankrupt_player_last(sit):
    """DE-88"""
    game, reports = position().player(0, cash=0, bankrupt=True, privates=("MAJM",)).player(1, cash=0), []
    sit(game.stock_round().state).controller.ask_report(reports.append)
    figures = list(reports[0].figures.items())
    assert figures == [(2, ["$420", "$420"]), (1, ["$0", "$0"]), (0, ["bankrupt", "$120"])]


def export_action(manager):
    actions = manager.windows[0].findChildren(QAction)
    return next(action for action in actions if action.text() == "&Export for 18xx.games…")


def test_the_file_menu_exports_an_online_game(manager, tmp_path):
    put_on(manager, new_session(De18Setup(("Ann", "Bob"), "online"), {}))
    flush()
    me = Person(manager)
    me.make(OpenAuction("ME", 5))
    export_action(manager).trigger()
    manager.window_set.dialog("file").selectFile(str(tmp_path / "out"))
    manager.window_set.dialog("file").accept()
    flush()
    assert replay(read_export(tmp_path / "out.json")).state == me.state
    assert "out.json" in me.notice.message.text


def test_the_file_menu_says_why_a_draft_game_is_not_exported(manager, sit):
    me = sit(RULES.start(De18Setup(("Ann", "Bob"))).state)
    export_action(manager).trigger()
    assert "draft edition" in me.notice.message.text
