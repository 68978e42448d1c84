"""Picking among the legal lays: a hex, then a tile, then a rotation."""

from collections.abc import Iterable

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18 import queries
from ufr_desktop.de18.actions import LayTile
from ufr_desktop.de18.map import lays
from ufr_desktop.de18.state import De18State
from ufr_desktop.de18.steps.step_rules import LegalChoice


def _same_tile(one: LayTile, other: LayTile) -> bool:
    return (one.hex, one.tile, one.mine) == (other.hex, other.tile, other.mine)


class Laying:
    def __init__(self, choices: Iterable[LegalChoice] = ()) -> None:
        self.trial: LayTile | None = None
        self._legal = {choice.action: choice for choice in choices if isinstance(choice.action, LayTile)}

    @property
    def hexes(self) -> list[str]:
        return list(dict.fromkeys(lay.hex for lay in self._legal))

    @property
    def hex(self) -> str:
        return self.trial.hex if self.trial else ""

    @property
    def choice(self) -> LegalChoice | None:
        return self._legal[self.trial] if self.trial else None

    @property
    def rotation(self) -> tuple[int, int]:
        """Which of how many legal rotations is being tried."""
        turns = self._rotations()
        return (turns.index(self.trial) if self.trial else 0), len(turns)

    def tiles(self) -> list[LayTile]:
        """Each legal tile for the hex once: the trial as it lies, and the others in their first rotation."""
        found: dict[tuple[str, str], LayTile] = {}
        for lay in self._legal:
            if lay.hex == self.hex and (lay == self.trial or (lay.tile, lay.mine) not in found):
                found[lay.tile, lay.mine] = lay
        return list(found.values())

    def pick_hex(self, at: str) -> None:
        """The same hex again turns the tile."""
        if at == self.hex:
            self.rotate()
        else:
            self.trial = next((lay for lay in self._legal if lay.hex == at), None)

    def pick_tile(self, lay: LayTile) -> None:
        if lay == self.trial:
            self.rotate()
        elif lay in self._legal:
            self.trial = lay

    def rotate(self, by: int = 1) -> None:
        if self.trial:
            place, count = self.rotation
            self.trial = self._rotations()[(place + by) % count]

    def next_tile(self, by: int = 1) -> None:
        if self.trial:
            tiles = self.tiles()
            self.trial = tiles[(tiles.index(self.trial) + by) % len(tiles)]

    def next_hex(self, by: int = 1) -> None:
        if hexes := self.hexes:
            place = hexes.index(self.hex) + by if self.trial else min(by, 0)
            self.trial = None
            self.pick_hex(hexes[place % len(hexes)])

    def restore(self, trial: LayTile | None) -> None:
        """Go on trying a tile if it is still legal, as it is after a loan."""
        self.trial = trial if trial in self._legal else None

    def _rotations(self) -> list[LayTile]:
        return [lay for lay in self._legal if self.trial and _same_tile(lay, self.trial)]


def why_no_lay(state: De18State, at: str) -> Refusal | None:
    """What the rules say to the likeliest lay on a hex that has no legal one."""
    tries = lays.fitting(at, state.tiles.get(at)) or [(next(iter(lays.next_tiles(state, at)), "9"), 0)]
    answers = [queries.check(state, LayTile(at, tile, rotation)) for tile, rotation in tries]
    refusals = [answer for answer in answers if isinstance(answer, Refusal)]
    # Best of all is a lay that fails only for cash.
    return min(refusals, key=lambda refusal: refusal.rule != "DE-41", default=None)
