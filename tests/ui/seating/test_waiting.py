"""Nobody just waits."""

from tests.ui.crayon.helpers import DRAGON, EUROPE
from tests.ui.crayon.test_cross_over import quay, until
from tests.ui.seating.helpers import SPACE, TAB
from ufr_desktop.core.orders import Readiness
from ufr_desktop.crayon.state import Crossing, CrossingStage, Purse
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.seating.seat_bar import HOLDING_UP, PLANNING, READY


def test_a_waiting_person_chooses_their_desk_plans_and_is_ready(club):
    """ID-6"""
    table = club(pairs=3)
    dragon, cy = table.side(DRAGON), SeatId(table.order[1], DRAGON)
    table.keys(TAB)
    table.click(table.chips["Cy"])
    assert dragon.company == cy.player and not any(dragon.view.sees(own, Purse.GP) for own in table.order)
    assert table.layout(DRAGON).banner.news.text() == ""
    table.press(DRAGON, "I am Cy")
    assert dragon.cash == 60 and table.player.events("desk_shown")

    table.keys("!")
    assert "Plan something first" in table.told[-1].text and not table.controller.status.ready
    table.click_city(DRAGON, "Kutno")
    table.press(DRAGON, "Stop for a new card")
    table.press(DRAGON, "Ready for this turn")
    assert table.controller.status.ready == {cy: Readiness(lasting=False, through_cards=True)}
    assert [table.chips[name].state for name in ("Ann", "Cy", "Ed")] == [HOLDING_UP, READY, PLANNING]
    assert table.plate(DRAGON) == "Over to Ann"

    desks = set()
    table.controller.changed.connect(lambda: desks.add(dragon.person))
    table.keys(TAB, SPACE)
    until(table.player, lambda: table.asked == ["Ed"], lambda: None)
    assert table.sections(DRAGON) and "Cy" not in desks and table.chips["Cy"].state == PLANNING


def test_a_discard_is_ordered_ahead_only_for_a_play_that_allows_it(club):
    """ID-9, ER-9"""
    table = club(monitors=True, running_start=True)
    for realm, person in ((DRAGON, "Cy"), (EUROPE, "Di")):
        table.click(table.chips[person])
        table.press(realm, f"I am {person}")
        table.press(realm, "Discard")
    assert table.side(DRAGON).seat_orders.discard and not table.side(EUROPE).seat_orders.discard
    assert table.told[-1].rule == "ER-9"


def test_the_eurorails_partner_plans_the_landing_sails_the_ship_and_builds_the_planned_line(club):
    """UFR-5, UFR-39, UFR-40"""

    def at_sea(rig):
        port, corner = quay(rig.board, "Eaglehawk"), rig.board.corners["West"]
        rig.stand(0, rig.post("Kola"))
        rig.set_company(
            crossing=Crossing("Seahawk", DRAGON, port, CrossingStage.SAILING, 2, at=corner, corner="West"),
            purses={**rig.company.purses, Purse.ECU_SHIP: 40, Purse.GP: 20},
        )

    table = club(pairs=1, monitors=True, rig=at_sea)
    europe = table.side(EUROPE)
    table.press(EUROPE, "Advice")
    table.press(EUROPE, "Plan to land at Harwich–IJmuiden")
    first = europe.seat_orders.trip.line
    table.click_city(EUROPE, "Bremen")
    line = europe.seat_orders.trip.line
    assert line[: len(first)] == first != line
    assert "land at Harwich–IJmuiden, with " in table.panel(DRAGON).wish.text()

    answered = []

    def play():
        (seat,) = table.controller.status.asked
        prompt = table.panel(seat.side).prompt
        if seat.side == EUROPE:
            answered.append(" ".join(prompt.main.text.split()))
        table.press(seat.side, "Go ahead" if prompt.warning else prompt.main.text)

    until(table.player, lambda: table.sections(EUROPE), play)
    assert answered[:2] == ["Sail for the West corner", "Land at IJmuiden, as planned"]
    assert table.sections(EUROPE) == len(line)
