"""Setting up, the opening rounds, and the shape of a turn, in both base games."""

from collections import Counter

import pytest

from tests.crayon.geography import DRAGON, EUROPE, board, city, plains, post, trail, trails
from tests.crayon.helpers import BOTH, alone, cite, dragon, europe, new_game, table
from tests.crayon.player import go, line
from ufr_desktop.boards.lattice import distance
from ufr_desktop.boards.model import Terrain
from ufr_desktop.core.errors import Refusal
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.state import TaskKind


def test_iron_dragon_has_three_decks():
    """ID-1"""
    t = new_game("iron-dragon", companies=1)
    cards = [*t.state.secret.decks[DRAGON], *t.red.railway.hand]
    assert sorted(cards) == [*range(-146, -120), *range(1, 121)]
    assert (len(t.task.cards), len(t.state.secret.ships)) == (13, 13)


def test_eurorails_has_one_pile_of_demands_and_events():
    """ER-3"""
    t = new_game("eurorails", companies=1)
    assert sorted([*t.state.secret.decks[EUROPE], *t.red.railway.hand]) == [
        *range(-166, -146),
        *range(1, 147),
    ]


@BOTH
def test_an_empty_deck_is_remade_from_its_discards(realm):
    """ID-1, ER-3"""
    t = alone(realm, events=False)
    with t.arranging() as step:
        deck = step.secret.decks[realm]
        step.set_secret(decks={realm: deck[:1]})
        step.set_land(realm, discards=deck[1:])
    t.red.do(do.DiscardHand())
    assert (t.red.railway.hand[0], len(t.red.railway.hand), t.land().discards) == (deck[0], 3, ())


def test_empty_ship_and_foreman_decks_are_remade_too():
    """ID-1"""
    t = dragon()
    with t.arranging() as step:
        step.set_table(ship_discards=step.secret.ships, foreman_discards=step.secret.foremen)
        step.set_secret(ships=(), foremen=())
    t.red.has(at="Eaglehawk").do(do.DrawShip(), do.RefuseShip(), do.DrawForeman())
    assert (len(t.state.secret.ships), len(t.state.secret.foremen)) == (12, 10)


@pytest.mark.parametrize(("realm", "cash", "train"), [(DRAGON, 60, "Teapot"), (EUROPE, 50, "Freight")])
def test_everyone_begins_with_cash_a_train_and_three_demands(realm, cash, train):
    """ID-2, ID-4, ER-4, ER-6"""
    for seed in range(4):
        t = new_game(realm.value, companies=6, seed=seed)
        for player in t.players:
            assert (player.cash, player.train.kind, player.train.at) == (cash, train, None)
            assert [card > 0 for card in player.railway.hand] == [True] * 3
        assert not (t.land().track or t.land().events or t.land().discards or t.rows("event"))


@BOTH
def test_the_highest_cut_takes_the_first_seat_and_ties_cut_again(realm):
    """ID-3, ER-5"""
    seen = set()
    for seed in range(30):
        t = new_game(realm.value, companies=6, seed=seed)
        cuts, cutting = t.rows("cut"), [it.company.name for it in t.players]
        while len(cutting) > 1:
            now, cuts = cuts[: len(cutting)], cuts[len(cutting) :]
            assert [it.actor for it in now] == cutting
            scores = [
                max((it.payoff for it in board(realm).cards.get(cut.card, ())), default=0) for cut in now
            ]
            cutting = [name for name, score in zip(cutting, scores, strict=True) if score == max(scores)]
            seen |= {"tie"} if len(cutting) > 1 else {"event"} if 0 in scores else set()
        assert (t.view.name(t.state.table.order[0]), cuts) == (cutting[0], [])
    assert seen == {"tie", "event"}


