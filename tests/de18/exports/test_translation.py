"""Entries of the site's log that name the wrong certificate, lot or actor."""

import pytest
from msgspec import convert

from tests.de18.helpers import ANN, BOB, position, route, stop
from ufr_desktop.core.errors import BadInput, Refusal
from ufr_desktop.de18 import actions as do
from ufr_desktop.de18.exports.reading import Entry
from ufr_desktop.de18.exports.translation import Translator


class Log:
    """Ann has founded HE with five shares, and holds the president's certificate and number 1."""

    def __init__(self):
        self.game = position("4-1").company("BD", BOB, size=5).company("OL", BOB, size=5).stock_round()
        self.game.play(do.OpenAuction("HE", 200), do.PlaceStation(stop("I9")), do.Pass(), do.Pass())
        self.translator = Translator({"1": ANN, "2": BOB})
        self.translator.follow(self.game.events)
        self.game.play(do.Pass(), do.Pass())
        assert self.read("buy_shares", 1, shares=["HE_1"]) == do.BuyShare("HE", "treasury")

    def read(self, type, entity, **fields):
        entry = convert({"type": type, "entity": entity, **fields}, Entry)
        return self.translator.action(self.game.state, entry)


@pytest.fixture
def log():
    return Log()


@pytest.mark.parametrize(
    ("type", "entity", "fields", "message"),
    [
        ("buy_shares", 1, {"shares": ["HE_2", "HE_3"]}, "one share at a time"),
        ("buy_shares", 1, {"shares": ["HE_0"]}, "one share at a time"),
        ("buy_shares", 1, {"shares": ["HE_4"]}, "no certificate number 4"),
        ("buy_shares", 1, {"shares": []}, "no `shares`"),
        ("buy_shares", 1, {"shares": ["HE_²"]}, "not a certificate number"),
        ("buy_shares", 1, {"shares": ["HE_" + "1" * 9]}, "not a certificate number"),
        ("buy_shares", 1, {"shares": ["HE_" + "1" * 8]}, "no certificate number"),
        ("sell_shares", 1, {"shares": ["HE_1", "HE_1"]}, "different certificates"),
        ("sell_shares", 1, {"shares": ["HE_1", "BD_2"]}, "of one company"),
        ("sell_shares", 1, {"shares": ["HE_1", "OL_2"]}, "of one company"),
        ("sell_shares", 1, {"shares": ["HE_1"], "percent": 40}, "do not make 40%"),
        ("buy_shares", "HE", {"shares": ["BD_1"]}, "only its own shares"),
        ("buy_shares", "HE", {"shares": ["OL_1"]}, "only its own shares"),
        ("buy_shares", "HE", {"shares": ["HE_0"]}, "only its own shares"),
        ("buy_shares", "HE", {"shares": ["HE_1", "HE_2"]}, "from the market"),
        ("assign", 1, {"target": "BD"}, "not the company that has come up"),
        ("assign", "HE", {"target": "D16"}, "a company has no such action"),
        ("assign", "WT", {"target": "D16"}, "a company has no such action"),
        ("pass", "HE", {}, "not the turn of HE"),
        ("pass", 2, {}, "not the turn of Bob"),
        ("pass", "Zed", {}, "no player, company or private called Zed"),
        ("run_routes", "HE", {"routes": [{"train": "4-0", "connections": [["I9"]]}]}, "from one city"),
        (
            "run_routes",
            "HE",
            {"routes": [{"train": "4-0", "connections": [["I9", "I11"], ["F6", "E7"]]}]},
            "do not join up",
        ),
    ],
)
def test_a_wrong_entry_is_refused_with_its_cause(log, type, entity, fields, message):
    """DE-23, DE-31, DE-54, DE-73"""
    with pytest.raises((BadInput, Refusal), match=message):
        log.read(type, entity, **fields)


@pytest.mark.parametrize(
    ("shares", "percent", "count"),
    [(["HE_1"], None, 1), (["HE_0"], None, 2), (["HE_1", "HE_0"], 60, 3), (["HE_1", "HE_0"], 40, 2)],
)
def test_the_presidents_certificate_is_two_shares_unless_half_of_it_stays(log, shares, percent, count):
    """DE-22"""
    assert log.read("sell_shares", 1, shares=shares, percent=percent) == do.SellShares("HE", count)


def test_a_certificate_is_followed_from_the_treasury_to_the_market_and_back(log):
    """DE-23, DE-31"""
    assert log.read("buy_shares", 1, shares=["HE_1"]).source == "market"
    assert log.read("buy_shares", "HE", shares=["HE_1"]) == do.BuyBack("HE", 1)
    assert {log.read("buy_shares", 1, shares=[f"HE_{number}"]).source for number in (1, 2, 3)} == {"treasury"}


@pytest.mark.parametrize("lot", ["BY", "WT"])
def test_a_bid_must_be_for_the_lot_that_is_under_auction(log, lot):
    """DE-26"""
    log.game.play(do.OpenAuction("MS", 100), do.PlaceStation(stop("E7")))
    with pytest.raises(Refusal, match=f"The auction is for MS, not {lot}"):
        log.read("bid", 2, corporation=lot, price=105)


@pytest.mark.parametrize("first", [1, -1])
@pytest.mark.parametrize("second", [1, -1])
def test_each_leg_of_a_route_may_be_written_either_way(log, first, second):
    """DE-54"""
    legs = [["F10", "G9", "H8", "I9"][::first], ["I9", "I11", "I13"][::second]]
    run = log.read("run_routes", "HE", routes=[{"train": "4-0", "connections": legs}])
    assert run == do.Run((route("4-0", "F10 G9 H8 I9 I11 I13"),))


@pytest.mark.parametrize(
    ("size", "partner_president", "treasury"),
    [(2, ANN, {1, 2, 3}), (2, BOB, {2, 3}), (2, None, {1, 2, 3}), (5, None, {*range(1, 9)})],
)
def test_a_conversion_or_a_merger_puts_the_new_certificates_in_the_treasury(
    size, partner_president, treasury
):
    """DE-65, DE-66"""
    game, translator = position("3-1").stock_round(), Translator({"1": ANN})
    game.play(
        do.OpenAuction("HE", 200), do.PlaceStation(stop("I9")), do.Pass(), do.Pass(), do.ChooseSize(size)
    )
    game.company("BD", partner_president or ANN, price=50).merger_round()
    game.play(do.Convert() if partner_president is None else do.Merge("BD"))
    if game.kind == "merger_consent":
        game.play(do.Consent())
    translator.follow(game.events)
    entries = {
        number: Entry("buy_shares", 1, shares=[f"HE_{number}"]) for number in range(1, game["HE"].size - 1)
    }
    game.player(ANN, cash=999).stock_round().pass_until("stock", "Ann")
    found = {
        number
        for number, entry in entries.items()
        if translator.action(game.state, entry).source == "treasury"
    }
    assert found == treasury
