"""18DE's plays: a company's operating turn or, in other rounds, what one party does in a row."""

from collections.abc import Iterable, Iterator

from ufr_desktop.core.events import Event
from ufr_desktop.core.text import counted
from ufr_desktop.de18 import events as told
from ufr_desktop.de18 import trains
from ufr_desktop.de18.components import money
from ufr_desktop.ui.chronicle.plays import Chronicler, Deed, Landmark, LoggedPlay

_OF_THE_GAME = (told.PhaseBegan, told.LastRoundSet, told.GameEnded, told.WentBankrupt, told.Liquidated)
_ENDING_A_TURN = (told.RoundBegan, told.TrainsExported, told.OperatingTurnBegan)
_OPERATING = "operating"
_PAYOUTS = {"payout": "pays", "half": "half-pays", "withhold": "withholds"}


class De18Chronicler(Chronicler):
    def plays(self, events: Iterable[tuple[int, Event]]) -> Iterator[LoggedPlay]:
        company, play = "", None
        for step, event in events:
            if isinstance(event, _ENDING_A_TURN):
                company, play = event.actor if isinstance(event, told.OperatingTurnBegan) else "", None
            if not event.text:
                continue
            if isinstance(event, _OF_THE_GAME) or type(event).__module__ != told.__name__:
                yield LoggedPlay(step, event.actor, "", [event])
                continue
            if play is None or not (company or (event.actor and event.actor == play.actor)):
                play = LoggedPlay(step, company or event.actor, _OPERATING if company else "")
                yield play
            play.events.append(event)

    def deeds(self, play: LoggedPlay) -> list[Deed]:
        if play.realm != _OPERATING:
            return []
        hexes = [event.hex for event in play.events if isinstance(event, told.TileLaid)]
        deeds: list[Deed] = [(f"lays {' and '.join(hexes)}", "")] if hexes else []
        for event in play.events:
            match event:
                case told.StationPlaced():
                    deeds.append((f"station in {event.stop.hex}", ""))
                case told.DividendDeclared() if event.revenue:
                    deeds.append((f"{_PAYOUTS[event.kind]} {money(event.revenue)}", "gain"))
                case told.TrainBought():
                    deeds.append((f"buys a {trains.type_of(event.train)}-train", "news"))
        for verb, kind in (("takes", told.LoanTaken), ("repays", told.LoanRepaid)):
            if count := sum(isinstance(event, kind) for event in play.events):
                deeds.append((f"{verb} {counted(count, 'loan')}", ""))
        return deeds

    def landmark(self, event: Event) -> Landmark | None:
        """A new phase, and what changes the cast."""
        if isinstance(event, told.PhaseBegan):
            return "flag"
        if isinstance(event, told.CompanyFounded):
            return "tick"
        if isinstance(event, told.Merged | told.Acquired):
            return "coin"
        return "warning" if isinstance(event, told.Liquidated | told.WentBankrupt) else None
