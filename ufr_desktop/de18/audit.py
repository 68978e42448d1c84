"""Whether a state makes sense: everything in it exists, and every piece is accounted for.

Checks come in an order that lets each rely on those before it, so only the first fault can be trusted.
They run no rule, so a saved game still opens after a rule has been corrected.
"""

from collections import Counter
from collections.abc import Iterator

from ufr_desktop.de18 import trains
from ufr_desktop.de18.components import (
    CHARTERS,
    LOANS,
    MINES,
    MOST_SHARES,
    NEXT_SIZE,
    PHASES,
    PRICES,
    PRIVATES,
    STARTING_CASH,
)
from ufr_desktop.de18.map import lays, network
from ufr_desktop.de18.map.board import BORDER_HEXES, BRIDGE_HEXES, CITY_HEXES, HEXES, NEIGHBOURS
from ufr_desktop.de18.map.tiles import TILES, exits
from ufr_desktop.de18.state import EDITIONS, De18Company, De18Setup, De18State, Question, Step, Stop

_MOST_TRAINS_ISSUED = 1000  # far more than any game can buy
# By round: the steps at which a game can rest, and the questions that may interrupt them.
_ROUND_STEPS = {
    "Draft": ("draft", ""),
    "PA": ("choose_private private_bid", ""),
    "SR": ("stock company_bid size pay_with_privates founded", "home"),
    "OR": ("track restation station run dividend trains train_consent loans train_check", "crisis discard"),
    "MR": ("next_merger merger merger_consent dealing merger_loans", "lift discard"),
    "AR": ("offer sale_bid buyer buyer_loans buyer_repays next_round", "lift crisis discard"),
}
_SILENT = (Step.FOUNDED, Step.TRAIN_CHECK, Step.NEXT_MERGER, Step.NEXT_ROUND)
_WITHOUT_COMPANY = (
    *(Step.DRAFT, Step.CHOOSE_PRIVATE, Step.PRIVATE_BID, Step.STOCK, Step.COMPANY_BID),
    *(Step.NEXT_MERGER, Step.NEXT_ROUND),
)


def setup_faults(setup: De18Setup) -> Iterator[str]:
    if len(setup.players) not in STARTING_CASH:
        yield f"it takes 2 to 6 players, not {len(setup.players)}"
    if len(set(setup.players)) < len(setup.players) or not all(name.strip() for name in setup.players):
        yield "each player needs a name, and no two the same"
    if setup.edition not in EDITIONS:
        yield f"there is no edition called {setup.edition}"


def faults(state: De18State) -> Iterator[str]:
    yield from setup_faults(state.setup)
    if tuple(player.name for player in state.players) != state.setup.players:
        yield "the players are not those of the set-up"
    if state.phase not in PHASES:
        yield f"there is no phase {state.phase}"
    if not state.clockwise(0):
        yield "every player is bankrupt"
    for check in (_seats, _map, _companies, _stations, _trains, _privates, _round):
        yield from check(state)


def _seats(state: De18State) -> Iterator[str]:
    turns, auction = state.turns, state.auction
    seats = [state.priority, state.first_debtor, turns.seat, turns.last_to_act, *turns.passed]
    seats += [auction.leader, *auction.bidders, *state.mergers.dealt, *(seat for seat, _ in turns.sold)]
    seats += [company.president for company in state.companies.values()]
    if any(seat is not None and seat not in range(len(state.players)) for seat in seats):
        yield "it names a seat that nobody has"
    if any(len(set(some)) < len(some) for some in (turns.passed, auction.bidders)):
        yield "a player is listed twice"


def _map(state: De18State) -> Iterator[str]:
    for at, laid in state.tiles.items():
        if at not in HEXES or laid.tile not in TILES or laid.rotation not in range(6):
            yield f"tile {laid.tile} cannot lie on {at} in rotation {laid.rotation}"
        track, printed = network.track_on(state, at), HEXES[at]
        alike = TILES[laid.tile].label == printed.label and bool(track[0].spaces) == (at in CITY_HEXES)
        if not (printed.next and alike and exits(track) <= NEIGHBOURS[at].keys()):
            yield f"tile {laid.tile} does not fit on {at}"
    for tile in {laid.tile for laid in state.tiles.values()}:
        if (lays.in_supply(state, tile) or 0) < 0:
            yield f"more of tile {tile} are laid than exist"
    if any(count not in range(1, MINES.get(private, 0) + 1) for private, count in state.mines_laid.items()):
        yield "more mines are laid than exist"
    if sum(state.mines_laid.values()) != sum(laid.mine for laid in state.tiles.values()):
        yield "the mines on the map are not those that were laid"
    if not set(state.bridges) <= set(BRIDGE_HEXES):
        yield "a bridge stands where none can"
    if any(BORDER_HEXES.get(at) != tile for tile, at in state.border_tiles.items()):
        yield "a W or E tile lies where it cannot"
    if not set(state.open_border_tiles) <= set(BORDER_HEXES.values()) - state.border_tiles.keys():
        yield "a W or E tile is on offer that is not to be had"


