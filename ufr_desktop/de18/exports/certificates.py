"""Where each share certificate lies. The site numbers them, and only that tells treasury from market."""

from collections import defaultdict
from collections.abc import Iterable

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.events import Event
from ufr_desktop.de18.actions import Source
from ufr_desktop.de18.events import (
    CompanyFounded,
    Converted,
    Merged,
    PresidentChanged,
    SizeChosen,
    WentBankrupt,
)

Holder = int | Source  # a seat, the treasury or the market
PRESIDENTS = 0  # the number of the president's certificate


class Certificates:
    def __init__(self, players: tuple[str, ...]) -> None:
        self._players = players
        self._piles: dict[str, dict[Holder, list[int]]] = {}  # by company, each in order of arrival
        self._doubtful: dict[str, set[int]] = {}  # by company: those whose order of arrival is not known
        self._half_seller: Holder | None = None  # has just sold half of a president's certificate

    def holder(self, company: str, number: int) -> Holder:
        return next(holder for holder, pile in self._piles[company].items() if number in pile)

    def singles(self, company: str, holder: Holder) -> list[int]:
        """The holder's certificates but the president's, those held longest first."""
        return [number for number in self._piles[company][holder] if number != PRESIDENTS]

    def move(self, company: str, numbers: list[int], source: Holder, target: Holder) -> None:
        """Raises `BadInput` unless the source has them all."""
        for number in numbers:
            self._resolve_doubt(company, number, source)
            if (holder := self.holder(company, number)) != source:
                raise BadInput(
                    f"certificate {company}_{number} is {self._where(holder)}, not {self._where(source)}"
                )
            self._shift(company, [number], source, target)

    def sell(self, company: str, numbers: list[int], seat: int, keeps_half: bool) -> None:
        self.move(company, numbers, seat, "market")
        self._half_seller = seat if keeps_half else None

    def follow(self, events: Iterable[Event]) -> None:
        """Keep up with the certificates that the log does not name."""
        for event in events:
            actor = event.actor
            match event:
                case CompanyFounded():
                    seat = self._players.index(actor)
                    self._piles[event.company] = defaultdict(list, {seat: [PRESIDENTS]})
                    self._doubtful[event.company] = set()
                case SizeChosen() | Converted():
                    self._issue(actor, event.size)
                case Merged(size=5):
                    self._issue(actor, 5)
                    if event.payment:  # DE-66: two presidents
                        self._shift(actor, [1], "treasury", self.holder(event.partner, PRESIDENTS))
                case Merged():
                    self._exchange(actor, event.partner)
                case PresidentChanged():
                    self._hand_over(event.company, self._players.index(actor))
                case WentBankrupt():
                    for piles in self._piles.values():
                        piles["market"].extend(piles.pop(self._players.index(actor), []))

    def _issue(self, company: str, size: int) -> None:
        piles = self._piles[company]
        piles["treasury"].extend(range(sum(map(len, piles.values())), size - 1))

    def _exchange(self, survivor: str, partner: str) -> None:
        """DE-66, 5 + 5: the partner's 0 becomes 4 and 5, and its 1 to 3 become 6 to 8."""
        for holder, pile in self._piles[partner].items():
            numbers = [new for old in sorted(pile) for new in ([4, 5] if old == PRESIDENTS else [old + 5])]
            self._piles[survivor][holder].extend(numbers)
            if isinstance(holder, int) and pile != sorted(pile):
                self._doubtful[survivor].update(numbers)

    def _resolve_doubt(self, company: str, number: int, holder: Holder) -> None:
        """A new president may have given up other doubtful certificates than we thought. The log decides."""
        doubtful, thought = self._doubtful[company], self.holder(company, number)
        others = [other for other in self._piles[company][holder] if other in doubtful]
        if number in doubtful and thought != holder and others:
            theirs, ours = self._piles[company][thought], self._piles[company][holder]
            theirs[theirs.index(number)], ours[ours.index(others[0])] = others[0], number
        doubtful.discard(number)

    def _shift(self, company: str, numbers: list[int], source: Holder, target: Holder) -> None:
        for number in numbers:
            self._piles[company][source].remove(number)
            self._piles[company][target].append(number)

    def _hand_over(self, company: str, new: int) -> None:
        """DE-19: the new president gives up the two single certificates held longest."""
        piles, old = self._piles[company], self.holder(company, PRESIDENTS)
        self._shift(company, piles[new][:2], new, old)
        self._shift(company, [PRESIDENTS], old, new)
        if old == "market" and self._half_seller is not None:
            self._shift(company, piles["market"][:1], "market", self._half_seller)

    def _where(self, holder: Holder) -> str:
        return f"with {self._players[holder]}" if isinstance(holder, int) else f"in the {holder}"
