import pytest
from PySide6.QtCore import Qt

from tests.de18.helpers import ANN, BERLIN_LEIPZIG, BOB, position, stop
from ufr_desktop.assist.de18.orders import De18Orders
from ufr_desktop.de18.actions import AsOnSite, EndGame, OpenAuction, Pass, PlaceStation, SellShares
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.de18.finances.bank import LoanTrack, TileSupply, TrainTable
from ufr_desktop.ui.de18.finances.market import PriceTrack
from ufr_desktop.ui.de18.finances.sheets import CompanySheet

Key = Qt.Key


def waits(qtbot, me):
    """Let standing orders do what they will."""
    me.controller.preferences.speed = "Instant"
    qtbot.waitUntil(lambda: not me.manager.game_screen.turn.obeying)


def test_each_dividend_shows_its_price_and_cash(sit):
    """DE-57, DE-58"""
    game = position().company("BP", price=45, size=5, held={ANN: 2, BOB: 1}, cash=7, at="I9", trains="2-0")
    me = sit(game.tiles(BERLIN_LEIPZIG).operating_round().pass_until("run").state)
    for line in (
        "Price rises to $50\nBP gets $20, making $27.\nAt $10 a share, it pays $20 to Ann and $10 to Bob.",
        "Price stays at $45\nBP gets $35, making $42.\nAt $5 a share, it pays $10 to Ann and $5 to Bob.",
        "Price falls to $40\nBP gets $50, making $57.",
    ):
        assert line in me.reads()
    me.press(Key.Key_H)
    assert (me.state.company.cash, me.state.company.price) == (42, 45)


def test_a_move_into_liquidation_waits_for_a_second_thought(sit):
    """DE-47"""
    me = sit(position().company("BP", at="I9", cash=100).operating_round().pass_until("trains").state)
    assert "BP will be liquidated" in me.reads()
    me.push("Done with trains")
    assert (me.controller.step, me.notice.message.rule) == (0, "DE-47")
    me.press(Key.Key_Return)  # the safe answer
    assert (me.controller.step, me.notice.message) == (0, None)
    me.press(Key.Key_P)
    me.click(me.notice.buttons["Do it anyway"])
    assert me.state.question.kind == "loans"


def test_bids_step_through_the_legal_prices_and_any_other_is_refused(sit):
    """DE-25: with $10 and privates of $120 and $80, only $120 to $130 and $200 to $210 can be paid."""
    me = sit(position().player(ANN, cash=10, privates=("MAJM", "UBC")).stock_round().state)
    seen = []
    for _ in range(4):
        me.press(Key.Key_Up)
        seen.append(me.form.amount.value())
    assert seen == [125, 130, 200, 205] and "At $205 its shares start at $100." in me.reads()
    me.make(OpenAuction("BD", 150))
    assert (me.controller.step, me.notice.message.rule) == (0, "DE-25")
    me.push("−")
    me.press(Key.Key_S)
    assert me.state.auction.price == 130


def test_a_sale_that_loses_the_presidency_is_marked(sit):
    me = sit(position().company("BP", size=5, held={ANN: 3, BOB: 2}, at="I9").stock_round().state)
    one, two = (me.form.answers[SellShares("BP", count)] for count in (1, 2))
    assert (one.text(), two.text()) == ("Sell 1", "Sell 2 !") and "Bob becomes president" in two.toolTip()


def test_a_refused_price_for_a_train_takes_no_loan(sit):
    game = position().company("BP", at="I9", price=200).company("BD", at="H22", trains="2-0")
    me = sit(game.operating_round().pass_until("trains").state)
    me.form.amount.setValue(250)
    me.push("Offer")
    assert (me.controller.step, me.notice.message.rule) == (0, "DE-34")
    me.form.amount.setValue(150)
    assert "BP takes 2 loans first." in me.reads()
    me.push("Offer")
    assert me.state.companies["BP"].trains == ("2-0",) and me.state.companies["BD"].cash == 150


def boxed_in():
    """BP can lay nothing: Köln has no track until green tiles come."""
    return position().company("BP", at="B14-0", cash=100).stock_round().play(Pass(), Pass()).state


