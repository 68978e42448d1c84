"""Being stranded, in words: the caution before it, and the ways out afterwards (UFR-46)."""

from ufr_desktop.core.chance import Streams
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import listed
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import money, referee
from ufr_desktop.crayon.cards.pieces import SHIPS
from ufr_desktop.crayon.crossover import harbour
from ufr_desktop.crayon.secret import Secret
from ufr_desktop.crayon.state import SPENDING
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.stuck import kept_track
from ufr_desktop.crayon.stuck.stranding import Cause, Plight, Way, plight
from ufr_desktop.crayon.track import foremen
from ufr_desktop.crayon.view import View

# These bring money or new cards, leave the game, or steer a ship that is already paid for.
_NEVER_STRAND = (do.Deliver, do.Restart, do.Resign, do.EndGame, do.Sail, do.DeclarePort, do.DeclareCorner)

_WAYS = {
    Way.EXCHANGE: "exchange your ECU for GP",
    Way.BUILD: "build a line to the train",
    Way.BORROW: "borrow",
    Way.DISCARD: "discard hands until a card asks for your load here",
    Way.MEET_SHIP: "meet your ship",
    Way.SEND_MONEY: "ship money from your other railway",
    Way.CROSS_OVER: "cross over with what is left",
    Way.RESTART: "restart",
}


def cause_words(found: Plight, realm: Realm, cash: int) -> str:
    why = {
        Cause.BRIBE: f"cannot pay the bribe of {realm.money(money.BRIBE)} to move underground",
        Cause.FEE: f"cannot pay the fee of {realm.money(money.TRACK_FEE)} to leave on a rival's track",
        Cause.NO_TRACK: "has no track to leave by",
        Cause.LINE_OWED: "must wait for a line to its ferry that you cannot pay for",
        Cause.NO_TRADE: "can reach no delivery, whatever cards you draw",
    }
    return f"With {realm.money(cash)}, your train {why[found.cause]}."


def way_words(way: Way) -> str:
    return _WAYS[way]


def ways_words(found: Plight) -> str:
    if not found.ways:
        return "Only money from a rival, such as a track fee, could free it."
    return f"To get out, {listed((_WAYS[way] for way in found.ways), 'or')}."


def caution(view: View, action: do.Action) -> str:
    """For a legal action that strands the company, or leaves a stranded one worse off. Otherwise ""."""
    if view.table.round == 0 or isinstance(action, _NEVER_STRAND):
        return ""
    if view.opening and isinstance(action, do.DiscardHand):
        return ""
    company, realm = view.me, view.realm
    after = _foresee(view, action)
    found = plight(after, company, realm)
    if found is None:
        return ""
    if isinstance(action, do.KeepTrack):  # the track is going anyway, so compare with keeping all it may
        view = _foresee(view, kept_track.keeping(kept_track.lifelines(view)))
    if not _worse(found, plight(view, company, realm)):
        return ""
    cash = after.table.companies[company].purses[SPENDING[realm]]
    return f"This strands you. {cause_words(found, realm, cash)} {ways_words(found)}"


def _worse(after: Plight, before: Plight | None) -> bool:
    if before is None or (after.immobile and not before.immobile):
        return True
    return bool(set(before.ways) - {Way.RESTART}) and not set(after.ways) - {Way.RESTART}


def _foresee(view: View, action: do.Action) -> View:
    """The position after the action. Any card stands in for a ship or a foreman that it draws."""
    piles = Secret(Streams(0), foremen=tuple(foremen.for_hire(view)), ships=tuple(SHIPS))
    builder = StateBuilder(view.boards, view.table, piles)
    referee.apply(builder, action)
    builder.set_table(agenda=view.table.agenda)
    if isinstance(action, do.KeepTrack):
        kept_track.take_up(builder)
    elif isinstance(action, do.EndPlay | do.DiscardHand | do.Backtrack):
        if not builder.play.lost:
            harbour.meet_if_there(builder)
        harbour.close_play(builder)  # UFR-35: the waiting charge
        builder.set_table(play=None)
    return builder
