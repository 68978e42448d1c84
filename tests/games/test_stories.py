"""The story at the end of a game."""

from tests.games.real_games import new_18de, new_crayon, play_on
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.events import FeePaid, LoadDelivered, Resigned
from ufr_desktop.crayon.ship_events import ShipCastOff, ShipHired, ShipLanded, ShipLeft
from ufr_desktop.de18.events import DividendDeclared
from ufr_desktop.games import crayon_story, de18_story
from ufr_desktop.session.report import Past

DRAGON, EUROPE = Realm


def past(session, *events):
    view = session.game.rules.view(session.state, 0)
    return Past(view, list(enumerate(events)), lambda step: view)


def rows(tales):
    return {tale.title: tale.rows for tale in tales}


def test_income_fees_deliveries_and_voyages():
    """UFR-13, UFR-44"""
    red, blue = {"actor": "Red", "round": 1}, {"actor": "Blue", "round": 1}
    game = past(
        new_crayon(goal="ultimate"),
        LoadDelivered("Ale", DRAGON, "Kola", 30, 30, 1, realm=DRAGON, **blue),
        FeePaid("Blue", realm=DRAGON, **red),
        ShipHired("outbound", 10, "East", "Vulture", "Bluefeld", realm=DRAGON, **red),
        ShipCastOff("Hops", 40, 0, realm=DRAGON, **red),
        ShipLanded("Dover", realm=EUROPE, actor="Red", round=5),
        ShipLeft("met", realm=EUROPE, **red),
        LoadDelivered("Hops", DRAGON, "Ruhr", 20, 40, 2, realm=EUROPE, **red),
        ShipHired("outbound", 10, "East", "Vulture", "Octomare", realm=DRAGON, **blue),
        Resigned(**blue),
        FeePaid("Blue", realm=DRAGON, **red),
    )
    assert [chart.lines for chart in crayon_story.income(game)] == [[[0], [34]], [[40], [0]]]
    assert rows(crayon_story.tales(game)) == {
        "Best deliveries": [(0, ["Hops to Ruhr, doubled", "1", "40M"]), (1, ["Ale to Kola", "1", "30 GP"])],
        "Track fees": [(0, ["8 GP", "–"]), (1, ["–", "4 GP"])],
        "Voyages": [
            (0, ["Bluefeld to Dover", "40M and Hops", "1–5"]),
            (1, ["From Octomare, given up", "", "1–"]),
        ],
    }


def test_18de_tells_dividends_and_the_best_runs():
    session = new_18de(players=("Ann", "Bo"))
    while not session.state.companies:
        play_on(session, 1)
    company = next(iter(session.state.companies.values()))
    game = past(
        session,
        DividendDeclared(60, "payout", 0, (30, 30), actor=company.id, round="OR 1.1"),
        DividendDeclared(80, "withhold", 80, (0, 0), actor=company.id, round="OR 1.2"),
    )
    (chart,) = de18_story.income(game)
    assert (chart.rounds, chart.lines) == (["1.1", "1.2"], [[30, 0], [30, 0]])
    told = rows(de18_story.tales(game))
    assert [(player, cells[-1]) for player, cells in told["Best runs"]] == [
        (company.president, "$80"),
        (company.president, "$60"),
    ]
    assert told["Own pockets"] == [(0, ["$30", "$0"]), (1, ["$30", "$0"])]
