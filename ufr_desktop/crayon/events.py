"""What happens in a crayon game. `ship_events` has what happens to ships."""

from ufr_desktop.core.events import Event
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.state import Purse

Sections = tuple[tuple[int, int], ...]  # each by its two mileposts


# Set-up, turns and the end


class CardCut(Event, frozen=True, tag="cut"):
    card: int
    payoff: int


class FirstSeatTaken(Event, frozen=True, tag="first_seat"):
    """The company cut the highest payoff."""


class TurnBegan(Event, frozen=True, tag="turn"):
    """A company's turn, in all its realms."""


class BuiltNothing(Event, frozen=True, tag="passed"):
    """In an opening round."""


class TurnLost(Event, frozen=True, tag="turn_lost"):
    """The company will sit out a turn."""


class TurnSkipped(Event, frozen=True, tag="turn_skipped"):
    """The company sits out its turn in one realm."""


class Qualified(Event, frozen=True, tag="qualified"):
    """The company has reached the goal."""


class Tied(Event, frozen=True, tag="tied"):
    """Play goes on, to a higher target."""


class GameWon(Event, frozen=True, tag="won"):
    """The actor is the winner."""


class StandstillReached(Event, frozen=True, tag="standstill"):
    """Nobody can play on."""


# Money


class PurseChanged(Event, frozen=True, tag="money"):
    purse: Purse
    amount: int
    reason: str
    city: str | None = None


class Borrowed(Event, frozen=True, tag="borrowed"):
    amount: int


class Repaid(Event, frozen=True, tag="repaid"):
    amount: int


class Taxed(Event, frozen=True, tag="taxed"):
    amount: int


class Exchanged(Event, frozen=True, tag="exchanged"):
    ecu: int


class FeePaid(Event, frozen=True, tag="fee_paid"):
    to: str


class BribePaid(Event, frozen=True, tag="bribe_paid"):
    """For the underground."""


# Cards


class HandDealt(Event, frozen=True, tag="dealt"):
    cards: tuple[int, ...]


class CardDrawn(Event, frozen=True, tag="card_drawn"):
    card: int


class CardDiscarded(Event, frozen=True, tag="card_discarded"):
    card: int


class HandDiscarded(Event, frozen=True, tag="hand_discarded"):
    """In place of a turn."""


class Reshuffled(Event, frozen=True, tag="reshuffled"):
    """The discards are the new deck."""


class EventCardDrawn(Event, frozen=True, tag="event"):
    card: int
    title: str


class EventCardEnded(Event, frozen=True, tag="event_over"):
    card: int


# Track


class TrackBuilt(Event, frozen=True, tag="built"):
    sections: Sections
    cost: int


class TrackLost(Event, frozen=True, tag="track_lost"):
    sections: Sections


class TrackKept(Event, frozen=True, tag="track_kept"):
    sections: Sections
    ferries: tuple[str, ...]


class FerryHeld(Event, frozen=True, tag="ferry_held"):
    ferry: str


class ForemanDrawn(Event, frozen=True, tag="foreman_drawn"):
    foreman: str


class ForemanHired(Event, frozen=True, tag="foreman_hired"):
    foreman: str


class ForemanDeclined(Event, frozen=True, tag="foreman_declined"):
    """The company takes no new foreman."""


# Trains and loads


class TrainPlaced(Event, frozen=True, tag="placed"):
    city: str
    post: int


class TrainMoved(Event, frozen=True, tag="moved"):
    path: tuple[int, ...]


class TrainSentBack(Event, frozen=True, tag="sent_back"):
    city: str


class TrainUpgraded(Event, frozen=True, tag="upgraded"):
    kind: str


class LoadPickedUp(Event, frozen=True, tag="picked_up"):
    load: str
    city: str


class LoadDropped(Event, frozen=True, tag="dropped"):
    load: str
    city: str


class LoadDelivered(Event, frozen=True, tag="delivered"):
    load: str
    home: Realm
    city: str
    listed: int
    paid: int
    card: int


class LoadLost(Event, frozen=True, tag="load_lost"):
    load: str
    home: Realm
    ship: bool


class SpellsBought(Event, frozen=True, tag="spells_bought"):
    count: int


class SpellLost(Event, frozen=True, tag="spell_lost"):
    """A cross-over spell."""


# Ways out for a company that is stuck


class Backtracked(Event, frozen=True, tag="backtracked"):
    """The train spent a turn turning round."""


class Restarted(Event, frozen=True, tag="restarted"):
    erased: int


class Resigned(Event, frozen=True, tag="resigned"):
    """The company has left the game."""