def test_a_standing_order_passes_when_there_is_nothing_to_do_but_not_after_an_undo(sit, qtbot):
    me = sit(boxed_in(), orders=True)
    me.push("Pass")
    assert me.state.question.kind == "track" and "A standing order answers." in me.reads()
    waits(qtbot, me)
    assert me.state.question.kind == "trains"
    me.controller.undo()
    waits(qtbot, me)
    assert me.state.question.kind == "track" and me.buttons("Done with track")


def test_a_player_may_overrule_a_standing_order(sit, qtbot):
    me = sit(boxed_in(), orders=True)
    me.controller.pause(True)
    me.push("Pass")
    me.push("Let me decide")
    me.controller.preferences.speed = "Instant"
    me.controller.pause(False)
    qtbot.wait(20)
    assert me.state.question.kind == "track" and me.buttons("Take a loan")


def test_no_standing_order_passes_into_liquidation(sit, qtbot):
    """DE-30"""
    game = position("4-1").company("BP", size=5, at="I9", stations_due=1, operated=False)
    me = sit(game.stock_round().state)
    me.controller.give_orders(SeatId(ANN), De18Orders(idle=False, resting="SR 2"))
    waits(qtbot, me)
    assert (str(me.state.round), me.controller.step) == ("SR 2", 0) and "BP will be liquidated" in me.reads()


@pytest.mark.parametrize(("bob_does", "ann_is_asked"), [("Buy", True), ("Loan", False)])
def test_passing_all_round_ends_when_someone_buys_into_the_players_company(
    sit, qtbot, bob_does, ann_is_asked
):
    game = position(players=2).company("BP", size=5, at="I9").company("BD", BOB, at="H22")
    me = sit(game.stock_round().state)
    me.controller.preferences.speed = "Instant"
    me.push("Pass all round")
    me.push(bob_does)
    if bob_does == "Loan":
        me.push("Done")
    waits(qtbot, me)
    assert (me.state.question.player == ANN) is ann_is_asked


def test_the_orders_dialog_gives_orders_that_are_kept_with_the_game(manager, sit, qtbot):
    game = position().company("BP", at="I9", price=40).company("BD", BOB, at="H22", cash=500)
    me = sit(game.acquisition_round().state)
    me.controller.preferences.speed = "Instant"
    manager.open_game.menus["Game"][0].trigger()
    manager.game_screen.orders_dialog.cards[ANN].boxes["no_offers"].click()
    waits(qtbot, me)
    assert (
        me.manager.game_screen.turn.orders(ANN).no_offers
        and not me.manager.game_screen.turn.orders(BOB).no_offers
    )
    assert "Ann keeps BP." in [event.text for _, event in me.controller.events()]


def test_the_finances_show_the_position(sit):
    game = position("4-1").company("BP", size=5, held={ANN: 3, BOB: 2}, loans=4, at="I9", trains="2+-0 3-0")
    game.company("BD", BOB, size=5, market=2, loans=2, at="H22").tiles(F6=("59", 5))
    me = sit(game.stock_round().state, painted=True)

    def tips(kind):
        drawing = me.screen.findChild(kind)
        drawing.grab()
        return "\n".join(text for _, text in drawing.tips)

    rows = [[cell.text for cell in row.cells] for row in me.screen.findChild(CompanySheet).rows()]
    assert [row[1] for row in rows] == ["↑$100", "↓$100"] and rows[0][-4] == "(2+), 3"
    assert "Tile 59: 2 of 3 left" in tips(TileSupply)
    assert "$10 a loan with up to 10 loans taken" in tips(LoanTrack)
    assert "3-trains rust at its start" in tips(TrainTable)
    assert tips(PriceTrack).index("BD, Badische") < tips(PriceTrack).index("BP, Berlin")  # BP is on top


def test_an_answer_by_hand_ends_a_rest(sit):
    me = sit(position().stock_round().state)
    me.controller.give_orders(SeatId(ANN), De18Orders(idle=False, resting="SR 2"))
    me.push("Let me decide")
    me.push("Pass")
    assert me.manager.game_screen.turn.orders(ANN).resting == ""


