"""What each company ran for and paid out, round by round (DE-57)."""

from ufr_desktop.de18.components import CHARTERS
from ufr_desktop.de18.events import DividendDeclared
from ufr_desktop.ui.de18.finances.drawing import LEFT, RIGHT
from ufr_desktop.ui.de18.finances.ledger import Cell, Column, Ledger, SheetRow
from ufr_desktop.ui.de18.turn import Turn
from ufr_desktop.ui.de18.words import by_player
from ufr_desktop.ui.widgets.theme import GREEN, INK, MUTED, OXBLOOD

_INKS = {"payout": GREEN, "half": INK, "withhold": OXBLOOD}
_PAID = "What the players got, in dollars. A half dividend is marked ½"


class EarningsSheet(Ledger):
    """Two lines for each operating round, the latest first."""

    empty = "No company has operated."

    def __init__(self, turn: Turn) -> None:
        self._rounds: dict[str, dict[str, DividendDeclared]] = {}
        super().__init__(turn, "Earnings")
        self.refresh()

    def refresh(self) -> None:
        self._rounds = {}
        for event in self.turn.events():
            if isinstance(event, DividendDeclared):
                self._rounds.setdefault(str(event.round), {})[event.actor] = event
        super().refresh()

    def facts(self) -> object:
        return self._rounds, self._companies()

    def count(self) -> int:
        return 2 * len(self._rounds)

    def columns(self) -> list[Column]:
        heads = (Cell(name, CHARTERS[name], bold=True) for name in self._companies())
        return [
            Column(Cell("Round", ink=MUTED), LEFT),
            Column(Cell()),
            *(Column(head, RIGHT) for head in heads),
        ]

    def rows(self) -> list[SheetRow]:
        rows, companies = [], self._companies()
        for name, declared in reversed(self._rounds.items()):
            dividends = [declared.get(company) for company in companies]
            ran = [Cell(str(paid.revenue), paid.text, bold=True) if paid else Cell() for paid in dividends]
            shared = [self._shared(paid) if paid else Cell() for paid in dividends]
            rows += [
                SheetRow([Cell(name, bold=True), Cell("ran", "Its revenue, in dollars", ink=MUTED), *ran]),
                SheetRow([Cell(), Cell("paid", _PAID, ink=MUTED), *shared]),
            ]
        return rows

    def _companies(self) -> list[str]:
        """Those that have left play come last."""
        ran = (name for name in CHARTERS if any(name in declared for declared in self._rounds.values()))
        return sorted(ran, key=lambda name: name not in self.state.companies)

    def _shared(self, paid: DividendDeclared) -> Cell:
        about = f"To the players: {by_player(self.state, paid.to_players) or 'nothing'}"
        about += f"\nTo {paid.actor}: ${paid.to_company}"
        mark = "½ " if paid.kind == "half" else ""
        return Cell(f"{mark}{sum(paid.to_players)}", about, ink=_INKS[paid.kind])
