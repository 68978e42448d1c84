import pytest
from PySide6.QtTest import QTest

from tests.ui.helpers import click, flush, session_of
from tests.ui.screens.setup.test_crayon import pick
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.options import GOALS, Options
from ufr_desktop.session.seats import Seat
from ufr_desktop.ui.controller import Controller
from ufr_desktop.ui.screens.setup import playing_time
from ufr_desktop.ui.screens.setup.club_list import read_club_list

TWELVE = ["Ann", "Bea", "Carl", "Dora", "Emil", "Fay", "Gus", "Hana", "Ivo", "Jo", "Kai", "Lena"]


def people(text):
    return [pair.people for pair in read_club_list(text).pairs]


@pytest.mark.parametrize(
    "text",
    [
        "Ann\nBea\nCarl\nZoë",
        "\ufeff Ann \r\nBea\r\n\r\nCarl\u00a0\r\nZoe\u0308\r\n\r\n",
        "Ann\n\nBea\n\nCarl\n\nZoë",
        "Ann, Bea, Carl, and Zoë.",
        "Ann; Bea; Carl; Zoë;",
        "Ann Bea Carl Zoë",
        "Ann & Bea, Carl + Zoë",
        "1. Ann and Bea\n2) Carl / Zoë",
        "- Ann - Bea\n• Carl – Zoë",
        "1 Ann\n2 Bea\n3 Carl\n4 Zoë\n5.\n6.",
        "@Ann\n@Bea\n@Carl\n@Zoë",
        "Ann\tBea\nCarl\tZoë\n\t\n",
        '"Ann","Bea"\n"Carl","Zoë"',
        "Team 1: Ann, Bea\nTeam 2: Carl & Zoë",
        "Players: Ann, Bea, Carl, Zoë",
        "Coming tonight:\nAnn\nBea\nCarl\nZoë",
        "Club night, 29 December 2026\n\nName\nAnn\nBea\nCarl\nZoë",
        "No.\tName\tPaid\n1\tAnn\tyes\n2\tBea\tno\n3\tCarl\tyes\n4\tZoë\t",
        "Iron Dragon;EuroRails\nAnn;Bea\nCarl;Zoë",
        "Player 1,Player 2\nAnn,Bea\nCarl,Zoë",
        "| Iron Dragon | EuroRails |\n|---|---|\n| Ann | Bea |\n| Carl | Zoë |",
        "Ann <ann@example.org>, Bea <b.ea@example.org>, Carl <c@example.org>, Zoë <z@example.org>",
    ],
)
def test_a_list_reads_alike_however_it_is_written(text):
    assert people(text) == [("Ann", "Bea"), ("Carl", "Zoë")]


def test_whole_names_companies_and_someone_alone():
    """UFR-1"""
    assert people("Mary-Ann O'Neil\nSandy Anderson\nCy") == [("Mary-Ann O'Neil", "Sandy Anderson"), ("Cy",)]
    assert people("Ann & Bea\nCy\nDi & Ed") == [("Ann", "Bea"), ("Cy",), ("Di", "Ed")]
    assert people("Ann\n\nBea\nCy") == [("Ann",), ("Bea", "Cy")]
    assert people("First name,Last name\nAnn,Lee\nBo,Ek") == [("Ann Lee", "Bo Ek")]
    for text in ("Wyrms: Ann & Bea", "Team\tName\nWyrms\tAnn\nWyrms\tBea"):
        assert read_club_list(text).pairs == [(("Ann", "Bea"), "Wyrms")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n".join([*TWELVE, "Max"]), "13 people.*Max"),
        ("Ann\nBea\nann", "“Ann” is on the list twice"),
        ("Ann\n" + "B" * 25, "over 24 letters"),
        ("Ann\n" * 100_000, "over 10,000 letters"),
    ],
    ids=["thirteen", "twice", "long name", "long list"],
)
def test_a_list_that_cannot_be_seated_says_why(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_club_list(text)


def test_club_night_seats_six_pairs_with_both_house_rules(manager, plain_screen, monkeypatch, qtbot):
    """UFR-1, UFR-49, UFR-51"""
    monkeypatch.setattr(Controller, "start", lambda self: None)
    dialog = manager.new_game("club")
    click(dialog.start_button)
    assert manager.controller is None and "names first" in dialog.problem.text()
    QTest.keyClicks(dialog.names, "Ann, Bea, Ann")
    click(dialog.start_button)
    assert manager.controller is None and "twice" in dialog.problem.text()
    dialog.names.setPlainText("\n".join([*TWELVE[:-1], "Computer"]))
    qtbot.waitUntil(lambda: dialog.reading.text() == "6 pairs.")
    assert not dialog.wait.isVisible()
    click(dialog.start_button)
    controller = manager.controller
    seated = [controller.seat(company, realm) for company in range(6) for realm in Realm]
    assert [seat.name for seat in seated[:-1]] == TWELVE[:-1] and seated[-1].level == "normal"
    options = session_of(controller).state.table.options
    assert options == Options.for_goal("evening", running_start=True, side_by_side=True)
    assert len(manager.windows) == 2
    assert manager.new_game("club").names.toPlainText().startswith("Ann\nBea")
    assert not manager.new_game("crayon").rules.options.running_start


def test_pairs_without_a_running_start_are_told_of_the_wait_and_offered_one(manager):
    dialog = manager.new_game("crayon")
    assert not dialog.wait.isVisible()
    alone = dialog.goal_buttons["ultimate"].text()
    for row in dialog.roster.rows:
        pick(row.seat.kind, "Person")
        pick(row.partner.kind, "Person")
    flush()
    assert dialog.wait.isVisible() and "a wait of 25 minutes or more" in dialog.wait.text()
    assert alone != dialog.goal_buttons["ultimate"].text()
    click(dialog.run_up)
    assert dialog.rules.options.running_start and not dialog.wait.isVisible()
    assert "deliver one load from the other realm" in dialog.aim.text()


@pytest.mark.parametrize("running_start", [False, True])
@pytest.mark.parametrize("goal", GOALS)
def test_every_goal_has_a_playing_time(goal, running_start):
    assert playing_time.likely_rounds(Options.for_goal(goal, running_start=running_start))


def test_side_by_side_halves_the_time_of_pairs_and_not_of_people_alone():
    options = Options.for_goal("evening", running_start=True, side_by_side=True)
    assert playing_time.minutes(options, [(Seat("Ann"), Seat("Bea"))] * 6, 50) == 150
    assert playing_time.minutes(options, [(Seat("Ann"), None)] * 6, 50) == 300
    assert [playing_time.in_words(minutes) for minutes in (2, 58, 150)] == [
        "5 minutes",
        "60 minutes",
        "2½ hours",
    ]
