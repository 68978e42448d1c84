import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from tests.boards.helpers import sample
from tests.ui.helpers import click, flush, session_of
from ufr_desktop.boards.packs.pack import Pack, find_pack, load_board, write_pack
from ufr_desktop.bots.characters import CHARACTERS, parts
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.options import Entrant, Options, Target
from ufr_desktop.session.seats import Seat
from ufr_desktop.ui.controller import Controller
from ufr_desktop.ui.screens.setup import boards

DRAGON, EUROPE = Realm


@pytest.fixture
def dialog(manager, plain_screen, monkeypatch):
    monkeypatch.setattr(Controller, "start", lambda self: None)
    return manager.new_game("crayon")


def pick(box, text):
    box.setCurrentIndex(box.findText(text))
    box.activated.emit(box.currentIndex())
    box.textActivated.emit(text)


def table(manager):
    return session_of(manager.controller).state.table


def test_one_click_starts_a_saved_game_against_two_computers(manager, dialog):
    assert QApplication.activeModalWidget() is None
    click(dialog.start_button)
    controller = manager.controller
    assert controller.names == ("Red", "Blue", "Green") and session_of(controller).path.is_file()
    mine, *rivals = (parts(controller.seat(player).level or "") for player in range(3))
    assert mine == ("", "") and [strength for strength, _ in rivals] == ["normal"] * 2
    assert len({key for _, key in rivals} & CHARACTERS.keys()) == 2
    assert table(manager).options == Options.for_goal("ultimate") and len(manager.windows) == 1


def test_six_named_teams_on_two_monitors_and_the_same_again(manager, dialog):
    """UFR-1"""
    for _ in range(3):
        click(dialog.roster.add)
        flush()
    assert not dialog.roster.add.isEnabled()
    for number, row in enumerate(dialog.roster.rows):
        pick(row.seat.kind, "Person")
        row.seat.name.setText(f"West {number}")
        pick(row.partner.kind, "Person" if number else "Computer, hard")
        row.partner.name.setText(f"East {number}")
    pick(dialog.roster.rows[0].partner.character, "Deepdelver")
    dialog.two_monitors.setChecked(True)
    entries = dialog.roster.entries
    click(dialog.start_button)
    controller = manager.controller
    assert [controller.person(5, realm) for realm in Realm] == ["West 5", "East 5"]
    assert [controller.seat(0, realm).level for realm in Realm] == [None, "hard-miner"]
    assert len(set(controller.colours)) == 6 and len(manager.windows) == 2
    again = manager.new_game("crayon")
    assert again.roster.entries == entries and again.two_monitors.isChecked()


def test_two_monitors_are_offered_only_with_two_screens_and_two_realms(manager, dialog, plug):
    assert dialog.two_monitors.isVisible()
    click(dialog.goal_buttons["eurorails"])
    assert not dialog.two_monitors.isVisible() and not dialog.roster.rows[0].partner.isVisible()
    plug(1)
    click(dialog.goal_buttons["evening"])
    assert not dialog.two_monitors.isVisible() and "hold 100 GP in Iron Dragon" in dialog.aim.text()


def test_a_colour_that_is_taken_changes_hands(manager, dialog):
    pick(dialog.roster.rows[0].colour, "Blue")
    click(dialog.roster.rows[2].remove)
    click(dialog.start_button)
    assert [Entrant(it.name, it.colour) for it in table(manager).companies] == [
        Entrant("Blue", "blue"),
        Entrant("Red", "red"),
    ]


def test_a_name_used_twice_is_pointed_out(manager, dialog):
    dialog.roster.rows[2].name.setText(" réd ")
    click(dialog.start_button)
    assert manager.controller is None and "“Red” is used twice" in dialog.problem.text()


def test_house_rules_reach_the_game(manager, dialog):
    """UFR-42, ER-73, ER-75, ER-90"""
    rules = dialog.rules
    pick(rules.preset, "Friendly")
    click(dialog.goal_buttons["eurorails"])
    assert dialog.tabs.tabText(1).endswith("Friendly")
    rules.cash[EUROPE].setValue(180)
    rules.start[EUROPE].setValue(70)
    rules.switches["events"].setChecked(False)
    assert rules.preset.currentText() == "Our own" and "180M" in dialog.aim.text()
    click(dialog.start_button)
    chosen = {"borrowing": True, "restart": True, "four_cards_eurorails": True, "events": False}
    assert table(manager).options == Options("eurorails", {EUROPE: Target(7, 180)}, start_ecu=70, **chosen)


