import pytest

from tests.ui.crayon.helpers import DRAGON, EUROPE
from tests.ui.seating.helpers import CLUB_NIGHT, CTRL, SPACE, TAB


@pytest.mark.parametrize("monitors", [True, False], ids=["two monitors", "one screen"])
def test_one_partner_by_keyboard_and_one_by_mouse(club, monitors):
    """UFR-51, UFR-52"""
    table = club(monitors=monitors, **CLUB_NIGHT)
    assert [table.plate(DRAGON), table.plate(EUROPE)] == ["Over to Ann", "Over to Bea"]
    table.keys(TAB)
    table.sit_down(EUROPE)
    assert [table.panel(realm).prompt.title[:10] for realm in (DRAGON, EUROPE)] == [
        "Ann, build",
        "Bea, build",
    ]

    table.keys("y", "3")
    table.click_city(EUROPE, "Bern")
    built = table.sections(EUROPE)
    table.keys("0")
    assert built and table.side(DRAGON).form == {"amount": 30}
    table.keys(SPACE)
    assert "need 30M" in table.panel(EUROPE).wish.text()

    table.click_city(EUROPE, "Paris")
    table.press(EUROPE, "Upgrade")
    table.click_city(DRAGON, "Kutno")
    assert table.sections(DRAGON) and table.panel(EUROPE).prompt.title.startswith("Bea, upgrade")
    table.press(EUROPE, "Back")

    table.click_city(EUROPE, "Zürich")
    later = table.sections(EUROPE)
    table.keys("z", modifier=CTRL, at=EUROPE)
    assert (table.sections(DRAGON), table.sections(EUROPE)) == (0, later) and later > built
    table.keys("k", SPACE, SPACE, TAB, SPACE)
    assert table.asked == ["Bea"] and table.side(DRAGON).person == "Cy" and table.side(DRAGON).may_plan

    if monitors:
        table.layout(EUROPE).window().activateWindow()
        table.click(table.chips["Bea"])
        table.manager.commands.undo.trigger()
    else:
        table.press(EUROPE, "Undo")
    assert table.sections(EUROPE) < later


def test_the_keys_pass_to_a_partner_only_when_they_take_them(club):
    table = club(monitors=True, **CLUB_NIGHT)
    table.sit_down(DRAGON)
    table.sit_down(EUROPE)
    table.keys(SPACE, SPACE)
    assert table.asked == ["Bea"] and "Bea: press Tab" in table.told[-1].text
    table.keys(TAB, SPACE)
    assert table.asked == ["Cy", "Di"]
