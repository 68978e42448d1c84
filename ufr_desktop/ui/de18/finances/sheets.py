"""The company sheet, with everyone's holdings, and the players' sheet."""

from ufr_desktop.core.text import counted
from ufr_desktop.de18 import score
from ufr_desktop.de18.components import CHARTERS, money
from ufr_desktop.de18.events import CompanyFounded, DividendDeclared
from ufr_desktop.de18.market import loans, shares
from ufr_desktop.de18.state import De18Company, De18State
from ufr_desktop.de18.steps.crisis import liquidity
from ufr_desktop.de18.steps.operating.interest import interest_due
from ufr_desktop.de18.steps.stock.stock_turn import steps_at_round_end
from ufr_desktop.ui.de18.finances.drawing import LEFT, RIGHT
from ufr_desktop.ui.de18.finances.ledger import Cell, Column, Ledger, SheetRow
from ufr_desktop.ui.de18.turn import Turn
from ufr_desktop.ui.de18.words import about_company, about_privates, price_text, trains_text
from ufr_desktop.ui.widgets.theme import GREEN, INK, MUTED, OXBLOOD


def _head(text: str, about: str = "") -> Cell:
    return Cell(text, about, ink=MUTED)


def last_dividends(turn: Turn) -> dict[str, tuple[int, str]]:
    """Each company's latest revenue and what it did with it."""
    found: dict[str, tuple[int, str]] = {}
    for event in turn.events():
        if isinstance(event, DividendDeclared):
            found[event.actor] = event.revenue, event.text
        elif isinstance(event, CompanyFounded):
            found.pop(event.company, None)
    return found


class CompanySheet(Ledger):
    empty = "No company has been started."

    def __init__(self, turn: Turn) -> None:
        super().__init__(turn, "Companies")

    def count(self) -> int:
        return len(self.state.companies)

    def columns(self) -> list[Column]:
        players = zip(self.state.players, self.turn.controller.colours, strict=True)
        narrow = self.width() < (27 + 3.3 * len(self.state.players)) * self.em
        names = short_names([player.name for player in self.state.players], narrow)
        return [
            Column(_head(""), LEFT, least=0),
            Column(_head("Price"), RIGHT),
            *(
                Column(
                    Cell(
                        name, f"Shares held by {player.name}; the president's are marked", True, tint=colour
                    ),
                    least=1.3,
                )
                for name, (player, colour) in zip(names, players, strict=True)
            ),
            Column(_head("Tre", "Shares in the treasury")),
            Column(_head("Mkt", "Shares in the market")),
            Column(_head("Cash"), RIGHT),
            Column(_head("Loans", "Loans, and the loan limit, which is also the number of shares")),
            Column(_head("Trains", "An obsolete train is in brackets")),
            Column(_head("Stn", "Stations on the map, and in all")),
            Column(_head("Run", "The latest revenue"), RIGHT),
            Column(_head("Privates"), LEFT, least=0),
        ]

    def rows(self) -> list[SheetRow]:
        state, runs = self.state, last_dividends(self.turn)
        return [
            SheetRow(self._cells(company, runs.get(company.id)), company.id == state.acting)
            for company in state.in_price_order()
        ]

    def _cells(self, company: De18Company, run: tuple[int, str] | None) -> list[Cell]:
        state, placed = self.state, len(company.stations)
        owed = f"Interest at this round's rate: ${interest_due(state, company)}"
        return [
            Cell(CHARTERS[company.id], about_company(state, company), token=company.id),
            _price(state, company),
            *(self._holding(company, seat) for seat in range(len(state.players))),
            Cell(str(company.treasury or "")),
            Cell(str(company.market or ""), ink=OXBLOOD, bold=True),
            Cell(
                money(company.cash),
                f"With every loan that it can take: ${loans.buying_power(state, company)}",
            ),
            Cell(f"{company.loans}/{company.size}", owed, ink=INK if company.loans else MUTED),
            Cell(trains_text(state, company.trains), bold=True, ink=INK if company.trains else OXBLOOD),
            Cell(f"{placed}/{placed + company.spare}", counted(company.spare, "spare station")),
            Cell(money(run[0]), run[1]) if run else Cell(),
            Cell(" ".join(company.privates), about_privates(state, company.privates), ink=MUTED),
        ]

    def _holding(self, company: De18Company, seat: int) -> Cell:
        count = company.held[seat]
        if count and seat == company.president:
            about = f"{self.state.name(seat)} is president"
            return Cell(str(count), about, bold=True, tint=self.turn.controller.colours[seat])
        return Cell(str(count or ""))


def _price(state: De18State, company: De18Company) -> Cell:
    """In a stock round it also shows the move that is coming (DE-33)."""
    text = price_text(company.cell)
    if state.round.kind == "SR" and (steps := steps_at_round_end(company)):
        about = f"{'Up' if steps > 0 else 'Down'} {counted(abs(steps), 'step')} if the round ends like this"
        return Cell(f"{'↑' if steps > 0 else '↓'}{text}", about, True, GREEN if steps > 0 else OXBLOOD)
    return Cell(text, bold=True, ink=INK if company.sound else OXBLOOD)


def short_names(names: list[str], narrow: bool) -> list[str]:
    """For narrow columns: `Player 2` as `P2`, and `Annabel` as `Ann`."""
    if not narrow:
        return names
    words = [name.split() for name in names]
    return ["".join(word[0] for word in parts[:3]) if parts[1:] else "".join(parts)[:3] for parts in words]


class PlayerSheet(Ledger):
    def __init__(self, turn: Turn) -> None:
        super().__init__(turn, "Players")

    def count(self) -> int:
        return len(self.state.players)

    def columns(self) -> list[Column]:
        return [
            Column(_head("Player"), LEFT, least=4),
            Column(_head("")),
            Column(_head("Cash"), RIGHT),
            Column(_head("Worth", "Cash, shares, and privates at face value"), RIGHT),
            Column(_head("Liquid", "Cash after every sale that a stock turn allows"), RIGHT),
            Column(_head("Certs", "Certificates, and the limit")),
            Column(_head("Privates"), LEFT, least=3),
        ]

    def rows(self) -> list[SheetRow]:
        state, limit, worths = self.state, shares.certificate_limit(self.state), score.worths(self.state)
        leaders = [standing.seat for standing in score.standings(state) if standing.place == 1]
        rows = []
        for seat, player in enumerate(state.players):
            held = shares.certificates(state, seat)
            status = "bankrupt" if player.bankrupt else "priority" if seat == state.priority else ""
            in_crisis = f"In a cash crisis, where no president may change: {money(liquidity(state, seat))}"
            cells = [
                Cell(player.name, player.name, True, swatch=self.turn.controller.colours[seat]),
                Cell(status, ink=OXBLOOD if player.bankrupt else MUTED),
                Cell(money(player.cash), ink=OXBLOOD if player.cash < 0 else INK),
                Cell(money(worths[seat]), bold=seat in leaders),
                Cell(money(shares.cash_after_selling(state, seat)), in_crisis),
                Cell(f"{held}/{limit}", ink=OXBLOOD if shares.at_limit(state, seat) else INK),
                Cell(" ".join(player.privates), about_privates(state, player.privates), ink=MUTED),
            ]
            rows.append(SheetRow(cells, state.question is not None and state.question.player == seat))
        return rows
