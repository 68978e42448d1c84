from tests.bots.crayon.helpers import deal
from tests.crayon.helpers import dragon
from ufr_desktop.assist.crayon.rival_watch import doings


def seen_by_blue(t):
    return doings(t.game.view(t.state, 1), 0)


def test_it_tells_the_delivery_that_a_rival_carries_a_load_for():
    t = dragon()
    t.red.has(at="Wikkedde", loads=["Gems", "Fish"])
    deal(t.red, [("Gems", "Bluefeld", 90)])
    assert seen_by_blue(t) == ["Its Teapot is in Wikkedde, with Gems that Bluefeld pays 90 GP for."]
    t.red.has(loads=["Fish"])
    assert seen_by_blue(t) == ["Its Teapot is in Wikkedde, with no load that its cards ask for."]


def test_private_cash_changes_nothing():
    """ID-6"""
    t = dragon()
    t.red.has(at="Wikkedde", cash=0)
    poor = seen_by_blue(t)
    t.red.has(cash=900)
    assert poor and seen_by_blue(t) == poor
