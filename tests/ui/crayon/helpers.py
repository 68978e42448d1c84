"""A person at the real table, whose clicks and keys are counted."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.helpers import flush, put_on
from ufr_desktop.boards.model import section
from ufr_desktop.boards.packs.pack import find_pack
from ufr_desktop.core.events import tag_of
from ufr_desktop.core.game import Outcome
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import turns
from ufr_desktop.crayon.cards.pieces import FOREMEN
from ufr_desktop.crayon.game import CrayonGame
from ufr_desktop.crayon.options import CrayonSetup, Options
from ufr_desktop.crayon.prices import Race
from ufr_desktop.crayon.search.line_planner import LinePlanner
from ufr_desktop.crayon.state import Load, Task, TaskKind
from ufr_desktop.crayon.state_builder import StateBuilder, without
from ufr_desktop.crayon.track import building
from ufr_desktop.games.crayon import new_session

DRAGON, EUROPE = Realm
LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Rig(StateBuilder):
    """A position for the first seat's first normal turn. Companies are numbered by seat."""

    def post(self, city, realm=None):
        return self.boards[realm or self.realm].cities[city].centre

    def line(self, seat, *cities):
        company = self.table.order[seat]
        sections = LinePlanner(self, company, self.realm).line([self.post(it) for it in cities]).sections
        self.set_land(track=self.land.track | {section(*pair): company for pair in sections})
        return sections

    def stand(self, seat, post, *goods, **changes):
        for good in goods:
            self.set_land(supply={**self.land.supply, good: self.land.supply[good] - 1})
        loads = tuple(Load(good, self.realm) for good in goods)
        self.set_train(self.table.order[seat], at=post, last_city=post, loads=loads, **changes)

    def hold(self, wanted):
        """Swap a card with such a demand into the first seat's hand, and return that demand."""
        deck, hand = self.secret.decks[self.realm], self.railway.hand
        card, demand = next((c, it) for c in deck if c > 0 for it in self.board.cards[c] if wanted(it))
        self.set_secret(decks={**self.secret.decks, self.realm: (hand[0], *without(deck, card))})
        self.set_railway(hand=(card, *hand[1:]))
        return demand

    def next_cards(self, *cards):
        deck = tuple(it for it in self.secret.decks[self.realm] if it not in cards)
        self.set_secret(decks={**self.secret.decks, self.realm: (*deck, *reversed(cards))})


def seat_at(manager, monkeypatch, goal="eurorails", rig=None, companies=1, seats=None, **changes):
    """With a `rig`, the opening rounds are over and it has arranged the position."""
    start = CrayonGame.start

    def rigged(game, setup):
        first = outcome = start(game, setup)
        while outcome.state.table.round <= setup.options.opening_rounds(setup.options.realms[0]):
            task = outcome.state.table.agenda[0]
            plain = [it for it in task.cards if FOREMEN[it] is not Race.TROLL]
            outcome = game.apply(outcome.state, do.KeepForeman(plain[0]) if plain else do.EndPlay())
        step = Rig(game.boards, outcome.state.table, outcome.state.secret)
        rig(step)
        later = step.table.agenda[2:]
        step.set_table(play=None, agenda=(Task(TaskKind.BEGIN_PLAY, step.me, step.realm), *later))
        turns.run_to_decision(step)
        return Outcome(step.outcome().state, first.events)

    options = Options.for_goal(goal, **{"events": False, **changes})
    with monkeypatch.context() as patch:
        if rig:
            patch.setattr(CrayonGame, "start", rigged)
        packs = {realm: find_pack(realm.value) for realm in options.realms}
        put_on(manager, new_session(CrayonSetup.of(companies, options, 7), packs, seats or {}))
    return Player(manager)


