"""What a company may do beside the step that it is asked: loans, bridges and border tiles."""

from collections.abc import Iterator

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18.actions import Action, PlaceBorderTile, PlaceBridge, TakeLoan
from ufr_desktop.de18.components import BORDER_PRIVATES, LOAN, PRIVATES
from ufr_desktop.de18.events import BorderTileFreed, BorderTilePlaced, BridgeBuilt, PrivateClosed
from ufr_desktop.de18.map.board import BORDER_HEXES, BRIDGE_HEXES, place_name
from ufr_desktop.de18.market import loans
from ufr_desktop.de18.state import De18State, Step
from ufr_desktop.de18.state_builder import De18StateBuilder, without
from ufr_desktop.de18.steps.step_rules import LegalChoice, StepRules, refuse

_PRIVATE_FOR = {tile: private for private, tile in BORDER_PRIVATES.items()}


def close_private(builder: De18StateBuilder, company: str, private: str) -> None:
    builder.change(company, privates=without(builder.state.companies[company].privates, private))
    builder.emit(PrivateClosed(private), "", f"The {PRIVATES[private].name} closes")


def open_border_tiles(builder: De18StateBuilder, company: str) -> None:
    """DE-107: a tile that its owner has not placed is open to all."""
    for private in builder.state.companies[company].privates:
        if tile := BORDER_PRIVATES.get(private):
            close_private(builder, company, private)
            builder.set(open_border_tiles=(*builder.state.open_border_tiles, tile))
            builder.emit(BorderTileFreed(tile), "", f"Any company may now place the {tile} tile")


def own_turn(company: str, acting: str, rule: str) -> None:
    if company != acting:
        raise Refusal(rule, f"It is {acting} that may do this now, not {company}.")


def _why_no_bridge(state: De18State, at: str) -> Refusal | None:
    if "UBC" not in state.company.privates:
        return Refusal("DE-6", f"{state.acting} does not own the Bridge Company.")
    if at not in BRIDGE_HEXES or at in state.bridges:
        return Refusal("DE-6", "There is one bridge for Frankfurt and one for Dresden.")
    return None


def _why_no_border_tile(state: De18State, at: str) -> Refusal | None:
    if at not in BORDER_HEXES:
        return Refusal("DE-104", "W goes on Amsterdam, Brussels or Paris, and E on Warsaw, Prague or Vienna.")
    tile = BORDER_HEXES[at]
    if tile in state.border_tiles:
        return Refusal("DE-106", f"The {tile} tile has been placed, and is never moved.")
    if tile not in state.open_border_tiles and _PRIVATE_FOR[tile] not in state.company.privates:
        return Refusal("DE-107", f"{state.acting} has no right to place the {tile} tile.")
    if state.step not in (Step.TRACK, Step.RESTATION, Step.STATION):
        return Refusal("DE-106", f"The {tile} tile is placed in the track step or the station step.")
    return None


class BeforeInterest(StepRules):
    """Steps 1 to 5 of an operating turn (DE-6, DE-40, DE-106)."""

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        state = builder.state
        match action:
            case TakeLoan(company):
                own_turn(company, state.acting, "DE-40")
                loans.borrow(builder, company)
            case PlaceBridge(at):
                refuse(_why_no_bridge(state, at))
                builder.set(bridges=(*state.bridges, at))
                builder.emit(BridgeBuilt(hex=at), state.acting, f"builds a bridge in {place_name(at)}")
            case PlaceBorderTile(at):
                refuse(_why_no_border_tile(state, at))
                tile = BORDER_HEXES[at]
                still_open = without(state.open_border_tiles, tile)
                builder.set(border_tiles={**state.border_tiles, tile: at}, open_border_tiles=still_open)
                text = f"places the {tile} tile on {place_name(at)}"
                builder.emit(BorderTilePlaced(hex=at, tile=tile), state.acting, text)
                if _PRIVATE_FOR[tile] in state.company.privates:
                    close_private(builder, state.acting, _PRIVATE_FOR[tile])
            case _:
                super().act(builder, action)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        if loans.room(state, state.company):
            yield LegalChoice(TakeLoan(state.acting), "Take a loan", -LOAN)
        for at in BRIDGE_HEXES:
            if not _why_no_bridge(state, at):
                yield LegalChoice(PlaceBridge(at), f"Build a bridge in {place_name(at)}")
        for at, tile in BORDER_HEXES.items():
            if not _why_no_border_tile(state, at):
                yield LegalChoice(PlaceBorderTile(at), f"Place the {tile} tile on {place_name(at)}")