def test_a_goal_that_asks_for_nothing_is_refused(manager, dialog):
    for box in (*dialog.rules.cities.values(), *dialog.rules.cash.values()):
        box.setValue(0)
    click(dialog.start_button)
    assert manager.controller is None and "must ask for something" in dialog.problem.text()


@pytest.mark.parametrize(
    "junk", [[], [{"colour": "puce", "seat": {"name": "", "level": "godlike"}}] * 9, "x"]
)
def test_spoiled_remembered_choices_still_give_a_dialog(manager, junk):
    for key in ("roster", "options", "boards"):
        manager.preferences.put(f"new/crayon/{key}", junk)
    names = manager.new_game("crayon").roster.names
    assert 1 <= len(set(names)) == len(names) <= 6


def test_packs_and_decks_are_installed_previewed_and_played(manager, dialog, tmp_path, monkeypatch):
    drawn = []
    monkeypatch.setattr(boards, "board_picture", lambda board, *_: drawn.append(board) or QImage())
    pack, picker = find_pack("eurorails"), dialog.boards[EUROPE]
    write_pack(Pack(pack.files | {"notes.txt": "Ours."}), tmp_path / "mine")
    dialog.boards[DRAGON].install_pack(tmp_path / "mine")
    installed = picker.key
    assert (
        installed != "eurorails" and dialog.boards[DRAGON].key == "iron-dragon" and drawn[-1].realm is EUROPE
    )

    sheet = tmp_path / "printed.csv"
    sheet.write_text("card;load;city;payoff\n1;Wine;Atlantis;9\n", encoding="utf-8")
    picker.install_deck(sheet)
    assert "Atlantis" in picker.problems.toPlainText() and picker.key == installed
    cards = list(load_board(pack).cards.items())[:40]
    rows = [f"{number};{it.load};{it.city};{it.payoff}M" for number, card in cards for it in card]
    sheet.write_text("\n".join(["card;load;city;payoff", *rows]), encoding="utf-16")
    picker.install_deck(sheet)
    assert "40 demand cards" in picker.figures.text()
    click(dialog.start_button)
    assert len(manager.controller.view.boards[EUROPE].cards) == 40


def test_a_pack_is_installed_again_and_removed(dialog, tmp_path, user_home, monkeypatch):
    monkeypatch.setattr(boards, "board_picture", lambda *_: QImage())
    picker = dialog.boards[DRAGON]
    assert not picker.remove_button.isEnabled()
    for folder, chips in (("first", "chips = 2"), ("second", "chips = 7")):
        write_pack(sample(("board.toml", "chips = 2", chips)), tmp_path / folder)
        picker.install_pack(tmp_path / folder)
    assert picker.packs.count() == 3 and load_board(picker.pack()).goods["Gems"].chips == 7
    assert "is replaced" in picker.notes.toPlainText() and "Kola (card 129)" in picker.notes.toPlainText()
    picker.remove_button.click()
    assert (picker.packs.count(), picker.key) == (2, "iron-dragon")
    assert str(user_home / "replaced" / "sample-isle-2") in picker.notes.toPlainText()
    picker.choose("sleeping-wyrm")
    assert not picker.remove_button.isEnabled() and picker.notes.isHidden()


def test_a_seat_changes_hands_in_mid_game(manager, dialog):
    click(dialog.start_button)
    manager.commands.seats.trigger()
    seats = manager.window_set.dialog("seats")
    main, partner = seats.pickers[1]
    pick(main.kind, "Person")
    main.name.setText("Zoë")
    pick(partner.kind, "Computer, easy")
    click(seats.apply)
    assert [manager.controller.seat(1, realm) for realm in Realm] == [
        Seat("Zoë"),
        Seat("Blue's partner", "easy"),
    ]
    manager.commands.seats.trigger()
    seats = manager.window_set.dialog("seats")
    pick(seats.pickers[1][1].kind, "No partner")
    click(seats.apply)
    assert manager.controller.seat(1, EUROPE) == Seat("Zoë")
