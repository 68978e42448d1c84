"""Holding, buying and selling shares (DE-15, DE-19, DE-20, DE-22, DE-23)."""

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.text import counted
from ufr_desktop.de18.actions import Source
from ufr_desktop.de18.components import CERTIFICATE_LIMIT, MOST_SHARES
from ufr_desktop.de18.events import PresidentChanged, ShareBought, SharesSold
from ufr_desktop.de18.state import De18Company, De18State
from ufr_desktop.de18.state_builder import De18StateBuilder


def in_play(state: De18State, company: str) -> De18Company:
    if company not in state.companies:
        raise Refusal("DE-2", f"No company called {company} is in play.")
    return state.companies[company]


def certificates(state: De18State, seat: int) -> int:
    """DE-20: the president's two shares are one certificate."""
    count = 0
    for company in state.companies.values():
        count += company.held[seat]
        if company.held[seat] and company.president == seat:
            count -= 1
    return count


def certificate_limit(state: De18State) -> int:
    """DE-20: by the number of players left."""
    return CERTIFICATE_LIMIT[max(2, sum(not player.bankrupt for player in state.players))]


def at_limit(state: De18State, seat: int) -> bool:
    return certificates(state, seat) >= certificate_limit(state)


def largest_rival(company: De18Company, seat: int) -> int:
    """The most shares that another player holds."""
    return max(count for other, count in enumerate(company.held) if other != seat)


def why_not_buy(state: De18State, seat: int, company: De18Company, source: Source) -> Refusal | None:
    name, cash = state.name(seat), state.players[seat].cash
    if not company.sound:
        return Refusal("DE-23", f"{company.id} is not sound, so its shares cannot be bought.")
    if not (company.market if source == "market" else company.treasury):
        return Refusal("DE-23", f"The {source} holds no share of {company.id}.")
    if cash < company.price:
        return Refusal("DE-23", f"A share of {company.id} costs ${company.price}, and {name} has ${cash}.")
    if company.held[seat] >= MOST_SHARES[company.size]:
        return Refusal("DE-15", f"No player may hold more than {company.held[seat]} shares of {company.id}.")
    if at_limit(state, seat):
        return Refusal("DE-20", f"{name} has reached the limit of {certificate_limit(state)} certificates.")
    return None


def why_not_sell(
    state: De18State, seat: int, company: De18Company, count: int, *, even_if_new: bool = False
) -> Refusal | None:
    held = company.held[seat]
    if count < 1:
        return Refusal("DE-22", "A sale is of one share or more.")
    if count > held:
        holding = f"{state.name(seat)} holds {counted(held, 'share')} of {company.id}"
        return Refusal("DE-95", f"{holding}, and there is no short selling.")
    if not company.sound:
        return Refusal("DE-22", f"{company.id} is not sound, so its shares cannot be sold.")
    if not (company.operated or even_if_new):
        return Refusal("DE-22", f"{company.id} has not operated yet, so its shares cannot be sold.")
    if seat == company.president and held - count < 2 and largest_rival(company, seat) < 2:
        return Refusal("DE-22", f"Nobody else holds two shares of {company.id} to take over as president.")
    return None


def cash_after_selling(state: De18State, seat: int) -> int:
    """DE-22: the player's cash after every sale that a stock turn would allow."""
    return state.players[seat].cash + sum(
        company.price
        for company in state.companies.values()
        for count in range(1, company.held[seat] + 1)
        if not why_not_sell(state, seat, company, count)
    )


def buy(builder: De18StateBuilder, seat: int, company: De18Company, source: Source) -> None:
    """DE-23: the company is paid for a treasury share, and the bank for a market share."""
    builder.pay_player(seat, -company.price)
    held = with_shares(company.held, seat, 1)
    if source == "market":
        builder.change(company.id, held=held, market=company.market - 1)
    else:
        builder.change(company.id, held=held, cash=company.cash + company.price)
    text = f"buys a share of {company.id} from the {source} for ${company.price}"
    builder.emit(ShareBought(company=company.id, source=source, amount=company.price), seat, text)
    update_president(builder, company.id)


def sell(builder: De18StateBuilder, seat: int, company: De18Company, count: int) -> None:
    """DE-22: the price does not move."""
    amount = count * company.price
    builder.pay_player(seat, amount)
    builder.change(company.id, held=with_shares(company.held, seat, -count), market=company.market + count)
    text = f"sells {counted(count, 'share')} of {company.id} for ${amount}"
    builder.emit(SharesSold(company=company.id, count=count, amount=amount), seat, text)
    update_president(builder, company.id)


def with_shares(held: tuple[int, ...], seat: int, more: int) -> tuple[int, ...]:
    return (*held[:seat], held[seat] + more, *held[seat + 1 :])


def president_for(state: De18State, held: tuple[int, ...], old: int) -> int:
    """DE-19: the largest holder; among equals, the first clockwise from the old president inclusive."""
    return max(state.clockwise(old), key=held.__getitem__)


def update_president(builder: De18StateBuilder, company_id: str) -> None:
    company = builder.state.companies[company_id]
    largest = president_for(builder.state, company.held, company.president)
    if largest != company.president:
        builder.change(company_id, president=largest)
        builder.emit(PresidentChanged(company=company_id), largest, f"becomes president of {company_id}")
