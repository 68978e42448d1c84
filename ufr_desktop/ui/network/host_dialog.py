"""Host, on the start screen: which game to open to others."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QPushButton, QWidget

from ufr_desktop.core.text import listed
from ufr_desktop.session import library
from ufr_desktop.session.seats import Seat
from ufr_desktop.ui.screens.setup.roster import Roster
from ufr_desktop.ui.screens.title.shelf import progress
from ufr_desktop.ui.widgets.basic import Card, Dialog, ElidedLabel, Label, button, column, row, scrolling

_NEW = {
    "crayon": "New game\nTwo realms, or either",
    "club": "Club night\nUp to six pairs",
    "18de": "18DE\nShares and mergers",
}
_ABOUT = (
    "This computer keeps the game, and the others join it from their own. Nothing listens until you choose. "
    "A game in any other file can be opened, and then hosted from the Table menu."
)


def make_room_for_guests(roster: Roster) -> None:
    """One person against computers would leave nobody a seat."""
    if len({(player, seat.name) for (player, _), seat in roster.seats.items() if not seat.level}) < 2:
        roster.show_entries(
            [replace(entry, seat=Seat("")) if entry.seat.level else entry for entry in roster.entries]
        )


class HostDialog(Dialog):
    def __init__(
        self, host_new: Callable[[str], object], host_saved: Callable[[Path], object], parent: QWidget
    ) -> None:
        super().__init__("Host a game", parent)
        self.new_buttons = {
            game: button(text, partial(self._choose, partial(host_new, game)), "choice")
            for game, text in _NEW.items()
        }
        self.saved_buttons: dict[Path, QPushButton] = {}
        games = [game for game in library.recent_games() if not game.finished and not game.problem]
        cards = [self._card(game, partial(host_saved, game.path)) for game in games]
        saved = scrolling(column(*cards, None))
        self.fill(
            row(*self.new_buttons.values(), spacing=8),
            *([Label("Or go on with", "heading"), saved] if games else []),
            Label(_ABOUT, "muted", wrap=True),
            row(None, button("Cancel", self.close)),
            size=(620, 200 + (40 + 70 * min(len(games), 4) if games else 0)),
            stretch=saved if games else None,
        )

    def _card(self, game: library.SavedGame, host: Callable[[], object]) -> Card:
        go = self.saved_buttons[game.path] = button("Host", partial(self._choose, host))
        go.setAccessibleName(f"Host {game.path.stem}")
        about = ElidedLabel(f"{progress(game)} · {listed(game.players)}", "muted")
        words = column(ElidedLabel(game.path.stem, "heading"), about, spacing=0)
        layout = row(words, go)
        layout.setStretchFactor(words, 1)
        return Card(layout)

    def _choose(self, host: Callable[[], object]) -> None:
        self.close()
        host()
