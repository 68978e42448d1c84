"""Hosting and joining. No socket is imported, and nothing listens, until a player asks."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import QObject, QTimer, Signal

from ufr_desktop.core.errors import BadInput
from ufr_desktop.ui.loop import QtLoop
from ufr_desktop.ui.message import Message
from ufr_desktop.ui.network.alerts import Alerts
from ufr_desktop.ui.preferences import Preferences
from ufr_desktop.ui.screens.title.tables import TableShelf
from ufr_desktop.ui.widgets.basic import busy
from ufr_desktop.ui.windows.files import Files
from ufr_desktop.ui.windows.monitors import Monitors
from ufr_desktop.ui.windows.window import Window
from ufr_desktop.ui.windows.window_set import WindowSet

if TYPE_CHECKING:
    from ufr_desktop.games.launch import Launched
    from ufr_desktop.network.hosting.hosted import HostedTable
    from ufr_desktop.network.joining.guest import Guest
    from ufr_desktop.network.joining.known import KnownTable
    from ufr_desktop.ui.network.join_dialog import JoinDialog
    from ufr_desktop.ui.network.shared_game import SharedGame
    from ufr_desktop.ui.screens.setup.dialog import NewGameDialog
    from ufr_desktop.ui.screens.title.table_watch import TableWatch
    from ufr_desktop.ui.windows.open_game import OpenGame
    from ufr_desktop.ui.windows.shared_windows import SharedWindows

_AFTER_START_MS = 50  # the start screen is painted before the list of tables is read


class GameKeeper(Protocol):
    """Has the game that is hosted, and takes the one that is joined."""

    open_game: OpenGame | None
    files: Files
    monitors: Monitors

    def new_game(self, game: str, play: Callable[[Launched], object] | None = None) -> NewGameDialog: ...

    def play(self, launched: Launched, guest: Guest | None = None) -> None: ...

    def close_game(self) -> None: ...

    def leave_game(self) -> None: ...

    def unless_unsaved(self, then: Callable[[], object]) -> bool: ...


class NetworkPlay(QObject):
    changed = Signal()  # what the windows' titles say

    def __init__(
        self, keeper: GameKeeper, window_set: WindowSet, preferences: Preferences, parent: QObject
    ) -> None:
        super().__init__(parent)
        self.alerts = Alerts(lambda: window_set.active, self)
        self.table: SharedWindows | None = None
        self._keeper = keeper
        self._window_set = window_set
        self._preferences = preferences
        self._loop = QtLoop(self)

    # The game on the table

    @property
    def shared(self) -> SharedGame | None:
        return self.table.shared if self.table else None

    @property
    def stranding(self) -> str:
        """Who would be left waiting if this window stopped hosting, or nothing."""
        return self.shared.stranding if self.shared else ""

    def take_up(self, open_game: OpenGame, guest: Guest | None) -> None:
        """Before the game's windows are filled."""
        if guest is not None:
            self._share(open_game, guest=guest)

    def dress(self, window: Window) -> None:
        if self.table is not None:
            self.table.dress(window)

    def greet(self, open_game: OpenGame) -> None:
        """Once the game shows."""
        if self.table is not None:
            self.table.greet()
        else:
            self._offer_to_host_again(open_game)

    def title(self, title: str, side: str) -> str:
        shared = self.shared
        if shared is None:
            return title
        table = [shared.lobby.title.replace("[*]", "[*][*]")] if shared.guest else []
        return " – ".join([*(["Your turn"] if shared.my_turn_in(side) else []), *table, title])

    def unshare(self) -> None:
        """The windows must be filled again."""
        table, self.table = self.table, None
        if table is not None:
            table.close()

    def _share(
        self, open_game: OpenGame, hosted: HostedTable | None = None, guest: Guest | None = None
    ) -> SharedWindows:
        from ufr_desktop.ui.network.shared_game import SharedGame
        from ufr_desktop.ui.windows.shared_windows import SharedWindows

        shared = SharedGame(open_game.game_screen, self.alerts, hosted, guest)
        shared.changed.connect(self.changed)
        self.table = SharedWindows(shared, self._window_set, self._keeper.close_game, self._keeper.files.open)
        return self.table

    # Hosting

    def host(self) -> None:
        """The game on the table, or else one that is yet to be chosen."""
        from ufr_desktop.ui.network.host_dialog import HostDialog

        if self._keeper.open_game is None:
            self._window_set.open_dialog("host", partial(HostDialog, self._host_new, self._host_saved))
        else:
            self._open_table(self._keeper.open_game)

    def stop_hosting(self) -> None:
        def stop() -> None:
            for window in self._window_set.windows:
                window.empty()
            self.unshare()
            self._keeper.monitors.arrange()
            self._window_set.post(Message("Nothing listens now, and every person plays at this screen."))

        self.unless_stranding("Stop hosting", stop)

    def unless_stranding(self, go_on: str, then: Callable[[], object]) -> bool:
        """Do something that ends the hosting, but first ask if guests are at the table."""
        if self.stranding:
            self._window_set.post(Message(self.stranding, buttons={go_on: then, "Cancel": lambda: None}))
            return False
        then()
        return True

    def _offer_to_host_again(self, open_game: OpenGame) -> None:
        from ufr_desktop.network.hosting.keys import was_hosted

        path = open_game.controller.path
        if path is not None and not open_game.controller.status.finished and was_hosted(path):
            text = "This game has been played over the network. Its invitations work again once it is hosted."
            buttons = {"Play at this screen": lambda: None, "Host it again": self.host}
            self._window_set.post(Message(text, buttons=buttons))

    def _host_new(self, game: str) -> None:
        from ufr_desktop.ui.network.host_dialog import make_room_for_guests

        def play(launched: Launched) -> None:
            self._keeper.play(launched)
            self.host()

        dialog = self._keeper.new_game(game, play)
        dialog.start_button.setText("Start and host the game")
        make_room_for_guests(dialog.roster)

    def _host_saved(self, path: Path) -> None:
        before = self._keeper.open_game
        self._keeper.files.open(path)
        if self._keeper.open_game is not before:
            self.host()

    def _open_table(self, open_game: OpenGame) -> None:
        table = self.table
        if table is None:
            try:
                with busy():
                    table = self._share(open_game, self._listen(open_game))
            except BadInput as error:
                self._window_set.post(Message(str(error), buttons={"Close": lambda: None}, grave=True))
                return
            for window in self._window_set.windows:
                window.notice.dismiss()
            self._keeper.monitors.arrange()
        table.show_lobby()

    def _listen(self, open_game: OpenGame) -> HostedTable:
        from ufr_desktop.network.hosting.hosted import HostedTable
        from ufr_desktop.ui.game_controller import GameController
        from ufr_desktop.ui.network.join_dialog import NAME

        assert isinstance(open_game.controller, GameController)
        return HostedTable(open_game.controller.connection, self._loop, self._preferences.get(NAME, ""))

    # Joining

    def join(self) -> JoinDialog:
        dialog = self._join_dialog()
        dialog.look_around()
        return dialog

    def join_with(self, invitation: str) -> JoinDialog:
        dialog = self._join_dialog()
        dialog.join_with(invitation)
        return dialog

    def known_tables(self) -> TableShelf:
        shelf = TableShelf(self._go_to, self._window_set.post)

        def fill() -> None:
            shelf.follow(self.watch)
            self.watch.look()

        QTimer.singleShot(_AFTER_START_MS, shelf, fill)
        return shelf

    @cached_property
    def watch(self) -> TableWatch:
        from ufr_desktop.ui.screens.title.table_watch import TableWatch

        watch = TableWatch(self._loop, self._is_open, self)
        watch.turn_came.connect(self._turn_came)
        return watch

    def _join_dialog(self) -> JoinDialog:
        with busy():
            from ufr_desktop.ui.network.join_dialog import JoinDialog

        return self._window_set.open_dialog(
            "join", partial(JoinDialog, self._loop, self._preferences, self._joined)
        )

    def _go_to(self, table: KnownTable) -> None:
        self.join_with(" ".join(table.links))

    def _joined(self, guest: Guest) -> None:
        """If the game on the table cannot be left unasked, the new seat is taken only after the answer."""
        from ufr_desktop.games.launch import Launched

        open_game = self._keeper.open_game
        hosted = self.shared.hosted if self.shared else None
        if hosted is not None and hosted.address.is_same_table(guest.address):
            guest.close()
            text = "That is the table that you host. Its lobby can hand a seat to this screen."
            self._window_set.post(Message(text))
        elif open_game is not None and (open_game.unsaved or self.stranding):
            links = " ".join(invitation.link for invitation in guest.invitations)
            guest.close()
            self._keeper.unless_unsaved(partial(self._leave_and_join, links))
        else:
            with busy():
                self._keeper.play(Launched(guest), guest)

    def _leave_and_join(self, links: str) -> None:
        self._keeper.leave_game()
        self.join_with(links)

    def _is_open(self, table: KnownTable) -> bool:
        guest = self.shared.guest if self.shared else None
        return guest is not None and table.invitations[0].token in {held.token for held in guest.invitations}

    def _turn_came(self, table: KnownTable) -> None:
        self.alerts.call(f"Your turn: {table.title}", "The table is waiting for you.")
        if self._keeper.open_game is not None and self._window_set.active.notice.message is None:
            self._window_set.post(Message(f"It is your turn at {table.title}, which is on the start screen."))
