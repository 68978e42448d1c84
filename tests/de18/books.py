"""A second set of books for a game of 18DE, kept from its log alone.

The bank has no limit, so no total is constant. Instead every dollar and share must have its line in the log.
"""

from collections import Counter

from ufr_desktop.core.events import facts_of, tag_of
from ufr_desktop.games.de18 import De18
from ufr_desktop.storage.events import EventReader, stored_event

MARKET = "the market"
_EARNED = ("loan", "mail", "engineers", "shares_sold", "private_paid", "settlement", "treasury_sold")
_SPENT = (
    *("private_bought", "founded", "stations_bought", "share_bought", "buy_back", "tile", "train_bought"),
    *("interest", "repayment", "merger_payment", "acquired"),
)

READER = EventReader(De18.event_types)


class Books:
    """Open them on any position, and feed them every outcome from then on."""

    def __init__(self, state):
        self.names = state.setup.players
        self.cash, self.shares, self.privates = self._cash(state), self._shares(state), self._privates(state)
        self.buyers = {}

    def __call__(self, outcome):
        for event in outcome.events:
            assert READER.read(stored_event(event)) == event
            self._enter_money(tag_of(event), event.actor, facts_of(event))
            self._enter_shares(tag_of(event), event.actor, facts_of(event))
        state = outcome.state
        assert self.cash == self._cash(state)
        assert self.shares == self._shares(state)
        closed = {event.private for event in outcome.events if tag_of(event) == "private_closed"}
        before, self.privates = self.privates, self._privates(state)
        if any(tag_of(event) in ("privates_removed", "wound_up") for event in outcome.events):
            assert self.privates <= before - closed
        else:
            assert self.privates == before - closed

    def _enter_money(self, type, actor, facts):
        cash, company = self.cash, facts.get("company")
        if type in _EARNED:
            cash[self.buyers[actor] if type == "treasury_sold" else actor] += facts["amount"]
        if type in _SPENT:
            cash[actor] -= facts["amount"]
        match type:
            case "founded" | "merger_payment":
                cash[company] += facts["amount"]
            case "share_bought" if facts["source"] == "treasury":
                cash[company] += facts["amount"]
            case "private_paid":
                cash[company] -= facts["amount"]
            case "train_bought" if facts["source"] not in ("bank", "pool"):
                cash[facts["source"]] += facts["amount"]
            case "dividend":
                assert facts["to_company"] + sum(facts["to_players"]) <= facts["revenue"]
                cash[actor] += facts["to_company"]
                cash.update(dict(zip(self.names, facts["to_players"], strict=True)))
            case "interest" if company:  # DE-45: the president takes what is left
                del cash[company]
            case "for_sale" if facts["kind"] == "liquidation":  # DE-75: its cash is set aside
                del cash[actor]
            case "merged":
                cash[actor] += cash.pop(facts["partner"], 0)
            case "acquired":
                cash[actor] += cash.pop(company, 0)
                self.buyers[company] = actor
            case "bankrupt":
                cash[actor] += facts["debt"]

    def _enter_shares(self, type, actor, facts):
        shares, company = self.shares, facts.get("company")
        match type:
            case "founded":
                shares[company] = Counter({actor: 2})
            case "share_bought":
                shares[company][actor] += 1
                if facts["source"] == "market":
                    shares[company][MARKET] -= 1
            case "shares_sold":
                shares[company].update({actor: -facts["count"], MARKET: facts["count"]})
            case "buy_back":
                shares[actor][MARKET] -= facts["count"]
            case "merged":  # DE-66
                theirs = shares.pop(facts["partner"])
                if facts["size"] == 10:
                    shares[actor] += theirs
                elif facts["payment"]:
                    shares[actor].update(list(+theirs))
            case "bankrupt":  # DE-85
                for holders in shares.values():
                    holders[MARKET] += holders.pop(actor, 0)
            case "acquired":
                del shares[company]
            case "wound_up":
                del shares[actor]

    def _cash(self, state):
        players = {player.name: player.cash for player in state.players}
        return Counter(players | {name: company.cash for name, company in state.companies.items()})

    def _shares(self, state):
        """A company that has been bought stays in the state until its buyer has seen to the loans."""
        return {
            name: Counter({MARKET: company.market, **dict(zip(self.names, company.held, strict=True))})
            for name, company in state.companies.items()
            if not (state.sale.buyer and name == state.acting)
        }

    def _privates(self, state):
        holders = (*state.players, *state.companies.values())
        return {*state.privates.unsold, *(private for holder in holders for private in holder.privates)}
