"""The crayon game's plays: one for each company in each realm, in each turn."""

from collections.abc import Iterable, Iterator

from ufr_desktop.core.events import Event
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted
from ufr_desktop.crayon import events as land
from ufr_desktop.crayon import ship_events as sea
from ufr_desktop.ui.chronicle.plays import Chronicler, Deed, Landmark, LoggedPlay

_OF_THE_GAME = (land.Qualified, land.Tied, land.GameWon, land.StandstillReached, land.Resigned)
_IN_PLAY = (land.__name__, sea.__name__)
_INITIALS = {Realm.IRON_DRAGON.value: "ID", Realm.EURORAILS.value: "ER"}
_WORDS: dict[type[Event], str] = {
    land.HandDiscarded: "discards its hand",
    land.TurnSkipped: "sits out",
    land.Exchanged: "exchanges",
    land.ForemanHired: "new foreman",
    land.Borrowed: "borrows",
    land.Backtracked: "turns round",
    land.Restarted: "restarts",
    sea.ShipBoarded: "boards a ship",
    sea.WentAshore: "goes ashore",
    sea.ShipHired: "hires a ship",
    sea.ShipCastOff: "ship casts off",
    sea.ShipSailed: "ship sails",
    sea.ShipMet: "meets its ship",
    sea.ShipForfeited: "forfeits its ship",
}


class CrayonChronicler(Chronicler):
    def plays(self, events: Iterable[tuple[int, Event]]) -> Iterator[LoggedPlay]:
        """UFR-51: a company's two plays may interleave. The lane is told with the play before it."""
        turn = ""
        begun: dict[tuple[str, str], LoggedPlay] = {}
        for step, event in events:
            if isinstance(event, land.TurnBegan):
                turn, begun = event.actor, {}
            elif not event.text:
                continue
            elif isinstance(event, _OF_THE_GAME) or type(event).__module__ not in _IN_PLAY or not turn:
                yield LoggedPlay(step, event.actor, "", [event])
            else:
                realm = event.realm if event.realm in _INITIALS else Realm.IRON_DRAGON.value
                if (turn, realm) not in begun:
                    begun[turn, realm] = LoggedPlay(step, turn, realm)
                    yield begun[turn, realm]
                begun[turn, realm].events.append(event)

    def deeds(self, play: LoggedPlay) -> list[Deed]:
        if not play.realm:
            return []
        money = Realm(play.realm).money
        own = [event for event in play.events if event.actor == play.actor]
        steps = sum(len(event.path) - 1 for event in own if isinstance(event, land.TrainMoved))
        spent = sum(event.cost for event in own if isinstance(event, land.TrackBuilt))
        spells = sum(event.count for event in own if isinstance(event, land.SpellsBought))
        deeds: list[Deed] = []
        for event in own:
            match event:
                case land.LoadDelivered():
                    doubled = " doubled" if event.home != event.realm else ""
                    deeds.append((f"{event.load}{doubled} +{money(event.paid)}", "gain"))
                case land.EventCardDrawn():
                    deeds.append((event.title, "news"))
                case sea.ShipLanded():
                    deeds.append((f"lands at {event.port}", "news"))
                case land.TrainMoved() if steps:
                    deeds.append((f"moves {steps}", ""))
                    steps = 0
                case land.TrackBuilt() if spent:
                    deeds.append((f"builds {money(spent)}", ""))
                    spent = 0
                case land.SpellsBought() if spells:
                    deeds.append((f"buys {counted(spells, 'spell')}", ""))
                    spells = 0
                case land.TrainUpgraded():
                    deeds.append((f"buys a {event.kind}", ""))
                case sea.OpenSeaRolled():
                    deeds.append((f"rolls {sum(event.dice)}", ""))
                case _ if type(event) in _WORDS and (_WORDS[type(event)], "") not in deeds:
                    deeds.append((_WORDS[type(event)], ""))
        return deeds

    def where(self, play: LoggedPlay) -> str:
        return _INITIALS.get(play.realm, "")

    def landmark(self, event: Event) -> Landmark | None:
        if isinstance(event, land.LoadDelivered):
            return "tick" if event.home == event.realm else "coin"
        if isinstance(event, sea.ShipLanded):
            return "flag"
        return "warning" if isinstance(event, land.EventCardDrawn) else None