def test_the_foreman_draft_deals_again_to_those_who_kept_none():
    """ID-5"""
    t = new_game("iron-dragon", companies=3)
    shares, keeper = [], t.task.company
    for _ in range(3):
        shares.append(t.task.cards)
        t.act(do.KeepForeman(t.task.cards[0] if t.task.company == keeper else None))
    assert [len(it) for it in shares] == [4, 4, 4] and len(set().union(*shares)) == 12
    for _ in range(2):
        assert len(t.task.cards) == 6 and shares[0][0] not in t.task.cards
        t.act(do.KeepForeman(None))
    for _ in range(2):
        player = t.players[t.task.company]
        assert player.refused(do.KeepForeman(None)) == player.refused(do.KeepForeman(shares[0][0])) == "ID-5"
        player.do(do.KeepForeman(t.task.cards[0]))
    assert (t.round, len(t.state.secret.foremen)) == (1, 10)


@pytest.mark.parametrize(("realm", "tax"), [(DRAGON, 134), (EUROPE, 150)])
def test_cash_is_private_until_the_tax_and_all_else_is_public(realm, tax):
    """ID-6, ER-7"""
    t = alone(realm)
    t.red.has(cash=45, loads=["Wine"])
    seen = t.game.view(t.state, t.blue.index).table.companies[0]
    assert (seen.railways, seen.foreman) == (t.red.company.railways, t.red.company.foreman)
    assert sum(seen.purses.values()) == 0
    t.red.draws(tax)
    assert sum(t.game.view(t.state, t.blue.index).table.companies[0].purses.values()) == 45


@pytest.mark.parametrize(
    ("realm", "rules", "opening"), [(DRAGON, {}, 3), (EUROPE, {}, 2), (EUROPE, {"fast_start": True}, 3)]
)
def test_the_opening_rounds_are_for_building_and_the_second_runs_backward(realm, rules, opening):
    """ID-7, ER-8, ER-77"""
    t, order = alone(realm, 3, round=1, **rules), ""
    place = do.PlaceTrain(board(realm).majors[0].centre)
    assert t.red.refused(line(*plains(realm, 21))) == cite(realm, "ID-12", "ER-11")
    while t.round <= opening:
        order += t.asked[0][0]
        assert t.players[t.task.company].refused(place) == cite(realm, "ID-7", "ER-8")
        t.act(do.EndPlay())
    assert order == "RBG" + "GBR" + "RBG" * (opening - 2)
    assert t.red.may(place)


def test_iron_dragon_opening_turns_may_upgrade_hire_or_discard():
    """ID-8, ID-9"""
    t = dragon(round=1)
    assert t.red.do(do.Upgrade("Sardar"), do.PickForeman("Groc"), do.EndPlay()) == 15
    hand = t.blue.railway.hand
    t.blue.draws(134, 142)
    assert set(hand) == set(t.land().discards) and len(t.blue.railway.hand) == 3
    assert {-134, -142} <= set(t.state.secret.decks[DRAGON])
    assert (t.round, t.rows("event")) == (2, [])


def test_eurorails_opening_turns_may_upgrade_but_not_discard():
    """ER-9"""
    red = europe(round=1).red
    assert red.refused(do.DiscardHand()) == "ER-9"
    assert red.do(do.Upgrade("Fast Freight")) == 20


@pytest.mark.parametrize(
    ("realm", "name", "good", "speed"), [(DRAGON, "Kola", "Furs", 10), (EUROPE, "Wien", "Wine", 9)]
)
def test_the_train_starts_on_any_city_milepost_for_no_steps(realm, name, good, speed):
    """ID-10, ER-10"""
    red, rule = alone(realm).red.has(at=None), cite(realm, "ID-10", "ER-10")
    assert red.refused(do.EndPlay()) == red.refused(do.PlaceTrain(plains(realm, 1)[1])) == rule
    red.do(do.PlaceTrain(city(name).posts[4]), do.PickUp(good))
    assert (red.steps, red.loads) == (speed, [good])
    assert red.refused(do.PlaceTrain(post(name))) == rule


@BOTH
def test_nothing_moves_once_building_has_begun(realm):
    """ID-11, ER-11, ER-12: so new track is first used next turn."""
    rim, plain = plains(realm, 1)
    red = alone(realm).red.has(at=rim)
    red.build(rim, plain)
    assert red.refused(go(plain)) == cite(realm, "ID-11", "ER-11")
    assert red.turn().may(go(plain))


