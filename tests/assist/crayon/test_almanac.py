import pytest

from tests.crayon.helpers import DRAGON, EUROPE, dragon, europe, table
from tests.games.real_games import new_crayon, play_on
from ufr_desktop.assist.crayon import almanac
from ufr_desktop.assist.crayon.almanac import CardPlace
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.state import Load


def cards(t):
    return almanac.decks(t.view, t.events)


def entry(t, good, home):
    return almanac.good(t.view, cards(t), Load(good, home))


def demands(t, realm, good):
    deck = t.view.boards[realm].cards
    return sorted((card, d.city, d.payoff) for card in deck for d in deck[card] if d.load == good)


def prices(buyers):
    return sorted((buyer.card.card, buyer.city.name, buyer.pays) for buyer in buyers)


def test_a_good_pays_double_in_the_other_realm_under_its_name_there():
    """UFR-12, UFR-13."""
    t = table()
    for good, home, there in (("Ale", DRAGON, "Beer"), ("Beer", EUROPE, "Ale")):
        buyers = entry(t, good, home).buyers
        assert list(buyers) == [home, home.other]
        assert prices(buyers[home]) == demands(t, home, good) != []
        doubled = [(card, city, 2 * pays) for card, city, pays in demands(t, home.other, there)]
        assert prices(buyers[home.other]) == doubled != []
        assert buyers[home][0].pays == max(buyer.pays for buyer in buyers[home])


def test_a_chip_that_is_picked_up_is_missing_from_its_own_realm_only():
    t = table()
    t.red.has(at="Glyween").do(do.PickUp("Wine"))
    wine = entry(t, "Wine", DRAGON)
    assert ({city.name for city in wine.sources}, wine.chips_left, wine.chips) == (
        {"Glyween", "Saadah"},
        3,
        4,
    )
    assert entry(t, "Wine", EUROPE).chips_left == 4


def test_the_other_realm_wants_just_the_twelve_shared_goods():
    """ID-36."""
    t = table()
    for home in (DRAGON, EUROPE):
        goods, unwanted = set(t.view.boards[home].goods), almanac.never_wanted(t.view, home)
        assert len(goods - unwanted) == 12
        assert unwanted == {good for good in goods if not entry(t, good, home).buyers[home.other]}
    assert {"Dragons", "Pilgrims", "Spells"} <= almanac.never_wanted(t.view, DRAGON)


def test_one_game_alone_has_one_deck_and_perhaps_no_events():
    t = europe(events=False)
    assert list(entry(t, "Wine", EUROPE).buyers) == list(cards(t)) == [EUROPE]
    assert min(cards(t)[EUROPE]) > 0


def test_an_event_is_in_force_then_discarded_and_the_rainbow_stays_out():
    """ID-61, ID-63."""
    t = dragon()
    hand, round = t.red.railway.hand, t.round
    t.red.draws(142, 121)
    deck = cards(t)[DRAGON]
    assert (deck[-142].place, deck[-142].drawn) == (CardPlace.IN_FORCE, (round,))
    assert deck[-121].place is CardPlace.ASIDE
    assert {deck[card].place for card in hand} == {CardPlace.DISCARDS}
    assert {(deck[card].holder, deck[card].drawn) for card in t.red.railway.hand} == {(0, (round,))}
    assert deck[-134].to_come and not deck[-134].seen
    t.until_round(round + 2)
    assert cards(t)[DRAGON][-142].place is CardPlace.DISCARDS


def test_a_reshuffle_makes_seen_cards_come_again():
    """ID-1."""
    t = dragon(events=False)
    first = t.red.railway.hand[0]
    while not t.rows("reshuffled"):
        t.act(do.DiscardHand())
    deck = cards(t)[DRAGON]
    assert all(entry.seen for entry in deck.values()) and deck[first].drawn[0] == 0
    assert {card for card in deck if deck[card].to_come} == set(t.state.secret.decks[DRAGON]) != set()


@pytest.mark.parametrize("goal", ["ultimate", "eurorails"])
def test_what_is_to_come_is_the_secret_deck_throughout_a_game(goal):
    session = new_crayon(goal=goal)
    for _ in range(12):
        play_on(session, 12)
        for realm, deck in almanac.decks(session.game.rules.view(session.state, None), ()).items():
            assert {card for card in deck if deck[card].to_come} == set(session.state.secret.decks[realm])
