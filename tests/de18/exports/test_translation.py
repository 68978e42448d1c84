"""Entries of the site's log that name the wrong certificate, lot or actor."""

import pytest
from msgspec import convert

from tests.de18.helpers import ANN, BOB, position, route, stop
from ufr_desktop.core.errors import BadInput, Refusal
from ufr_desktop.de18 import actions as do
from ufr_desktop.de18.exports.reading import Export, LogEntry
from ufr_desktop.de18.exports.translation import Translator


def following(game):
    """A translator that has seen the game so far. Ann's id is 1, and Bob's 2."""
    translator = Translator(Export("game.json", game.state.setup, {"1": ANN, "2": BOB}, [], {}))
    translator.certificates.follow(game.events)
    return translator


class Log:
    """Ann has founded HE with five shares, and holds the president's certificate and number 1."""

    def __init__(self):
        self.game = position("4-1").company("BD", BOB, size=5).company("OL", BOB, size=5).stock_round()
        self.game.play(do.OpenAuction("HE", 200), do.PlaceStation(stop("I9")), do.Pass(), do.Pass())
        self.translator = following(self.game)
        self.game.play(do.Pass(), do.Pass())
        assert self.read("buy_shares", 1, shares=["HE_1"]) == do.BuyShare("HE", "treasury")

    def read(self, type, entity, **fields):
        entry = convert({"type": type, "entity": entity, **fields}, LogEntry)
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
        ("buy_shares", "HE", {"shares": ["HE_1"]}, "HE_1 is with Ann, not in the market"),
        ("buy_shares", "HE", {"shares": ["HE_2"]}, "HE_2 is in the treasury, not in the market"),
        ("pass", 1, {"entity_type": "bank"}, "its `entity_type` is `bank`"),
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
    log.read("sell_shares", 1, shares=["HE_1"])
    assert log.read("buy_shares", 1, shares=["HE_1"]).source == "market"
    log.read("sell_shares", 1, shares=["HE_1"])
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


def founded(size, second_president):
    """Ann's HE and a second company, BD, come to a merger round."""
    game = position("3-1").player(ANN, cash=999).stock_round()
    for charter, home, president in (("HE", "I9", "Ann"), ("BD", "E7", second_president)):
        game.pass_until("stock", president).play(do.OpenAuction(charter, 200), do.PlaceStation(stop(home)))
        game.pass_until("size").play(do.ChooseSize(size))
    return game.merger_round()


@pytest.mark.parametrize(
    ("size", "president", "growth", "holders"),
    [
        (2, "Ann", [do.Convert()], [ANN, *["treasury"] * 3]),
        (5, "Ann", [do.Convert()], [ANN, *["treasury"] * 8]),
        (2, "Ann", [do.Merge("BD")], [ANN, *["treasury"] * 3]),
        (2, "Bob", [do.Merge("BD"), do.Consent()], [ANN, BOB, "treasury", "treasury"]),
        (5, "Bob", [do.Merge("BD"), do.Consent()], [ANN, *["treasury"] * 3, BOB, BOB, *["treasury"] * 3]),
    ],
)
def test_each_certificate_has_its_place_after_a_conversion_or_a_merger(size, president, growth, holders):
    """DE-65, DE-66"""
    certificates = following(founded(size, president).play(*growth)).certificates
    assert [certificates.holder("HE", number) for number in range(len(holders))] == holders
    with pytest.raises(StopIteration):
        certificates.holder("HE", len(holders))
