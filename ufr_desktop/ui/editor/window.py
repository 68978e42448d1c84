"""The editor's window: tools on the left, the map in the middle, and panels and problems on the right."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QKeySequence
from PySide6.QtWidgets import (
    QFrame,
    QMainWindow,
    QMenuBar,
    QSizePolicy,
    QSplitter,
    QTabWidget,
)

from ufr_desktop.crayon.cards.areas import posts_in
from ufr_desktop.crayon.cards.restrictions import struck_cities
from ufr_desktop.mapmaking.editing import place_edits
from ufr_desktop.mapmaking.editing.review import Finding, Subject
from ufr_desktop.ui.art import icons
from ufr_desktop.ui.board.marks import AreaMark, Flood, Mark
from ufr_desktop.ui.editor import outputs
from ufr_desktop.ui.editor.controls import UndoKeys
from ufr_desktop.ui.editor.map import overlays
from ufr_desktop.ui.editor.map.catalogue import ToolEntry
from ufr_desktop.ui.editor.map.tools import MapTool
from ufr_desktop.ui.editor.map.view import DesignView
from ufr_desktop.ui.editor.panels.cards import CardsPanel
from ufr_desktop.ui.editor.panels.events import EventsPanel
from ufr_desktop.ui.editor.panels.goods import GoodsPanel
from ufr_desktop.ui.editor.panels.problems import ProblemList
from ufr_desktop.ui.editor.panels.selection import SelectionPanel
from ufr_desktop.ui.editor.panels.sheet import SheetPanel
from ufr_desktop.ui.editor.panels.trial import TrialPanel
from ufr_desktop.ui.editor.tool_options import ToolOptions
from ufr_desktop.ui.editor.toolbox import Toolbox
from ufr_desktop.ui.editor.workbench import Workbench
from ufr_desktop.ui.message import Message
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import (
    ElidedLabel,
    Label,
    busy,
    column,
    literal,
    panel,
    row,
    screen_of,
    set_role,
    tip,
    tool,
)
from ufr_desktop.ui.widgets.notice import Notice

_SIZE = (1600, 950)
_PANELS = 400  # pixels


class EditorWindow(QMainWindow):
    closed = Signal()
    wants_another = Signal()  # board

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.bench = bench
        bench.setParent(self)
        self._leaving = False
        self._entry: ToolEntry | None = None
        self.view, self.toolbox, self.options = DesignView(bench), Toolbox(), ToolOptions(bench)
        self.selection, self.goods, self.cards = SelectionPanel(bench), GoodsPanel(bench), CardsPanel(bench)
        self.events, self.sheet, self.trial = EventsPanel(bench), SheetPanel(bench), TrialPanel(bench)
        self.problems, self.tabs = ProblemList(bench), QTabWidget()
        self.hint, self.saved = ElidedLabel(role="muted"), Label(role="muted")
        self._lay_out()
        self._add_bar()
        UndoKeys(self)
        self.toolbox.chosen.connect(self._use)
        self.options.picture_shown.toggled.connect(self.view.show_tracing)
        bench.said.connect(self.notice.post)
        bench.picked.connect(self._show_selection)
        for signal in (bench.edited, bench.saving):
            signal.connect(self._refresh)
        for signal in (self.view.reprinted, self.tabs.currentChanged, self.events.shown, self.trial.shown):
            signal.connect(self._mark_map)
        for chosen in (self.problems.chosen, self.trial.chosen):
            chosen.connect(self.go_to)
        self._refresh()
        room = screen_of(self).availableSize()
        self.resize(min(_SIZE[0], room.width()), min(_SIZE[1], room.height()))
        self.view.setFocus()

    def _lay_out(self) -> None:
        pages = {"Place": self.selection, "Goods": self.goods, "Cards": self.cards, "Events": self.events}
        for name, page in (pages | {"Board": self.sheet, "Try it": self.trial}).items():
            self.tabs.addTab(page, name)
        self.tabs.setStyleSheet("QTabBar::tab { padding: 5px 9px; }")
        side = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        side.addWidget(self.tabs)
        side.addWidget(self.problems)
        side.setSizes([530, 170])
        on_map = panel(column(self.view))
        whole = QSplitter(childrenCollapsible=False)
        whole.addWidget(panel(column(self.options, on_map, row(self.hint, margin=4), spacing=0)))
        whole.addWidget(side)
        whole.setStretchFactor(0, 1)
        whole.setSizes([1, _PANELS])
        self.setCentralWidget(panel(row(self.toolbox, whole, spacing=0)))
        self.notice = Notice(on_map, self._help)

    def _action(
        self, text: str, run: Callable[[], object], keys: str = "", icon: str = "", about: str = ""
    ) -> QAction:
        action = QAction(icons.icon(icon, theme.BRASS), text, self) if icon else QAction(text, self)
        action.setShortcuts(QKeySequence.listFromString(keys))
        action.setIconVisibleInMenu(False)
        action.setToolTip(tip(about))
        action.triggered.connect(lambda: run())
        self.addAction(action)
        return action

    def _add_bar(self) -> None:
        bench, view, add = self.bench, self.view, self._action
        self.undo, self.redo = (
            add("&Undo", bench.undo, "Ctrl+Z", "undo"),
            add("&Redo", bench.redo, "Ctrl+Shift+Z; Ctrl+Y", "redo"),
        )
        fit = add("&Whole Board", view.show_map, "Ctrl+0", "fit", "Show the whole board")
        self.outputs = [
            add("&Try It", self._try_it, "F5", "play", "Computer players play on it, in the background"),
            add(
                "&Install",
                partial(outputs.install, bench),
                "Ctrl+I",
                "check",
                "Offer it in the new-game dialog",
            ),
            add("&Share…", partial(outputs.ask_share, bench, self), "", "share", "As one file"),
            add("&Print…", self._print, "Ctrl+P", "print", "As a PDF over several sheets, with the cards"),
        ]
        size = self.options.brush_size
        menus = {
            "&File": [
                add("&Another Board…", self.wants_another.emit, "Ctrl+O; Ctrl+N"),
                add("Sa&ve", self._reassure, "Ctrl+S"),
                *self.outputs,
                add("&Close", self.close, "Ctrl+W; Ctrl+Q"),
            ],
            "&Edit": [
                self.undo,
                self.redo,
                add("&Larger Brush", size.stepUp, "]"),
                add("&Smaller Brush", size.stepDown, "["),
            ],
            "&View": [
                add("Zoom &In", view.zoom_in, "Ctrl++; Ctrl+="),
                add("Zoom &Out", view.zoom_out, "Ctrl+-"),
                fit,
                add("&Hide or Show the Picture", self.options.picture_shown.toggle, "H"),
            ],
            "&Help": [add("&Manual", self._help, "F1")],
        }
        delete = QAction(
            view, shortcut=QKeySequence("Del"), shortcutContext=Qt.ShortcutContext.WidgetShortcut
        )
        delete.triggered.connect(self.selection.delete)
        view.addAction(delete)
        add("Escape", self._escape, "Esc")
        bar = QMenuBar()
        bar.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        for title, actions in menus.items():
            bar.addMenu(title).addActions(actions)
        strip = QFrame()
        set_role(strip, "bar")
        buttons = (tool(action, text=True) for action in self.outputs)
        strip.setLayout(
            row(bar, tool(self.undo), tool(self.redo), tool(fit), None, self.saved, *buttons, margin=2)
        )
        self.setMenuWidget(strip)

    def _refresh(self) -> None:
        bench = self.bench
        self.setWindowTitle(f"{bench.design.name} – Board editor")
        self.toolbox.show_realm(bench.design.realm)
        for action, verb, edit in (
            (self.undo, "Undo", bench.history.to_undo),
            (self.redo, "Redo", bench.history.to_redo),
        ):
            action.setEnabled(bool(edit))
            action.setText(f"&{verb}: {literal(edit)}" if edit else f"&{verb}")
            action.setToolTip(tip(f"{verb}: {edit}" if edit else verb))
        self.saved.setText("NOT SAVED  " if bench.trouble else "Saving…  " if bench.unsaved else "Saved  ")

    def _use(self, entry: ToolEntry) -> None:
        if isinstance(self.view.tool, MapTool):
            self.view.tool.put_away()
        self.bench.preview(self.bench.history.design)  # a stroke that was under way is given up
        if entry.name != "Select":
            self.bench.select(None)  # or Delete would take what is long forgotten
        self._entry = entry
        self.view.set_tool(entry.make(self.view, entry.name, self.options.settings))
        self.view.setFocus()
        self.options.show_tool(entry.name, entry.options)
        self.hint.setText(entry.hint)
        self._mark_map()

    def _escape(self) -> None:
        if self.notice.message:
            self.notice.dismiss()
        elif self._entry:
            self.view.set_cursor(None)
            self._use(self._entry)

    def _show_selection(self, new: bool) -> None:
        if self.bench.selected:
            self.tabs.setCurrentWidget(self.selection)
            if new:
                self.selection.ask_name()

    def go_to(self, finding: Finding) -> None:
        if finding.thing and (points := place_edits.points_of(self.bench.design, finding.thing)):
            self.view.show_place(points[0])
            self.bench.select(finding.thing)
        pages = {Subject.GOODS: self.goods, Subject.CARDS: self.cards, Subject.EVENTS: self.events}
        if finding.subject in pages:
            self.tabs.setCurrentWidget(pages[finding.subject])
        if finding.number is not None and finding.subject is Subject.CARDS:
            self.cards.show_card(finding.number)
        elif finding.number is not None:
            self.events.list.setCurrentRow(finding.number)

    def _mark_map(self) -> None:
        """What the tool or the panel in use wants shown."""
        board, page = self.view.board_scene.board, self.tabs.currentWidget()
        marks: list[Mark] = (
            overlays.coast_marks(board) if self._entry and "sea" in self._entry.options else []
        )
        if self._entry and self._entry.name == "Lettering":
            marks += overlays.caption_marks(self.bench.design)
        if page is self.events and (card := self.events.card):
            posts = {post for city in struck_cities(board, card) for post in city.posts}
            posts |= posts_in(board, card.area) if card.area else set()
            marks += (
                [Flood(card.floods, card.title)]
                if card.floods
                else [AreaMark(frozenset(posts), card.title, icon=card.icon)]
            )
        self.view.board_scene.set_layer("of this print", marks)
        self.view.mark("heat", self.trial.marks() if page is self.trial else ())

    def _try_it(self) -> None:
        self.tabs.setCurrentWidget(self.trial)
        if not self.trial.running:
            self.trial.toggle()

    def _print(self) -> None:
        self.bench.with_pack(lambda _: outputs.PrintDialog(self.bench.board, self.notice.post, self).show())

    def _reassure(self) -> None:
        self._finish_typing()
        with busy():
            saved = self.bench.save_now()
        text = f"Your work is saved as you go, in {self.bench.folder.path}" if saved else self.bench.trouble
        self.notice.post(Message(text, grave=not saved))

    def _help(self, rule: str = "") -> None:
        from ufr_desktop.ui.screens.manual import Manual

        manual = Manual(self)
        manual.show()
        if rule:
            manual.open_rule(rule)
        else:
            manual.go(next(page for page in manual.pages.all if page.path.stem == "board-editor").places[0])

    def _finish_typing(self) -> None:
        if typing := self.focusWidget():
            typing.clearFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._finish_typing()
        with busy():
            saved = self._leaving or self.bench.save_now()
        if not saved:
            event.ignore()
            buttons = {"Try again": self.close, "Close anyway": self._leave}
            self.notice.post(
                Message(f"The board is not saved: {self.bench.trouble}", buttons=buttons, grave=True)
            )
            return
        self.trial.stop()
        self.view.close_down()
        self.bench.close()
        self.closed.emit()

    def _leave(self) -> None:
        self._leaving = True
        self.close()
