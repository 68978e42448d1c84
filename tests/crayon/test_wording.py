"""What the log and the refusals say."""

import re

import pytest

from tests.crayon.geography import DRAGON, EUROPE, board, city, plains, post, sea_way, trail
from tests.crayon.helpers import BOTH, alone, dragon, europe, table
from tests.crayon.player import go, line
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.cards.event_cards import EVENT_CARDS
from ufr_desktop.crayon.crossover import harbour
from ufr_desktop.crayon.state import CrossingStage, Load, TaskKind


def said(t, type):
    return [event.text for event in t.rows(type)]


def why(player, action):
    return player.check(action).reason


@BOTH
def test_an_event_card_prints_the_range_that_it_has(realm):
    """ID-71, ER-59"""
    ranged = [card for card in EVENT_CARDS[realm].values() if card.area and card.area.radius]
    for card in ranged:
        assert re.search(r"within (\d+)", card.text)[1] == str(card.area.radius)
    assert ranged and all(card.rule == ("ID-71" if realm is DRAGON else "ER-59") for card in ranged)


def test_the_event_cards_have_the_titles_and_ranges_of_the_rule_books(pytestconfig):
    """ID-71, ER-59"""
    for realm, book in ((DRAGON, "iron-dragon"), (EUROPE, "eurorails")):
        text = (pytestconfig.rootpath / "docs" / "rules" / f"{book}.md").read_text("utf-8")
        rows = re.findall(r"^\| (1[2-6]\d) \| (.*?) \| (.*?) \| .*? \| (.*?) \|", text, re.MULTILINE)
        assert [int(row[0]) for row in rows] == list(EVENT_CARDS[realm])
        for (_, title, where, lasts), card in zip(rows, EVENT_CARDS[realm].values(), strict=True):
            assert (card.title.lower(), card.lasting) == (
                title.lower(),
                bool(re.search("round|lasting", lasts)),
            )
            if card.area and (within := re.search(r"within (\d+)", where)):
                assert card.area.radius == int(within[1])
                assert all(name in where for name in card.area.cities)


def test_a_move_that_is_too_long_is_told_from_one_that_the_weather_cuts_short():
    """ER-28, ER-35"""
    t = europe()
    way = t.blue.joins("Frankfurt", "Wien")[10::-1]
    t.blue.has(at=way[0])
    t.red.draws(155)
    assert why(t.blue, go(*way[1:])) == "At half rate the train cannot get that far."
    assert why(t.blue.has(at=way[-1]), go(*way[-2::-1])) == "The train has only 5 steps left."
    assert why(t.blue.turn().has(at=way[-1]), go(*way[-2::-1])) == "The train has only 9 steps left."


def test_a_move_says_how_the_train_travels_and_where_it_ends():
    """ER-42, ID-48"""
    t, (port, beside) = europe(), trail(EUROPE, "Dover", None)
    t.red.track(port, beside).has(at="Calais").move(port, beside)
    t.red.turn().has(at=beside).move(port)
    ferry, near = board(EUROPE).ferry_at[port].name, board(EUROPE).place(beside)
    assert said(t, "moved") == [
        f"Red takes the {ferry} ferry and runs 2 steps to {near}.",
        "Red runs 1 step to Dover.",
    ]
    assert t.rows("moved")[0].path == (post("Calais"), port, beside)
    t, way = dragon(), sea_way("West", "Eaglehawk")
    t.red.has(at=way[-3], aboard="Serpent").move(*way[-2:])
    assert said(t, "moved") == ["Red sails 2 steps to Eaglehawk."]


def test_a_build_names_its_last_milepost_its_price_and_a_new_ferry():
    """ER-17, ER-38"""
    t, way = europe(), trail(EUROPE, "Calais", None, None, None)[::-1]
    cost, ferry = t.red.holds("Plymouth").track(*way[:2]).build(*way[1:]), board(EUROPE).ferry_at[way[-1]]
    assert said(t, "built") == [f"Red builds 2 sections to Calais for {cost}M."]
    assert said(t, "ferry_held") == [f"Red now holds the {ferry.name} ferry."]


def test_a_refused_build_says_whether_the_bribe_is_in_its_price():
    """ID-12, ID-14, ID-57"""
    red = dragon().red.has(cash=0)
    assert why(red, line(*plains(DRAGON, 1))) == "This track costs 1 GP, and you have 0 GP."
    assert why(red, line(*trail(DRAGON, "Uloggh", None))).startswith("With the bribe, this track costs")
    red.has(cash=50).build(*plains(DRAGON, 1))
    red.do(do.Upgrade("Sardar"))
    assert why(red, do.Upgrade("Fire Drake")) == "An upgrade costs 10 GP, and 9 GP of this turn's 20 is left."


def test_a_refused_upgrade_lists_the_better_trains():
    """ER-16"""
    red, wish = europe().red, do.Upgrade("Freight")
    assert why(red, wish) == "Your Freight upgrades to Fast Freight or Heavy Freight."
    assert why(red.has(kind="Superfreight"), wish) == "No train is better."


