"""18DE's standing orders over a socket, where they do what Ready does in the crayon game."""

from tests.de18.helpers import ANN, BOB, CAT, Game, position
from ufr_desktop.assist.de18.orders import BidOrder, BuyOrder, De18Orders
from ufr_desktop.core.game import Outcome
from ufr_desktop.de18.actions import Bid, OpenAuction, Pass, SellShares
from ufr_desktop.de18.queries import choices
from ufr_desktop.games.de18 import De18
from ufr_desktop.session import requests
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.seats import Seat


def table(room, tmp_path, game):
    people = {(seat, ""): Seat(player.name) for seat, player in enumerate(game.state.players)}
    with Session.new(De18(), game.state.setup, Outcome(game.state), people) as session:
        session.save_as(tmp_path / "a.ufr", scratch=True)
    server = room.serve(tmp_path / "a.ufr")
    return server, room.everyone(server)


def order(room, screen, **orders):
    screen.send(requests.GiveOrders(screen.seat, De18Orders(idle=False, **orders)))
    room.settle(screen)


def move(room, server, screen, action, then):
    """Until the table waits for another screen, and that one knows it."""
    room.until(lambda: screen.step == server.session.step)
    step = screen.step
    screen.submit(action)
    room.until(lambda: then.step == server.session.step > step and server.table.holding_up == [then.seat])


def stock_round():
    game = position().company("BP", CAT, size=10, held={CAT: 3, ANN: 1, BOB: 1}, price=50, at="I9")
    return game.stock_round()


def test_a_bid_order_shows_as_ready_keeps_its_limit_secret_and_bids_while_its_player_is_away(room, tmp_path):
    server, (ann, bob, cat) = table(room, tmp_path, Game().play(OpenAuction("MAJM", 0)))
    order(room, cat, bid=BidOrder("PA", "MAJM", 85))
    room.until(lambda: cat.seat in ann.update.status.ready)
    cat.gathering.close()
    move(room, server, bob, Bid(50), then=ann)
    assert (server.session.state.auction.leader, server.session.state.auction.price) == (CAT, 55)
    move(room, server, ann, Bid(85), then=bob)
    move(room, server, bob, Pass(), then=bob)
    assert server.session.state.players[ANN].privates == ("MAJM",)
    assert not bob.update.status.ready and b'"limit"' not in b"".join(ann.bytes + bob.bytes)


def test_a_buy_order_stops_when_a_sale_touches_it_and_its_player_is_told_why(room, tmp_path):
    server, (ann, bob, cat) = table(room, tmp_path, stock_round())
    order(room, bob, buy=BuyOrder(str(server.session.state.round), "BP", "treasury", 3))
    move(room, server, ann, Pass(), then=cat)
    assert server.session.state.companies["BP"].held[BOB] == 2 and bob.seat in cat.update.status.ready
    move(room, server, cat, Pass(), then=ann)
    move(room, server, ann, SellShares("BP"), then=ann)
    move(room, server, ann, Pass(), then=bob)
    assert "Ann sells 1 share of BP" in bob.update.sights[BOB].orders[""].stopped
    assert server.session.state.companies["BP"].held[BOB] == 2 and not bob.update.status.ready


def test_a_player_who_passes_all_round_is_ready_until_an_auction_asks_them(room, tmp_path):
    server, (ann, bob, cat) = table(room, tmp_path, stock_round())
    order(room, bob, resting=str(server.session.state.round))
    move(room, server, ann, OpenAuction("BD", 100), then=ann)
    assert bob.seat in ann.update.status.ready
    move(room, server, ann, choices(server.session.state)[0].action, then=bob)
    assert not bob.update.status.ready
    for screen, then in ((bob, cat), (cat, cat), (cat, ann)):
        move(room, server, screen, Pass(), then)
    assert bob.seat in ann.update.status.ready
    ann.submit(Pass())
    room.until(lambda: ann.update.status.round.startswith("OR"))
    assert not ann.update.status.ready
