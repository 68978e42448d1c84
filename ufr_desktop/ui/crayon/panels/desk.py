"""The strip below the boards: the hands, and the question in hand, which gets all the room that it needs."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from ufr_desktop.core.realm import Realm
from ufr_desktop.ui.art import fonts
from ufr_desktop.ui.crayon.panels.hand import BACKS, Hand
from ufr_desktop.ui.crayon.prompts.panels import PromptPanels
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import describe, row

_MARGIN = 6
_HAND_WIDTHS = (350, 520)  # pixels, the least and the most
_USUAL_HEIGHTS = (176, 230)


class FoldedHand(QAbstractButton):
    """The edge of a hand that is not in play. A click opens it."""

    def __init__(self, hand: Hand) -> None:
        super().__init__()
        self._hand = hand
        self.setText(f"{hand.side.realm.label} cards")
        self.setFixedWidth(24)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        describe(self, self.text(), f"Show the train and cards in {hand.side.realm.label}")

    def paintEvent(self, event: QPaintEvent) -> None:
        new = any(card.new for card in self._hand.cards)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(BACKS[self._hand.side.realm]))
            painter.drawRoundedRect(self.rect(), 6, 6)
            painter.translate(0, self.height())
            painter.rotate(-90)
            painter.setFont(fonts.text(14, bold=True))
            painter.setPen(QColor(theme.GLOW if new else theme.CREAM))
            words = self.text() + (" · new" if new else "")
            painter.drawText(QRectF(0, 0, self.height(), self.width()), Qt.AlignmentFlag.AlignCenter, words)


class CrayonDesk(QWidget):
    def __init__(self, hands: dict[Realm, Hand], prompt: PromptPanels) -> None:
        super().__init__()
        self._hands, self._prompt = hands, prompt
        self.folded = {realm: FoldedHand(hand) for realm, hand in hands.items()}
        self._first, *self._others = hands
        self._in_play = self._open = self._first
        self._folding = False
        self._asked: object = None  # the turn and kind of question that its height was found for
        self._row = row(self.folded[self._first], hands[self._first], prompt, spacing=6, margin=_MARGIN)
        for realm in self._others:
            self._row.insertWidget(2, self.folded[realm])
            self._row.addWidget(hands[realm])
        self._row.setStretchFactor(prompt, 1)
        self.setLayout(self._row)
        for realm, edge in self.folded.items():
            edge.clicked.connect(partial(self._unfold, realm))
        self.show_hands(self._first, folding=False)

    def show_hands(self, in_play: Realm, folding: bool) -> None:
        """With `folding` one hand is open at a time, left of the prompt, so that the big button stays put."""
        if in_play is not self._in_play:
            self._in_play = self._open = in_play
        if folding != self._folding:
            self._folding = folding
            for hand in (self._hands[realm] for realm in self._others):
                self._row.removeWidget(hand)
                self._row.insertWidget(self._row.indexOf(self._prompt) if folding else -1, hand)
        held = [realm for realm, hand in self._hands.items() if hand.dealt]
        opened = held if not folding else [self._open] if self._open in held else held[:1]
        for realm, hand in self._hands.items():
            hand.setVisible(realm in opened)
            self.folded[realm].setVisible(realm in held and realm not in opened)
            self.folded[realm].update()

    def fit_width(self, width: int) -> None:
        share = 0.3 if self._folding or not self._others else 0.245
        share = 0.2 if self._prompt.both else share
        for hand in self._hands.values():
            hand.setFixedWidth(max(_HAND_WIDTHS[0], min(round(width * share), _HAND_WIDTHS[1])))

    @staticmethod
    def usual_height(table_height: int) -> int:
        return max(_USUAL_HEIGHTS[0], min(round(table_height * 0.19), _USUAL_HEIGHTS[1]))

    def fit_height(self, table_height: int, most: int) -> None:
        """It grows to show the whole prompt. Within one play it never shrinks, or the boards would jump."""
        side = self._prompt.side
        question = self._prompt.both or (side.realm, side.playing and side.page is None)
        asked = (side.view.table.turn, question, self.width(), most)
        least = self.height() if asked == self._asked else self.usual_height(table_height)
        self._asked = asked
        for _ in range(2):  # a prompt that is squeezed cannot tell all that it lacks
            self._row.activate()
            wanted = self._prompt.share_height() + 2 * _MARGIN if self.isVisible() else 0
            self.setFixedHeight(max(least, min(wanted, most)))

    def _unfold(self, realm: Realm) -> None:
        self._open = realm
        self.show_hands(self._in_play, self._folding)
