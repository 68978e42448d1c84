"""The run and the dividend, on one panel: a click on a dividend also runs the routes shown."""

from functools import partial

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18 import queries, trains
from ufr_desktop.de18.actions import Action, Dividend
from ufr_desktop.de18.components import money
from ufr_desktop.de18.map import routes
from ufr_desktop.de18.map.board import HEXES
from ufr_desktop.de18.state import De18State, Step
from ufr_desktop.de18.steps.operating.dividend import PAYOUTS, dividend_effects
from ufr_desktop.ui.de18.asks.operating import free_gain_note, powers
from ufr_desktop.ui.de18.form import Form, filled_row
from ufr_desktop.ui.de18.inks import ROUTES
from ufr_desktop.ui.de18.routing import Routing
from ufr_desktop.ui.de18.words import by_player, move_text
from ufr_desktop.ui.widgets.basic import Label, Part, row

_KEYS = {"payout": "Enter", "half": "H", "withhold": "W"}


def _route_line(form: Form, number: int, train: str, words: Label, *more: Part) -> None:
    chip = Label(trains.type_of(train), "route")
    chip.setStyleSheet(f"background: {ROUTES[number % len(ROUTES)]}")
    form.add(filled_row(chip, words, *more))


def _earned(earning: routes.Earning) -> list[Label]:
    stops = " – ".join(HEXES[stop.hex].name.split(" and ")[0] for stop in earning.stops)
    return [Label(stops, "small", wrap=True), Label(money(earning.revenue), "strong")]


def _picked_routes(form: Form, routing: Routing) -> None:
    for number, (train, line) in enumerate(routing.lines.items()):
        earning, picking = routing.earning(train), train == routing.train
        if isinstance(earning, routes.Earning):
            words = _earned(earning)
        elif line:
            words = [Label(f"{HEXES[line[0]].name} – …", "small", wrap=True)]
        else:
            words = [Label("Click its first stop" if picking else "Does not run", "small", wrap=True)]
        do = form.turn.cancel if picking else partial(form.turn.pick, partial(routing.begin, train))
        about = "Keep this route" if picking else "Rub this route out, and click the stops of another"
        pick = form.command(
            "Done" if picking else "Change", do, "Enter" if picking else str(number + 1), about, "step"
        )
        _route_line(form, number, train, *words, pick)
    if routing.train:
        form.hint("Click stop after stop. The last stop again takes another way; a right click goes back.")


def run(form: Form) -> None:
    if routing := form.turn.routing:
        _picked_routes(form, routing)
        after, best = queries.check(form.state, routing.run), routing.best_revenue
        earned = sum(
            earning.revenue
            for earning in map(routing.earning, routing.lines)
            if isinstance(earning, routes.Earning)
        )
        if earned < best or isinstance(after, Refusal):
            form.add(
                row(
                    form.command(f"Best routes: ${best}", partial(form.turn.pick, routing.use_best), "B"),
                    None,
                )
            )
        if isinstance(after, Refusal):
            form.say(after.reason, "warning")
            read = partial(form.turn.controller.show_rule, after.rule)
            form.add(row(form.command(f"Read rule {after.rule}", read, role="quiet"), None))
        elif after.step is Step.DIVIDEND:
            unbeaten = earned == best and not form.turn.free_gain
            form.say(f"Revenue ${earned}" + (", the best there is" if unbeaten else ""), "strong")
            free_gain_note(form)
            _dividends(form, after, routing.run)
        else:
            form.bar.addWidget(form.command("Run no train", partial(form.turn.play, routing.run)))
    powers(form)


def dividend(form: Form) -> None:
    state = form.state
    for number, earning in enumerate(routes.check_routes(state, state.company, state.operation.routes)):
        _route_line(form, number, earning.route.train, *_earned(earning))
    _dividends(form, state)
    powers(form)


def _dividends(form: Form, state: De18State, *first: Action) -> None:
    company = state.company
    picking = form.turn.routing and form.turn.routing.train  # Enter then ends the picking
    for effect in dividend_effects(state):
        action, name = Dividend(effect.kind), PAYOUTS[effect.kind]
        if form.turn.choices:
            form.answers[action] = form.command(
                name, partial(form.turn.play, *first, action), "" if picking else _KEYS[effect.kind]
            )
        role = "good" if effect.cell > company.cell else "warning" if effect.cell < company.cell else "strong"
        price = Label(f"Price {move_text(company.cell, effect.cell)}", role, wrap=True)
        line = filled_row(form.answers.get(action) or Label(name, "strong"), price)
        cash = f"{company.id} gets ${effect.to_company}, making ${company.cash + effect.to_company}."
        if effect.distributed:
            each = f"{effect.distributed / company.size:.2f}".removesuffix(".00")
            cash += f"\nAt ${each} a share, it pays {by_player(state, effect.to_players) or 'no player'}."
        form.card(line, Label(cash, "small", wrap=True))