class Player:
    def __init__(self, manager):
        self.manager, self.controller, self.table = manager, manager.controller, manager.game_screen
        self.inputs = 0
        self.told = []
        self.controller.notified.connect(self.told.append)
        manager.windows[0].resize(1600, 900)
        flush()

    @property
    def view(self):
        return self.controller.view

    @property
    def layout(self):
        layouts = self.table.layouts
        return layouts[""] if "" in layouts else layouts[self.controller.decision.side]

    @property
    def side(self):
        return self.layout.side

    @property
    def prompt(self):
        return self.layout.prompt.prompt

    def events(self, kind):
        return [event for _, event in self.controller.events() if tag_of(event) == kind]

    def post(self, place):
        return self.side.board.cities[place].centre if isinstance(place, str) else place

    def tags(self, layer="aim", realm=None):
        marks = self.table.realm_sides[realm or self.side.realm].scene.layer(layer)
        return "\n".join(getattr(mark, "text", "") or getattr(mark, "caption", "") for mark in marks)

    # The mouse

    def press(self, text, layout=None):
        button = (layout or self.layout).prompt.button(text)
        assert button.isVisible() and button.isEnabled()
        QTest.mouseClick(button, LEFT)
        self._counted()

    def go(self):
        """The big button, and its second step if the train is to stand idle."""
        self.press(self.prompt.main.text)
        self.agree_to_stand()

    def agree_to_stand(self):
        if self.prompt.text.endswith("left, and cannot move after this.") and self.prompt.text.startswith(
            "The train has"
        ):
            self.press("Go ahead")

    def point(self, place, modifier=PLAIN, layout=None):
        layout = layout or self.layout
        board, post = layout.panes[layout.side.realm].view, self.post(place)
        board.centre_on(post, 30)
        flush()
        move(board.viewport(), board.post_point(post), modifier=modifier)
        return board.viewport(), board.post_point(post)

    def click(self, place, modifier=PLAIN, layout=None):
        viewport, at = self.point(place, modifier, layout)
        QTest.mouseClick(viewport, LEFT, modifier, at)
        self._counted()

    def drag(self, posts):
        viewport, at = self.point(posts[0])
        board = self.layout.panes[self.side.realm].view
        QTest.mousePress(viewport, LEFT, PLAIN, at)
        for post in posts[1:]:
            move(viewport, board.post_point(post), LEFT)
        QTest.mouseRelease(viewport, LEFT, PLAIN, board.post_point(posts[-1]))
        self._counted()

    def demand(self, wanted, click=False):
        """Point at the first such demand in the hand in play."""
        cards = self.layout.hands[self.side.realm].cards
        card, index = next((it, at) for it in cards for at, one in enumerate(it.demands) if wanted(one))
        at = card.row_box(index).center().toPoint()
        move(card, at)
        if click:
            QTest.mouseClick(card, LEFT, PLAIN, at)
            self._counted()
        return card.demands[index]

    # The keyboard

    def keys(self, *keys, window=None):
        window = window or self.manager.window_set.window_for(self.controller.decision.side)
        window.activateWindow()
        flush()
        for key in keys:
            for one in key if isinstance(key, str) else [key]:
                QTest.keyClick(window.windowHandle(), one)
                self._counted()

    def _counted(self):
        self.inputs += 1
        flush()
        flush()


def move(widget, at, buttons=Qt.MouseButton.NoButton, modifier=PLAIN):
    where, on_screen = QPointF(at), QPointF(widget.mapToGlobal(at))
    event = QMouseEvent(QEvent.Type.MouseMove, where, on_screen, Qt.MouseButton.NoButton, buttons, modifier)
    QApplication.sendEvent(widget, event)


def open_way(view, start, length):
    """Mileposts in a row that the company in play could build along."""
    posts = [start]
    while len(posts) <= length:
        ahead = [
            it for it in view.board.neighbours[posts[-1]] if it not in view.board.city_at and it not in posts
        ]
        ahead = [it for it in ahead if not building.barred_gap(view, view.me, view.realm, posts[-1], it)]
        posts.append(max(ahead, key=lambda it: view.board.posts[it].at[0]))
    return posts
