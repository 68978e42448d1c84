"""Each thing that can be wrong with a position read from a file is named, and its sound neighbour is not."""

import pytest
from msgspec.structs import replace

from tests.de18.helpers import ANN, BOB, CAT, RULES, Game, position, route, stop
from ufr_desktop.core.errors import BadInput
from ufr_desktop.de18.state import (
    Auction,
    Laid,
    Mergers,
    Operation,
    Privates,
    Proposal,
    Question,
    Round,
    Sale,
    Step,
    Turns,
)


def operating():
    """Ann's BD is asked to lay track, and Bob's BY comes next."""
    game = position().company("BD", size=5, held={ANN: 2, CAT: 1}, trains="2-0", at="I9")
    return game.company("BY", BOB, price=50, trains="2-1", at="H22").operating_round()


def asks(step, round, **more):
    mergers = Mergers({"BD": 13, "BY": 6})
    return {"round": round, "step": step, "question": Question(step, ANN), "mergers": mergers, **more}


def fault(state):
    with pytest.raises(BadInput, match="makes no sense") as error:
        RULES.validate(state)
    return str(error.value)


SR, OR, MR, AR = Round("SR", 2), Round("OR", 2, 1), Round("MR", 2, 1), Round("AR", 2, 1)
MINE = Laid("9", 0, mine=True)
OO = {"F6": Laid("64", 0), "C13": Laid("64", 0)}


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"phase": "9"}, "no phase 9"),
        ({"first_debtor": 3}, "a seat that nobody has"),
        ({"turns": Turns(last_to_act=-1)}, "a seat that nobody has"),
        ({"turns": Turns(passed=(1, 1))}, "listed twice"),
        ({"auction": Auction(bidders=(1, 1))}, "listed twice"),
        ({"tiles": {"Z9": Laid("9", 0)}}, "cannot lie on Z9"),
        ({"tiles": {"H8": Laid("1", 0)}}, "cannot lie on H8"),
        ({"tiles": {"H8": Laid("9", 6)}}, "in rotation 6"),
        ({"tiles": {"H8": Laid("57", 0)}}, "does not fit on H8"),
        ({"tiles": {"F10": Laid("9", 0)}}, "does not fit on F10"),
        ({"tiles": {"F10": Laid("592", 0)}}, "does not fit on F10"),
        ({"tiles": {"A13": Laid("7", 5)}}, "does not fit on A13"),
        ({"tiles": {"K13": Laid("9", 0)}}, "does not fit on K13"),
        ({"tiles": OO}, "more of tile 64"),
        ({"mines_laid": {"MINC": 2}, "tiles": {"G11": MINE, "G13": MINE}}, "more mines"),
        ({"mines_laid": {"MINC": 0}}, "more mines"),
        ({"mines_laid": {"ME": 1}, "tiles": {"G11": MINE}}, "more mines"),
        ({"mines_laid": {"MINC": 1}}, "the mines on the map"),
        ({"tiles": {"G11": MINE}}, "the mines on the map"),
        ({"bridges": ("I9",)}, "a bridge"),
        ({"border_tiles": {"E": "B8"}}, "lies where it cannot"),
        ({"border_tiles": {"W": "K7"}}, "lies where it cannot"),
        ({"border_tiles": {"W": "B8"}, "open_border_tiles": ("W",)}, "not to be had"),
        ({"open_border_tiles": ("N",)}, "not to be had"),
        ({"order": ("BD",)}, "price order"),
        ({"order": ("BD", "BY", "HE")}, "price order"),
        ({"order": ("BY", "BD")}, "price order"),
        ({"loans_left": 69}, "loans do not add up"),
        ({"loans_left": 71}, "loans do not add up"),
        ({"loans_left": 71, "sale": Sale(loans_aside=-1)}, "loans do not add up"),
        ({"trains_issued": 1000}, "bank's trains"),
        ({"pool": ("2-0",)}, "train 2-0"),
        ({"pool": ("2-20",)}, "train 2-20"),
        ({"privates": Privates(("ME", "ME"))}, "private ME"),
        ({"privates": Privates(("XX",))}, "private XX"),
        ({"question": None}, "either over or waiting"),
        ({"ending": "stopped"}, "either over or waiting"),
        ({"phase": "8"}, "never end"),
        ({"last_round": Round("AR", 3, 2)}, "never end"),
        ({"phase": "8", "last_round": Round("OR", 3, 2)}, "never end"),
        ({"phase": "8", "last_round": Round("AR", 3, 0)}, "never end"),
        ({"phase": "8", "last_round": Round("AR", 1, 2)}, "never end"),
        (asks(Step.DRAFT, Round("Draft")), "draft would never end"),
        ({"operation": Operation(laid=("Z9",))}, "not on the map"),
        ({"operation": Operation(routes=(route("2-0", "I9 Z9"),))}, "not on the map"),
        ({"rate": -1}, "below nothing"),
        (asks(Step.SALE_BID, OR), "does not ask"),
        (asks(Step.TRAIN_CHECK, OR), "does not ask"),
        ({"step": Step.SALE_BID, "question": Question(Step.CRISIS, ANN)}, "does not ask"),
        ({"question": Question(Step.RUN, ANN, "BD")}, "does not ask"),
        ({"question": Question(Step.TRACK, 3, "BD")}, "not in the game"),
        ({"queue": ("HE", "OL")}, "names HE"),
        ({"acting": ""}, "names a company"),
        ({"question": Question(Step.DISCARD, ANN, "HE")}, "names HE"),
        (asks(Step.TRAIN_CONSENT, OR, proposal=Proposal("HE")), "names HE"),
        (asks(Step.BUYER_LOANS, AR), "names a company"),
        (asks(Step.SALE_BID, AR, auction=Auction("BD")), "no bidders"),
        (asks(Step.SALE_BID, AR, auction=Auction("BY", (ANN,))), "nothing to sell"),
        (asks(Step.COMPANY_BID, SR, auction=Auction("HE", (ANN, BOB), ANN)), "no high bidder"),
        (asks(Step.RESTATION, OR, operation=Operation(laid=("C13",))), "no station has been lifted"),
        (asks(Step.RESTATION, OR, operation=Operation(lifted=("BY",))), "no station has been lifted"),
        (asks(Step.TRAIN_CONSENT, OR, proposal=Proposal("BY", "2-0")), "does not own"),
        (asks(Step.MERGER, MR, mergers=Mergers({"BD": 13})), "was not there"),
    ],
    ids=lambda value: value if isinstance(value, str) else ",".join(value),
)
def test_what_is_wrong_with_the_table_is_named(change, named):
    assert named in fault(replace(operating().state, **change))