def test_enter_after_a_typed_bid_makes_the_next_bid_and_presses_nothing_else(sit):
    me = sit(position().stock_round().play(OpenAuction("BD", 100), PlaceStation(stop("I9"))).state)
    me.click(me.form.amount)
    me.form.amount.setValue(150)
    me.press(Key.Key_Return)
    me.press(Key.Key_Return)
    assert (me.state.auction.price, len(me.state.auction.bidders)) == (155, 3)


def test_a_declined_offer_is_shown_to_the_one_who_made_it(sit):
    game = position().company("BP", at="I9", price=200, cash=9).company("BD", BOB, at="H22", trains="2-0")
    me = sit(game.operating_round().pass_until("trains").state)
    me.push("All its cash")
    me.push("Offer")
    assert "for $9" in me.reads() and "This is the only train of BD" in me.reads()
    me.push("Decline")
    assert "Turned down by BD." in me.reads()


@pytest.mark.parametrize(("round", "button"), [("stock_round", "Loan"), ("operating_round", "Take a loan")])
def test_a_loan_into_the_acquisition_zone_waits_for_a_second_thought(sit, round, button):
    """DE-73"""
    me = sit(getattr(position().company("BP", at="I9", price=45, trains="2-0"), round)().state)
    assert "acquisition zone" not in me.reads()
    me.push(button)
    assert "A loan now would drop BP into the acquisition zone" in me.reads()
    me.push(button)
    assert (me.controller.step, me.notice.message.rule) == (1, "DE-73")
    me.click(me.notice.buttons["Do it anyway"])
    assert me.state.companies["BP"].cell == 3


def test_the_final_standings_put_a_bankrupt_player_last(sit):
    """DE-88"""
    game = position(players=3).player(ANN, cash=0, bankrupt=True, privates=("MAJM",)).player(BOB, cash=0)
    assert "2. Bob\n$0\n3. Ann\nbankrupt, $120" in sit(game.stock_round().play(EndGame()).state).reads()


@pytest.mark.parametrize(("step", "button"), [("run", "Run no train"), ("trains", "Done with trains")])
def test_a_step_that_only_the_site_asks_can_be_played_on(sit, step, button):
    """DE-89"""
    game = position("4-1").company("BP", at="C13", trains="3-0").operating_round()
    me = sit(game.play(AsOnSite(Pass(), step)).state)
    me.push(button)
    assert me.state.question.kind == "loans"


def test_the_host_bids_for_a_player_up_to_the_price_in_the_box(sit, qtbot):
    me = sit(position(players=2).stock_round().play(OpenAuction("BD", 100), PlaceStation(stop("I9"))).state)
    me.controller.preferences.speed = "Instant"
    me.form.amount.setValue(120)
    me.push("Bid for me up to this price")
    qtbot.waitUntil(lambda: me.state.auction.price == 105)
    me.form.amount.setValue(120)
    me.push("Bid")
    qtbot.waitUntil(lambda: "BD" in me.state.companies)
    assert (me.state.companies["BD"].president, me.state.companies["BD"].cash) == (ANN, 120)


def test_a_buy_order_is_given_out_of_turn_and_says_why_it_stopped(manager, sit, qtbot):
    me = sit(position(players=2).company("BP", size=10, at="I9").stock_round().state)
    me.controller.preferences.speed = "Instant"
    manager.open_game.menus["Game"][0].trigger()
    card = manager.game_screen.orders_dialog.cards[BOB]
    card.holding.setValue(3)
    card.boxes["buy"].click()
    me.push("Pass")
    qtbot.waitUntil(lambda: me.state.companies["BP"].held == (2, 1))
    me.push("Buy")
    assert "Your order has stopped: Ann buys a share of BP" in me.reads()
    assert not card.boxes["buy"].isChecked()


def test_a_new_panel_is_complete_before_it_can_be_painted(sit):
    me = sit(position().stock_round().state)
    me.screen.panel.refresh()
    assert me.form.keys["P"].isVisible() and me.form.keys["S"].isVisible()
