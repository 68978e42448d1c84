"""An export names certificates, and each must lie where its action takes it from."""

import pytest

from tests.de18.exports.site import Site
from tests.de18.helpers import NAMES, random_game
from ufr_desktop.core.errors import BadInput
from ufr_desktop.de18.actions import BuyBack, BuyShare, SellShares
from ufr_desktop.de18.events import CompanyFounded, Merged, PresidentChanged, SizeChosen
from ufr_desktop.de18.exports.certificates import Certificates
from ufr_desktop.de18.exports.reading import parse_export
from ufr_desktop.de18.exports.replay import replay


def first_single(kind):
    """A game up to such a deal in one share, and a single certificate of that company lying elsewhere."""
    for seed in range(1, 200, 2):
        site = None
        for state, action, _ in random_game(seed):
            site = site or Site(state.setup)
            in_market = getattr(action, "source", "market") == "market"
            if type(action) is kind and in_market and getattr(action, "count", 1) == 1:
                piles = site.holders[action.company]
                others = [seat for seat in range(len(state.players)) if seat != state.question.player]
                if wrong := [number for seat in others for number in piles.get(seat, ()) if number]:
                    return site.play(action).export(), f"{action.company}_{wrong[0]}"
            site.play(action)
    raise AssertionError(f"No game has a {kind.__name__}.")


@pytest.mark.parametrize("kind", [BuyShare, BuyBack, SellShares])
def test_a_certificate_in_another_players_hand_is_refused(kind):
    data, wrong = first_single(kind)
    replay(parse_export(data, "game.json"))
    data["actions"][-1]["shares"] = [wrong]
    with pytest.raises(BadInput, match=rf"_shares\): certificate {wrong} is with \w+, not"):
        replay(parse_export(data, "game.json"))


def two_companies():
    """Ann runs BD and BY, of five shares each, until Bob buys three of BY."""
    certificates = Certificates(NAMES[:2])
    for company in ("BD", "BY"):
        certificates.follow([CompanyFounded(company, 100, 50, actor="Ann"), SizeChosen(5, actor=company)])
    certificates.move("BY", [3, 1, 2], "treasury", 1)
    certificates.follow([PresidentChanged("BY", actor="Bob")])
    return certificates


def test_a_new_president_gives_up_the_certificates_held_longest():
    certificates = two_companies()
    assert [certificates.holder("BY", number) for number in range(4)] == [1, 0, 1, 0]


@pytest.mark.parametrize("given_up", [5, 7])
def test_after_a_merger_the_log_decides_which_certificates_a_new_president_gave_up(given_up):
    certificates = two_companies()
    certificates.sell("BY", [3, 1], 0, keeps_half=False)
    certificates.follow([Merged("BY", 10, 50, 0, actor="BD"), PresidentChanged("BD", actor="Bob")])
    certificates.sell("BD", [4, given_up], 0, keeps_half=False)
    assert certificates.holder("BD", 12 - given_up) == 1
    with pytest.raises(BadInput, match="is with Bob, not with Ann"):
        certificates.sell("BD", [12 - given_up], 0, keeps_half=False)
