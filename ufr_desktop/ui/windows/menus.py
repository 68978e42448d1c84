"""The menus' actions, shared by both windows."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from ufr_desktop.ui.art import icons
from ufr_desktop.ui.message import Message
from ufr_desktop.ui.preferences import PACES
from ufr_desktop.ui.widgets.basic import literal, tip
from ufr_desktop.ui.widgets.theme import CREAM

if TYPE_CHECKING:
    from ufr_desktop.ui.windows.open_game import OpenGame
    from ufr_desktop.ui.windows.window import Window
    from ufr_desktop.ui.windows.window_manager import WindowManager

Entry = QAction | QMenu | None  # None is a separator

SCALES = (100, 125, 150, 175, 200)
_UNDO = "Undo, as far as a card, a roll or another turn. Edit > Rewind goes further"
_OPTIONS = {
    "animation": ("&Animation", "Trains and ships glide, and dice roll"),
    "follow_realm": ("&Follow the Realm in Play", "Bring forward the board whose play it is"),
    "hints": ("&Hints", "Short hints for a first game"),
    "advisor": ("A&dvisor", "Let people ask the computer for their best trips"),
    "clock": ("Turn &Clock", "Count the time that each person uses"),
}


class Commands(QObject):
    def __init__(self, manager: WindowManager) -> None:
        super().__init__(manager)
        self._manager = manager
        self._need_game: list[QAction] = []
        add, game, files, monitors = self._action, self._game_action, manager.files, manager.monitors
        self.new = add("&New Game…", partial(manager.new_game, "crayon"), "Ctrl+N")
        self.new_18de = add("New Game of 18&DE…", partial(manager.new_game, "18de"), "Ctrl+Shift+N")
        self.open = add("&Open…", files.ask_open, "Ctrl+O", "A saved game, or an export from 18xx.games")
        self.save_as = game("Save &As…", lambda _: files.ask_save_as(), "Ctrl+Shift+S", "Go on in a new file")
        self.save = game("&Save", lambda _: files.reassure(), "Ctrl+S", "Every move is saved as it is made")
        self.backups = game("&Backups…", lambda _: files.browse_backups(), "", "Open an earlier copy")
        self.ledger = game("Export &Ledger…", lambda _: files.ask_ledger(), "", "Every event, as CSV")
        self.close = game("&Close Game", lambda _: manager.close_game(), "Ctrl+W")
        self.quit = add("&Quit", manager.quit, "Ctrl+Q")
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)
        self.undo = game("&Undo", lambda it: it.controller.undo(), "Ctrl+Z", _UNDO, "undo")
        self.redo = game("&Redo", lambda it: it.controller.redo(), "Ctrl+Shift+Z; Ctrl+Y", "Redo", "redo")
        self.undo_turn = game(
            "Back to the Start of the &Turn", lambda it: it.controller.undo(whole_turn=True), "Ctrl+U"
        )
        self.rewind = game("Re&wind…", lambda it: it.replay.ask_rewind(), "", "Go back further than undo can")
        self.lines = game("Abandoned &Lines…", lambda it: it.open_dialog("lines"))
        self.pause = game(
            "&Pause", _pause, "Ctrl+P", "Hold the computers, standing orders and clock", "pause"
        )
        self.replay = game("&Replay", _replay, "Ctrl+R", "Replay the game so far", "rewind")
        self.seats = game("&Seats…", lambda it: it.open_dialog("seats"), "", "Hand a seat to someone else")
        self.open_cash = game(
            "&Open Cash…", lambda it: it.ask_open_cash(), "", "Show every company's cash, if the table agrees"
        )
        self.log = game("Whole &Log…", lambda it: it.open_dialog("log"), "Ctrl+L")
        self.results = game("Standings and &Graphs…", lambda it: it.show_results(), "Ctrl+G")
        self.two = game("&Two Monitors", self._split_or_merge, "Ctrl+M", "A window for each side")
        self.swap = add("S&wap Sides", monitors.swap, "Ctrl+Shift+M")
        self.keys = add("Pass the &Keyboard", manager.keyboard.pass_on, "Ctrl+K", "Left, right, or neither")
        self.full = add("&Full Screen", lambda: monitors.set_full_screen(not monitors.full_screen), "F11")
        self.manual = add("&Manual", manager.help, "F1", "The players' guide and the rules", "help")
        self.about = add("&About", manager.about)
        self.about.setMenuRole(QAction.MenuRole.AboutRole)
        self.options = {
            name: add(text, partial(self._toggle, name), "", about)
            for name, (text, about) in _OPTIONS.items()
        }
        for action in (self.pause, self.open_cash, self.replay, self.two, self.full, *self.options.values()):
            action.setCheckable(True)
        self._choices: dict[tuple[str, object], QAction] = {}
        self.speeds = self._choice("Computers' Sp&eed", "speed", {name: name for name in PACES})
        self.speeds.setIcon(icons.icon("fast", CREAM))
        self.speeds.menuAction().setIconVisibleInMenu(False)
        self._scales = self._choice(
            "Interface Si&ze", "scale", {"Automatic": 0} | {f"{it}%": it for it in SCALES}
        )
        manager.preferences.changed.connect(self._option_changed)

    def fill(self, window: Window) -> None:
        open_game = self._manager.open_game
        own = dict(open_game.menus) if open_game else {}
        pictures = [
            self._action(
                f"Export Picture of {literal(side.title)}…",
                partial(self._manager.files.ask_picture, side.key),
            )
            for side in (open_game.game_screen.boards if open_game else ())
        ]
        files = [
            self.new,
            self.new_18de,
            self.open,
            None,
            self.save,
            self.save_as,
            self.backups,
            None,
            *pictures,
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
            "&Options": [*self.options.values(), None, self.open_cash],
            "&Help": [self.manual, self.about],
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
                if entry in pictures:
                    entry.setParent(menu)
                if entry is None:
                    menu.addSeparator()
                else:
                    menu.addAction(entry.menuAction() if isinstance(entry, QMenu) else entry)

    def refresh(self) -> None:
        manager, controller, preferences = self._manager, self._manager.controller, self._manager.preferences
        enabled = dict.fromkeys(self._need_game, controller is not None)
        if controller is not None:
            enabled |= dict.fromkeys((self.undo, self.undo_turn), controller.can_undo)
            enabled |= {
                self.redo: controller.can_redo,
                self.rewind: controller.status.last_step > 0,
                self.open_cash: controller.status.has_secrets,
            }
        enabled |= {
            self.two: manager.monitors.can_split,
            self.swap: manager.monitors.two,
            self.keys: manager.monitors.two,
        }
        for action, able in enabled.items():
            action.setEnabled(able)
        self.pause.setChecked(controller is not None and controller.status.paused)
        self.open_cash.setChecked(controller is not None and controller.status.open_cash)
        self.replay.setChecked(controller is not None and controller.replaying)
        self.two.setChecked(manager.monitors.two)
        self.full.setChecked(manager.monitors.full_screen)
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
        action = self._action(
            text, lambda: self._manager.open_game and run(self._manager.open_game), keys, about, icon
        )
        self._need_game.append(action)
        return action

    def _choice(self, title: str, option: str, values: Mapping[str, object]) -> QMenu:
        menu, group = QMenu(title), QActionGroup(self)
        for text, value in values.items():
            action = self._action(text, partial(setattr, self._manager.preferences, option, value))
            action.setCheckable(True)
            menu.addAction(group.addAction(action))
            self._choices[option, value] = action
        return menu

    def _toggle(self, name: str) -> None:
        setattr(self._manager.preferences, name, not getattr(self._manager.preferences, name))

    def _split_or_merge(self, open_game: OpenGame) -> None:
        monitors = self._manager.monitors
        if monitors.two:
            monitors.merge()
        else:
            monitors.split()

    def _option_changed(self, name: str) -> None:
        self.refresh()
        if name == "scale":
            self._manager.post(Message("The new size applies from the next time that you start the program."))


def _pause(open_game: OpenGame) -> None:
    open_game.controller.pause(not open_game.controller.status.paused)


def _replay(open_game: OpenGame) -> None:
    if open_game.controller.replaying:
        open_game.replay.leave()
    else:
        open_game.replay.enter()