@pytest.mark.parametrize(
    "change",
    [
        {"tiles": {"H8": Laid("9", 5), "C13": Laid("64", 0)}},
        {"mines_laid": {"MAJC": 3}, "tiles": dict.fromkeys(("G11", "G13", "G17"), MINE)},
        {"bridges": ("D16", "J14")},
        {"border_tiles": {"W": "B8"}, "open_border_tiles": ("E",)},
        {"open_border_tiles": ("W", "E")},
        {"loans_left": 0, "sale": Sale(loans_aside=70)},
        {"trains_issued": 999, "pool": ("2-19",)},
        {"phase": "8", "last_round": Round("AR", 2, 1)},
        asks(Step.COMPANY_BID, SR, auction=Auction("HE", (ANN, BOB), BOB)),
    ],
    ids=",".join,
)
def test_a_position_at_the_edge_of_what_is_possible_opens(change):
    assert RULES.validate(replace(operating().state, **change)) is None


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"id": "AA"}, "no charter BD"),
        ({"id": "HE"}, "no charter BD"),
        ({"size": 4}, "impossible size or price"),
        ({"cell": 32}, "impossible size or price"),
        *(({field: -1}, "less than nothing") for field in ("cash", "loans", "spare", "stations_due")),
        ({"held": (2, 0)}, "shares of BD"),
        ({"held": (2, 0, 0, 0)}, "shares of BD"),
        ({"held": (3, -1, 0)}, "shares of BD"),
        ({"market": 3}, "shares of BD"),
        ({"stations": (stop("H8"),)}, "H8 has no space for the station of BD"),
        ({"stations": (stop("I9-1"),)}, "I9 has no space"),
        ({"stations": (stop("H22"),)}, "H22 has no space for the station of BY"),
        ({"stations": (stop("F10"), stop("F10"))}, "two stations in one city"),
    ],
    ids=lambda value: value if isinstance(value, str) else ",".join(value),
)
def test_what_is_wrong_with_a_company_is_named(change, named):
    state = operating().tiles(F10=("14", 0)).state
    assert named in fault(
        replace(state, companies={**state.companies, "BD": replace(state.company, **change)})
    )


def test_what_is_wrong_with_the_players_is_named():
    for name in ("Abe", "Zoe"):
        assert "not those of the set-up" in fault(operating().player(ANN, name=name).state)
    assert "no edition called" in fault(operating().set(setup=replace(Game().state.setup, edition="")).state)
    assert "bankrupt player holds shares of BD" in fault(operating().player(CAT, bankrupt=True).state)
    assert "draft would never end" in fault(Game(edition="draft").player(CAT, bankrupt=True).state)
    orphan = position().company("BD", BOB, held={BOB: 0}).player(BOB, bankrupt=True)
    assert "BD has no president" in fault(orphan.state)
    assert "every player" in fault(orphan.player(ANN, bankrupt=True).player(CAT, bankrupt=True).state)


def test_a_ten_share_company_cannot_be_asked_to_grow():
    """DE-64"""
    assert "BD cannot grow" in fault(position().company("BD").merger_round().company("BD", size=10).state)