def test_track_upgrades_hiring_and_the_bribe_share_one_limit():
    """ID-12: fees, the movement bribe and boarding fall outside it."""
    t = dragon()
    rim, below, further = trail(DRAGON, "Uloggh", Terrain.PLAIN, Terrain.PLAIN)
    t.blue.track(rim, below)
    red = t.red.has(at=rim, cash=99)
    assert red.move(below) == 5
    assert red.do(do.Upgrade("Sardar"), do.PickForeman("Steffan"), line(*plains(DRAGON, 4))) == 19
    red.track(further, below)
    onward = next(it for it in trails(DRAGON, further, Terrain.PLAIN) if below not in it)
    assert red.refused(line(*onward)) == "ID-12"
    assert red.do(do.DrawForeman(), do.KeepForeman(None)) == 1
    assert red.refused(do.DrawForeman()) == "ID-12"


def test_eurorails_builds_or_upgrades_but_never_both():
    """ER-11, ER-16"""
    t = europe()
    t.red.build(*plains(EUROPE, 1))
    assert t.red.refused(do.Upgrade("Fast Freight")) == "ER-11"
    t.red.turn().do(do.Upgrade("Fast Freight"))
    assert t.red.refused(line(*plains(EUROPE, 2)[1:])) == "ER-11"


def test_a_payoff_builds_in_the_same_turn_and_unspent_allowance_lapses():
    """ER-12"""
    red = europe().red.has(cash=0).turn()
    red.do(red.errand())
    red.build(*plains(EUROPE, 1))
    assert red.has(cash=50).turn().refused(line(*plains(EUROPE, 22)[1:])) == "ER-11"


@BOTH
def test_discarding_the_hand_takes_the_whole_turn_and_events_apply(realm):
    """ID-13, ER-13"""
    t = alone(realm)
    hand, train = t.red.railway.hand, t.red.has(loads=["Wine"]).train
    t.red.draws(cite(realm, 142, 155))
    assert set(hand).isdisjoint(t.red.railway.hand) and len(t.red.railway.hand) == 3
    assert (t.red.train, len(t.land().events), t.asked[:2]) == (train, 1, ("Blue", TaskKind.PLAY))
    t.blue.move(board(realm).city_at[train.at].posts[1])
    assert t.blue.refused(do.DiscardHand()) == cite(realm, "ID-13", "ER-13")


@BOTH
def test_there_is_no_credit(realm):
    """ID-14, ER-14"""
    red, rule = alone(realm).red.has(cash=3), cite(realm, "ID-14", "ER-14")
    assert red.refused(line(*plains(realm, 4))) == red.refused(line(*plains(realm, 4), borrow=True)) == rule
    assert red.refused(do.Upgrade(cite(realm, "Sardar", "Fast Freight"))) == rule
    assert red.build(*plains(realm, 3)) == 3


def test_sections_join_neighbours_of_a_hexagonal_lattice():
    """ER-1"""
    land = board(EUROPE)
    assert max(map(len, land.neighbours)) == 6
    assert {distance(land.posts[a].cell, land.posts[b].cell) for a, b in land.graph.edges} == {1}
    assert europe().red.refused(line(city("Paris").posts[1], "Wien")) == "ER-1"


def test_eurorails_has_sixty_cities():
    """ER-2"""
    sizes = Counter((it.size, len(it.posts)) for it in board(EUROPE).cities.values())
    assert sizes == {(Terrain.MAJOR_CITY, 7): 8, (Terrain.MEDIUM_CITY, 1): 20, (Terrain.SMALL_CITY, 1): 32}


def test_a_finished_game_refuses_everything():
    """UFR-42"""
    t = table()
    t.red.do(do.Resign())
    assert t.game.decision(t.state) is None
    with pytest.raises(Refusal, match="The game is over"):
        t.game.apply(t.state, do.EndPlay())