@pytest.mark.parametrize(("foreman", "to"), [("Groc", ""), ("Kudamram", " to Blue's Orc")])
def test_a_bribe_names_who_gets_it(foreman, to):
    """ID-58"""
    t, tunnel = dragon(), board(DRAGON).tunnels[0]
    t.blue.has(foreman=foreman)
    t.red.has(at=tunnel.surface).move(tunnel.underground)
    assert said(t, "bribe_paid") == [f"Red pays a bribe of 1 GP{to}."]


def test_an_exchange_is_told_in_the_direction_that_it_went():
    """UFR-7"""
    t = table()
    t.red.has(at=city("Eaglehawk").centre).do(
        do.Exchange(5), do.Exchange(1), do.Exchange(-1), do.Exchange(-5)
    )
    deals = ("5 GP for 5M", "1 GP for 1M", "1M for 1 GP", "5M for 5 GP")
    assert said(t, "exchanged") == [f"Red exchanges {deal} in Eaglehawk." for deal in deals]
    assert why(t.red, do.Exchange(0)) == "Name an amount to exchange."


def test_a_delivery_says_when_it_is_doubled():
    """UFR-13"""
    t = table()
    for home in (DRAGON, EUROPE):
        card, demand = t.red.demand("Wine")
        t.red.has(at=board(DRAGON).cities[demand.city].centre, loads=[Load("Wine", home)])
        t.red.do(do.Deliver(card, Load("Wine", home)))
    assert [", doubled for a load from EuroRails" in text for text in said(t, "delivered")] == [False, True]


def test_only_an_opening_turn_without_a_build_is_told_as_a_pass():
    """ER-8"""
    t = europe(round=1)
    t.red.build(*plains(EUROPE, 1))
    t.until_round(2)
    assert said(t, "passed") == ["Blue builds nothing."]
    later = europe()
    later.next_round()
    assert said(later, "passed") == []


@pytest.mark.parametrize(
    ("cargo", "words"),
    [
        ((0, 0, None), "only the Representative"),
        ((12, 0, None), "12M"),
        ((0, 2, None), "2 cross-over spells"),
        ((12, 1, Load("Wine", DRAGON)), "12M, 1 cross-over spell and Wine"),
    ],
)
def test_a_manifest_is_read_out(cargo, words):
    """UFR-22"""
    assert harbour.describe(*cargo) == words


@pytest.mark.parametrize(
    ("aboard", "lost"),
    [({}, ""), ({"spells": 1}, " and forfeits 1 cross-over spell"), ({"load": "Wine"}, " and forfeits Wine")],
)
def test_a_forfeit_names_what_is_lost(aboard, lost):
    """UFR-36"""
    t = table(landed=True)
    t.red.ship(CrossingStage.LANDED, ecu=5, **aboard).europe.has(cash=0)
    t.next_round()
    assert said(t, "ship_forfeited") == [f"Red cannot pay the waiting charge{lost}."]


def test_the_lane_counts_down_the_posts_and_is_silent_on_landing():
    """UFR-27"""
    t = table(landed=True)
    t.red.ship(CrossingStage.LANE, "Serpent", roll=17)
    t.pass_until(lambda: t.rows("ship_landed"))
    assert said(t, "ship_counted") == ["Red's ship has 9 posts to go.", "Red's ship has 1 post to go.", ""]
    assert [event.posts_left for event in t.rows("ship_counted")] == [9, 1, 0]


def test_a_first_ship_is_told_how_much_more_it_needs():
    """UFR-40"""
    red = table().red.has(at="Eaglehawk", spells=1, cash=8, ecu=3)
    least = int(re.search(r"carry (\d+)M", why(red, do.DrawShip(True)))[1])
    assert why(red, do.DrawShip(True)).endswith("You could put only 11M aboard.")
    red.has(cash=50).hire()
    assert why(red, do.EndPlay()).endswith(f"Exchange {least - 3} GP first.")


def test_a_ship_is_hired_in_one_realm_bound_for_the_other():
    """UFR-20, UFR-21"""
    t = table(landed=True)
    t.red.end()
    t.red.europe.has(at="Calais", spells=1).hire()
    assert (t.red.crossing.ferry_port, t.rows("ship_hired")[0].direction) == (
        post("Calais"),
        "homebound",
    )
    assert t.blue.ship(CrossingStage.LANE, "Serpent", to="Dover").crossing.ferry_port == post("Dover")
    t.red.europe.end()
    assert t.task.kind is TaskKind.MANIFEST


@BOTH
def test_an_action_out_of_its_moment_cites_its_own_rule(realm):
    """ID-13, ER-13, ER-75, ER-76"""
    red = alone(realm, restart=True).red
    red.build(*plains(realm, 1))
    late = [red.refused(action) for action in (do.DiscardHand(), do.Restart(), do.Backtrack())]
    assert late == ["ID-13" if realm is DRAGON else "ER-13", "ER-75", "ER-76"]
