"""The panel that says who decides what, and holds the answers."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from ufr_desktop.assist.de18.orders import RESTING_STEPS
from ufr_desktop.assist.de18.private_line import PrivateLine
from ufr_desktop.de18 import queries, score
from ufr_desktop.de18.actions import Pass
from ufr_desktop.de18.components import CHARTERS, money
from ufr_desktop.de18.market import loans, shares
from ufr_desktop.de18.state import De18State, Question
from ufr_desktop.de18.steps.step_rules import asked
from ufr_desktop.ui.art import colours
from ufr_desktop.ui.de18.advice_cards import AdviceCards
from ufr_desktop.ui.de18.asks import ASKS
from ufr_desktop.ui.de18.form import Form, filled_row
from ufr_desktop.ui.de18.orders_dialog import stopped_text
from ufr_desktop.ui.de18.turn import Turn
from ufr_desktop.ui.de18.words import about_company, about_privates, price_text, private_text, trains_text
from ufr_desktop.ui.widgets.basic import (
    ElidedLabel,
    Label,
    clear,
    column,
    grid,
    panel,
    row,
    scrolling,
    set_role,
    tip,
)
from ufr_desktop.ui.widgets.flow import Flow

_TOLD = 3  # sentences about the last move of a private line
_REST = {
    "SR": "Pass now and for the rest of this round, unless someone sells a company that you hold or buys into"
    " one that you run. Auctions still ask you",
    "MR": "Pass for all your companies in this round",
    "AR": "Keep all your companies in this round. Auctions still ask you",
}


class DecisionPanel(QWidget):
    def __init__(self, turn: Turn) -> None:
        super().__init__()
        self._turn = turn
        self._question: tuple[object, ...] = ()
        self._head = column(spacing=3, margin=8)
        self._body = column(spacing=5)
        self._body.setContentsMargins(8, 0, 8, 8)
        self._top = column(margin=8)
        head = QFrame()
        head.setLayout(self._head)
        set_role(head, "plate")
        self.scroll_area = scrolling(self._body)
        self.scroll_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroll_area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = column(head, panel(self._top), self.scroll_area, spacing=0)
        layout.setStretchFactor(self.scroll_area, 1)
        self.setLayout(layout)
        self.setAccessibleName("Decision")
        turn.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        turn, state = self._turn, self._turn.state
        if self.isAncestorOf(self.window().focusWidget() or self.window()):
            self.setFocus()  # or it would drift to some button, for the next Enter to press
        for part in (self._head, self._body, self._top):
            clear(part)
        buttons = Flow()
        self.form = form = Form(turn, self._body, buttons, self.fontMetrics().height())
        if turn.line:
            self._write_line(form, turn.line)
        if state.question is None:
            self._final_standings(form)
        else:
            title, write = ASKS[state.question.kind]
            self._write_head(form, state.question, title)
            self._top.addWidget(Label(queries.prompt(state), wrap=True))
            self._write_pass(form)
            if turn.choices and turn.advisor.open:
                form.add(AdviceCards(form))
            write(form)
            self._offer_coach(form)
        self._body.addStretch(1)
        keys = (
            f"{key}: {button.text()}" for key, button in form.keys.items() if key != "?" and not key.isdigit()
        )
        form.say(" · ".join(hint.replace(" ", "\N{NO-BREAK SPACE}") for hint in keys), "small")
        self._top.addLayout(buttons)
        for part in (self._head, self._body, self._top):
            _show_now(part)
        if self._question != (state.round, state.question):
            self._question = (state.round, state.question)
            self.scroll_area.verticalScrollBar().setValue(0)

    def _write_line(self, form: Form, line: PrivateLine) -> None:
        turn = self._turn
        back = form.command(
            "Take back", turn.take_back, about="The last move of this line (Ctrl+Z)", role="step"
        )
        back.setEnabled(bool(line.moves))
        drop = form.command("Drop it", turn.drop_line, about="Back to the game (Ctrl+T)", role="step")
        last = line.moves[-1].events[:_TOLD] if line.moves else ()
        text = (
            " ".join(event.text for event in last) or "You move for everyone. None of it counts or is saved."
        )
        inside = column(
            filled_row(ElidedLabel("Trying a line", "strong"), back, drop, wide=0),
            Label(text, wrap=True),
            spacing=2,
            margin=5,
        )
        if line.start != turn.controller.view:
            inside.addWidget(Label("The game itself has moved on.", "warning", wrap=True))
        strip = QFrame()
        strip.setLayout(inside)
        set_role(strip, "trying")
        self._head.addWidget(strip)

    def _write_head(self, form: Form, question: Question, title: str) -> None:
        state, controller = form.state, self._turn.controller
        rule = queries.governing_rule(state)
        link = form.command(rule, partial(controller.show_rule, rule), "?", "Read this rule", "quiet")
        self._head.addLayout(filled_row(ElidedLabel(title, "title"), link, wide=0))
        swatch = Label()
        swatch.setPixmap(
            colours.swatch_pixmap(controller.colours[question.player], self.fontMetrics().height())
        )
        who = controller.person(question.player)
        if controller.seat(question.player).level and not (controller.replaying or self._turn.line):
            who += " (computer)"
        company = state.companies.get(question.company)
        if company:
            token = form.token(company.id)
            token.setToolTip(tip(about_company(state, company)))
            line = row(token, ElidedLabel(CHARTERS[company.id], "strong"), swatch, ElidedLabel(who))
            line.setStretch(1, 5)
            line.setStretch(3, 3)
            figures = {
                "Cash": money(company.cash),
                "With loans": money(loans.buying_power(state, company)),
                "Price": price_text(company.cell),
                "Loans": f"{company.loans}/{company.size}",
                "Trains": trains_text(state, company.trains),
            }
        else:
            line, figures = (
                filled_row(swatch, ElidedLabel(who, "strong")),
                _player_figures(state, question.player),
            )
        self._head.addLayout(line)
        table = grid(8, 0)
        for place, (name, figure) in enumerate(figures.items()):
            table.addWidget(Label(name, "small"), 0, place)
            table.addWidget(Label(figure, "strong"), 1, place)
        self._head.addLayout(table)
        if privates := (company or state.players[question.player]).privates:
            names = ", ".join(private_text(state, private) for private in privates)
            owned = Label(f"Privates: {names}", "small", wrap=True)
            owned.setToolTip(tip(about_privates(state, privates)))
            self._head.addWidget(owned)

    def _write_pass(self, form: Form) -> None:
        turn, state = self._turn, form.state
        if turn.choices and not turn.line and (stopped := stopped_text(turn.orders(asked(state).player))):
            self._top.addWidget(Label(stopped, "warning", wrap=True))
        if turn.obeying:
            self._top.addWidget(Label("A standing order answers.", "muted"))
            form.bar.addWidget(form.command("Let me decide", turn.overrule, role="quiet"))
        for _, choice in form.each(Pass):
            form.bar.addWidget(form.offer(choice, key="P"))
            if warning := queries.liquidation_warning(state, Pass()):
                self._top.addWidget(Label(f"If you pass, {warning.reason}", "warning", wrap=True))
            elif turn.kind in RESTING_STEPS and not (state.turns.begun or turn.line):
                form.bar.addWidget(form.command("Pass all round", turn.rest, "A", _REST[state.round.kind]))

    def _offer_coach(self, form: Form) -> None:
        advisor = self._turn.advisor
        if self._turn.choices and advisor.allowed:
            text = "Hide coach" if advisor.open else "Coach"
            about = "The three choices that the hard computer player likes best, and why. G plays the first"
            form.bar.addWidget(form.command(text, advisor.toggle, "V", about, "quiet"))

    def _final_standings(self, form: Form) -> None:
        self._head.addWidget(ElidedLabel("The game is over", "title"))
        for standing in score.standings(form.state):
            name = ElidedLabel(f"{standing.place}. {standing.name}", "strong" if standing.place == 1 else "")
            value = f"bankrupt, {money(standing.value)}" if standing.bankrupt else money(standing.value)
            form.card(filled_row(name, Label(value, "strong"), wide=0))


def _show_now(layout: QLayout) -> None:
    """Qt shows a layout's new widgets a moment later, and at full speed the panel is painted empty first."""
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if (inner := item.layout()) is not None:
            _show_now(inner)
        elif (widget := item.widget()) and not widget.testAttribute(
            Qt.WidgetAttribute.WA_WState_ExplicitShowHide
        ):
            widget.show()


def _player_figures(state: De18State, seat: int) -> dict[str, str]:
    return {
        "Cash": money(state.players[seat].cash),
        "Worth": money(score.worth(state, seat)),
        "Certificates": f"{shares.certificates(state, seat)}/{shares.certificate_limit(state)}",
    }
