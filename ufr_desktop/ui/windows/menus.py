"""The menus' actions, shared by both windows."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from ufr_desktop.ui.art import icons
from ufr_desktop.ui.message import Message
from ufr_desktop.ui.preferences import PACES, Preferences
from ufr_desktop.ui.widgets.basic import literal, tip
from ufr_desktop.ui.widgets.theme import CREAM
from ufr_desktop.ui.windows.files import Files
from ufr_desktop.ui.windows.keyboard import Keyboard
from ufr_desktop.ui.windows.monitors import Monitors
from ufr_desktop.ui.windows.table_menu import TableMenu
from ufr_desktop.ui.windows.window import Window
from ufr_desktop.ui.windows.window_set import WindowSet

if TYPE_CHECKING:
    from ufr_desktop.ui.windows.learning import Learning
    from ufr_desktop.ui.windows.network_play import NetworkPlay
    from ufr_desktop.ui.windows.open_game import OpenGame

Entry = QAction | QMenu | None  # None is a separator

_VOLUMES = {"Off": 0} | {f"{percent}%": percent for percent in (25, 50, 75, 100)}
SCALES = (100, 125, 150, 175, 200)
_UNDO = "Undo, as far as a card, a roll or another turn. Edit > Rewind goes further"
_OPTIONS = {
    "follow_realm": ("&Follow the Realm in Play", "Bring forward the board whose play it is"),
    "hand_over": (
        "Hand O&ver by Name",
        "The next person takes their seat before any key or click plays for them",
    ),
    "hints": ("&Hints", "Short hints for a first game"),
    "advisor": ("&Coach", "Let people ask the computer what it would do, and why"),
    "clock": ("&Turn Clock", "Count the time that each person uses"),
}


class Program(Protocol):
    """What the menus need beyond files, monitors and the keyboard."""

    open_game: OpenGame | None
    learning: Learning
    network: NetworkPlay

    def new_game(self, game: str) -> object: ...

    def close_game(self) -> None: ...

    def quit(self) -> bool: ...


class Commands(QObject):
    def __init__(
        self,
        program: Program,
        window_set: WindowSet,
        preferences: Preferences,
        files: Files,
        monitors: Monitors,
        keyboard: Keyboard,
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self._program = program
        self._window_set = window_set
        self._preferences = preferences
        self._files = files
        self._monitors = monitors
        self._keyboard = keyboard
        self._need_game: list[QAction] = []
        add, in_game = self._action, self._game_action
        self.new = add("&New Game…", partial(program.new_game, "crayon"), "Ctrl+N")
        self.new_18de = add("New Game of 18&DE…", partial(program.new_game, "18de"), "Ctrl+Shift+N")
        self.open = add("&Open…", files.ask_open, "Ctrl+O", "A saved game, or an export from 18xx.games")
        self.editor = add("Board Ed&itor…", files.ask_board, "", "Draw a realm of your own")
        self.save_as = in_game(
            "Save &As…", lambda _: files.ask_save_as(), "Ctrl+Shift+S", "Go on in a new file"
        )
        self.save = in_game(
            "&Save", lambda _: files.reassure(), "Ctrl+S", "Every move is saved as it is made"
        )
        self.backups = in_game("&Backups…", lambda _: files.browse_backups(), "", "Open an earlier copy")
        self.ledger = in_game("Export &Ledger…", lambda _: files.ask_ledger(), "", "Every event, as CSV")
        self.close = in_game("&Close Game", lambda _: program.close_game(), "Ctrl+W")
        self.quit = add("&Quit", program.quit, "Ctrl+Q")
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)
        self.undo = in_game("&Undo", lambda game: game.game_screen.undo(), "Ctrl+Z", _UNDO, "undo")
        self.redo = in_game(
            "&Redo", lambda game: game.game_screen.redo(), "Ctrl+Shift+Z; Ctrl+Y", "Redo", "redo"
        )
        self.undo_turn = in_game(
            "Back to the Start of the &Turn", lambda game: game.game_screen.undo(whole_turn=True), "Ctrl+U"
        )
        self.rewind = in_game(
            "Re&wind…", lambda game: game.replay.ask_rewind(), "", "Go back further than undo can"
        )
        self.lines = in_game("Abandoned &Lines…", lambda game: game.open_dialog("lines"))
        self.pause = in_game(
            "&Pause", _pause, "Ctrl+P", "Hold the computers, standing orders and clock", "pause"
        )
        self.replay = in_game("&Replay", _replay, "Ctrl+R", "Replay the game so far", "rewind")
        self.seats = in_game(
            "&Seats…", lambda game: game.open_dialog("seats"), "", "Hand a seat to someone else"
        )
        self.open_cash = in_game(
            "&Open Cash…", self._ask_open_cash, "", "Show every company's cash, if the table agrees"
        )
        self.log = in_game("Whole &Log…", lambda game: game.open_dialog("log"), "Ctrl+L")
        self.results = in_game("Standings and &Graphs…", lambda game: game.show_results(), "Ctrl+G")
        self.two = in_game("&Two Monitors", self._split_or_merge, "Ctrl+M", "A window for each side")
        self.swap = add("S&wap Sides", monitors.swap, "Ctrl+Shift+M")
        self.keys = add("Pass the &Keyboard", keyboard.pass_on, "Ctrl+K", "Left, right, or neither")
        self.full = add("&Full Screen", lambda: monitors.set_full_screen(not monitors.full_screen), "F11")
        self.manual = add("&Manual", window_set.help, "F1", "The players' guide and the rules")
        self.explain = add(
            "This &Question\t?",
            lambda: program.learning.explain(),
            "",
            "Help on the question in hand (?)",
            "help",
        )
        self.learn = add("&Learn by Playing…", lambda: program.learning.choose())
        self.table = TableMenu(program.network, add)
        self.about = add("&About", window_set.about)
        self.about.setMenuRole(QAction.MenuRole.AboutRole)
        self.options = {
            name: add(text, partial(self._toggle, name), "", about)
            for name, (text, about) in _OPTIONS.items()
        }
        self.reduced_motion = add(
            "Reduced &Motion", partial(self._toggle, "animation"), "", "Nothing glides, turns or tumbles"
        )
        switches = (self.pause, self.open_cash, self.replay, self.two, self.full, self.reduced_motion)
        for action in (*switches, *self.options.values()):
            action.setCheckable(True)
        self._choices: dict[tuple[str, object], QAction] = {}
        self.speeds = self._choice("Computers' Sp&eed", "speed", {name: name for name in PACES})
        self.speeds.setIcon(icons.icon("fast", CREAM))
        self.speeds.menuAction().setIconVisibleInMenu(False)
        self.volumes = self._choice("&Sound", "volume", _VOLUMES)
        self._scales = self._choice(
            "Interface Si&ze", "scale", {"Automatic": 0} | {f"{percent}%": percent for percent in SCALES}
        )
        preferences.changed.connect(self._option_changed)

    def fill(self, window: Window) -> None:
        open_game = self._program.open_game
        own = dict(open_game.menus) if open_game else {}
        exports = self._export_actions(open_game) if open_game else []
        files = [
            self.new,
            self.new_18de,
            self.open,
            self.editor,
            None,
            self.save,
            self.save_as,
            self.backups,
            None,
            *exports,
            self.ledger,
        ]
        game = [self.pause, self.speeds, self.seats, None, self.replay, self.log, self.results, None]
        menus: dict[str, list[Entry]] = {
            "&File": [*files, None, self.close, self.quit],
            "&Edit": [self.undo, self.redo, self.undo_turn, None, self.rewind, self.lines],
            "&View": [
                *own.pop("View", []),
                None,
                self.two,
                self.swap,
                self.keys,
                None,
                self.full,
                self._scales,
            ],
            "&Game": [*game, *own.pop("Game", [])],
            **{title: [*actions] for title, actions in own.items()},
            "&Table": [*self.table.entries],
            "&Options": [self.volumes, self.reduced_motion, *self.options.values(), None, self.open_cash],
            "&Help": [self.explain, self.learn, self.manual, self.about],
        }
        for old in window.menus.findChildren(QMenu):
            if old.property("ours"):
                window.menus.removeAction(old.menuAction())
                old.clear()
                old.deleteLater()
        for title, entries in menus.items():
            menu = window.menus.addMenu(title)
            menu.setProperty("ours", True)
            menu.setToolTipsVisible(True)
            menu.aboutToShow.connect(self.refresh)
            for entry in entries:
                if entry in exports:
                    entry.setParent(menu)
                if entry is None:
                    menu.addSeparator()
                else:
                    menu.addAction(entry.menuAction() if isinstance(entry, QMenu) else entry)

    def refresh(self) -> None:
        open_game, preferences = self._program.open_game, self._preferences
        controller = open_game.controller if open_game else None
        enabled = dict.fromkeys(self._need_game, controller is not None)
        if open_game is not None and controller is not None:
            enabled |= {
                self.undo: open_game.game_screen.can_undo,
                self.redo: open_game.game_screen.can_redo,
                self.undo_turn: open_game.game_screen.can_undo,
                self.rewind: controller.status.last_step > 0,
                self.open_cash: controller.status.has_secrets,
            }
            if controller.is_guest:
                enabled |= dict.fromkeys((self.save_as, self.backups, self.ledger, self.seats), False)
            if controller.only_watches:
                enabled |= dict.fromkeys((self.pause, self.rewind, self.lines, self.open_cash), False)
        enabled |= self.table.enabled() | {
            self.two: self._monitors.can_split,
            self.swap: self._monitors.two,
            self.keys: self._keyboard.can_pass,
        }
        for action, able in enabled.items():
            action.setEnabled(able)
        self.pause.setChecked(controller is not None and controller.status.paused)
        self.open_cash.setChecked(controller is not None and controller.status.open_cash)
        self.replay.setChecked(controller is not None and controller.replaying)
        self.two.setChecked(self._monitors.two)
        self.full.setChecked(self._monitors.full_screen)
        self.reduced_motion.setChecked(not preferences.animation)
        self.speeds.menuAction().setIconText(preferences.speed)
        for name, action in self.options.items():
            action.setChecked(getattr(preferences, name))
        for (name, value), action in self._choices.items():
            action.setChecked(getattr(preferences, name) == value)

    def _action(
        self, text: str, run: Callable[[], object], keys: str = "", about: str = "", icon: str = ""
    ) -> QAction:
        action = QAction(text, self)
        action.setMenuRole(QAction.MenuRole.NoRole)
        action.triggered.connect(lambda: run())
        if keys:
            action.setShortcuts(QKeySequence.listFromString(keys))
        if about:
            shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(tip(f"{about} ({shortcut})" if keys else about))
        if icon:
            action.setIcon(icons.icon(icon, CREAM))
            action.setIconVisibleInMenu(False)
        return action

    def _game_action(
        self, text: str, run: Callable[[OpenGame], object], keys: str = "", about: str = "", icon: str = ""
    ) -> QAction:
        def in_open_game() -> None:
            if self._program.open_game is not None:
                run(self._program.open_game)

        action = self._action(text, in_open_game, keys, about, icon)
        self._need_game.append(action)
        return action

    def _export_actions(self, open_game: OpenGame) -> list[QAction]:
        elsewhere = "" if open_game.controller.is_guest else open_game.game_screen.exports_to
        game = [self._action(f"&Export for {elsewhere}…", self._files.ask_export)] if elsewhere else []
        return game + [
            self._action(
                f"Export Picture of {literal(side.title)}…", partial(self._files.ask_picture, side.key)
            )
            for side in open_game.game_screen.boards
        ]

    def _choice(self, title: str, option: str, values: Mapping[str, object]) -> QMenu:
        menu, group = QMenu(title), QActionGroup(self)
        for text, value in values.items():
            action = self._action(text, partial(setattr, self._preferences, option, value))
            action.setCheckable(True)
            menu.addAction(group.addAction(action))
            self._choices[option, value] = action
        return menu

    def _toggle(self, name: str) -> None:
        setattr(self._preferences, name, not getattr(self._preferences, name))

    def _ask_open_cash(self, open_game: OpenGame) -> None:
        open_game.ask_open_cash()
        self.refresh()  # the tick waits for the table's answer

    def _split_or_merge(self, open_game: OpenGame) -> None:
        if self._monitors.two:
            self._monitors.merge()
        else:
            self._monitors.split()

    def _option_changed(self, name: str) -> None:
        self.refresh()
        if name == "scale":
            self._window_set.post(
                Message("The new size applies from the next time that you start the program.")
            )


def _pause(open_game: OpenGame) -> None:
    open_game.controller.pause(not open_game.controller.status.paused)


def _replay(open_game: OpenGame) -> None:
    if open_game.controller.replaying:
        open_game.replay.leave()
    else:
        open_game.replay.enter()