def _companies(state: De18State) -> Iterator[str]:
    for name, company in state.companies.items():
        if name not in CHARTERS or company.id != name:
            yield f"there is no charter {name}"
        if company.size not in MOST_SHARES or company.cell not in range(len(PRICES)):
            yield f"{name} has an impossible size or price"
        if min(company.cash, company.loans, company.spare, company.stations_due) < 0:
            yield f"{name} has less than nothing"
        yield from _shares(state, company)
    cells = [state.companies[name].cell for name in state.order if name in state.companies]
    if sorted(state.order) != sorted(state.companies) or cells != sorted(cells, reverse=True):
        yield "the price order does not match the companies"
    lent = sum(company.loans for company in state.companies.values()) + state.sale.loans_aside
    if min(state.loans_left, state.sale.loans_aside) < 0 or lent + state.loans_left != LOANS:
        yield f"the loans do not add up to {LOANS}"


def _shares(state: De18State, company: De18Company) -> Iterator[str]:
    held = company.held
    if len(held) != len(state.players) or min(*held, company.market, company.treasury) < 0:
        yield f"the shares of {company.id} do not add up"
    if any(count and player.bankrupt for count, player in zip(held, state.players, strict=True)):
        yield f"a bankrupt player holds shares of {company.id}"
    if state.players[company.president].bankrupt and not company.liquidated:
        yield f"{company.id} has no president"


def _stations(state: De18State) -> Iterator[str]:
    for stop, owners in network.stations(state).items():
        if not _is_city(state, stop) or len(owners) > network.track_on(state, stop.hex)[stop.city].spaces:
            yield f"{stop.hex} has no space for the station of {owners[-1]}"
        if len(set(owners)) < len(owners):
            yield f"a company has two stations in one city of {stop.hex}"


def _is_city(state: De18State, stop: Stop) -> bool:
    return stop.hex in CITY_HEXES and stop.city in range(len(network.track_on(state, stop.hex)))


def _trains(state: De18State) -> Iterator[str]:
    if state.trains_issued not in range(_MOST_TRAINS_ISSUED):
        yield "the bank's trains do not add up"
    issued = set(map(trains.bank_train, range(state.trains_issued)))
    owned = [train for company in state.companies.values() for train in company.trains]
    for train, count in Counter([*owned, *state.pool]).items():
        if count > 1 or train not in issued:
            yield f"train {train} should not be in play"


def _privates(state: De18State) -> Iterator[str]:
    held = [*state.privates.unsold, *(private for player in state.players for private in player.privates)]
    held += [private for company in state.companies.values() for private in company.privates]
    for private, count in Counter(held).items():
        if count > 1 or private not in PRIVATES:
            yield f"private {private} should not be in play"


def _round(state: De18State) -> Iterator[str]:
    if (state.question is None) == (state.ending is None):
        yield "a game is either over or waiting for somebody"
    now, last = state.round, state.last_round
    if (last is None) == (state.phase == trains.LAST_TYPE) or (
        last and (last.kind != "AR" or last.part < 1 or (last.turn, last.part) < (now.turn, now.part))
    ):
        yield "the game would never end"
    if now.kind == "Draft" and (not state.privates.unsold or any(p.bankrupt for p in state.players)):
        yield "the draft would never end"
    done = state.operation
    if any(at not in HEXES for at in (*done.laid, *(at for route in done.routes for at in route.hexes))):
        yield "it names a hex that is not on the map"
    if min(done.revenue, state.rate, state.sale.inherited, state.auction.price, state.privates.chips) < 0:
        yield "an amount is below nothing"
    if state.question:
        yield from _question(state, state.question)


def _question(state: De18State, question: Question) -> Iterator[str]:
    step, auction, proposal = state.step, state.auction, state.proposal
    steps, interruptions = (names.split() for names in _ROUND_STEPS[state.round.kind])
    if step not in steps or question.kind in _SILENT or question.kind not in (step, *interruptions):
        yield f"{state.round} does not ask `{question.kind}` in step `{step}`"
    if question.player not in state.clockwise(0):
        yield "it waits for a player who is not in the game"
    named = [*state.queue, *state.operation.lifted]
    named += filter(None, (state.turns.company, state.sale.buyer, state.acting))
    for needed, company in (
        (step not in _WITHOUT_COMPANY, state.acting),
        (step in (Step.TRAIN_CONSENT, Step.MERGER_CONSENT), proposal.company),
        (step in (Step.BUYER_LOANS, Step.BUYER_REPAYS), state.sale.buyer),
        (question.kind in (Step.LIFT, Step.DISCARD), question.company),
    ):
        if needed:
            named.append(company)
    if missing := [name for name in named if name not in state.companies]:
        yield f"it names {missing[0] or 'a company'}, which is not in play"
    lots = {
        Step.PRIVATE_BID: state.privates.unsold,
        Step.SALE_BID: [state.acting],
        Step.BUYER: [state.acting],
    }
    bidding = question.kind in (Step.HOME, Step.COMPANY_BID, *lots)
    if bidding and not (auction.bidders and auction.lot in lots.get(step, CHARTERS)):
        yield "the auction has no bidders, or nothing to sell"
    if step in (Step.PRIVATE_BID, Step.COMPANY_BID) and auction.leader not in auction.bidders[1:]:
        yield "the auction has no high bidder for the others to answer"
    if step is Step.RESTATION and not (state.operation.laid and state.operation.lifted):
        yield "no station has been lifted"
    if step is Step.TRAIN_CONSENT and proposal.train not in state.companies[proposal.company].trains:
        yield f"{proposal.company} is asked for a train that it does not own"
    if step in (Step.MERGER, Step.MERGER_CONSENT) and state.company.size not in NEXT_SIZE:
        yield f"{state.acting} cannot grow"
    if state.round.kind in ("MR", "AR") and not state.companies.keys() <= state.mergers.cells.keys():
        yield "a company was not there when the merger round began"
