"""The final screen's figures, for either game. Cash that the rules keep private is left out."""

from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import victory
from ufr_desktop.crayon.state import SPENDING, Purse
from ufr_desktop.crayon.view import View
from ufr_desktop.play.series import series
from ufr_desktop.ui.controller import Controller
from ufr_desktop.ui.shell.graphs import Chart

Standings = tuple[list[str], dict[int, list[str]]]  # the headings, and each player's figures, best first

_MEASURES = {"money": "Money", "track": "Sections of track", "deliveries": "Deliveries"}


def standings(controller: Controller) -> Standings:
    return _companies(controller) if controller.game == "crayon" else _players(controller)


def charts(controller: Controller) -> list[list[Chart]]:
    """A row of charts for each realm, or one for 18DE."""
    return _realm_charts(controller) if controller.game == "crayon" else [_worth_charts(controller)]


def _present(controller: Controller) -> View:
    view: View = controller.session.view(controller.viewer)
    return view


def _companies(controller: Controller) -> Standings:
    view = _present(controller)
    realms, companies = view.options.realms, view.table.companies
    headings = [text for it in realms for text in (f"{it.label}: cities", "cash")] + ["All purses"] * (
        len(realms) > 1
    )
    figures, rank = {}, {}
    for index, company in enumerate(companies):
        reached = {it: victory.progress(view, index, it) for it in realms}
        cells = []
        for realm, it in reached.items():
            cells.append(f"{it.cities} of {it.target.cities}" if it.target.cities else str(it.cities))
            cells.append(realm.money(it.cash) if view.sees(index, SPENDING[realm]) else "hidden")
        cells.append(str(victory.wealth(company)) if all(view.sees(index, it) for it in Purse) else "hidden")
        figures[index] = ["resigned"] if company.resigned else cells[: len(headings)]
        joined = sum(min(it.cities, it.target.cities) for it in reached.values())
        rank[index] = (index == view.table.winner, not company.resigned, joined, victory.wealth(company))
    return headings, {index: figures[index] for index in sorted(rank, key=rank.__getitem__, reverse=True)}


def _realm_charts(controller: Controller) -> list[list[Chart]]:
    view, history = _present(controller), series(controller.session)
    rounds = [str(round) for round in history.rounds]

    def shown(measure: str, realm: Realm) -> bool:
        return measure != "money" or all(
            view.sees(it, SPENDING[realm]) for it in range(len(controller.names))
        )

    return [
        [
            Chart(
                f"{title} in {realm.label}",
                rounds,
                [history.lines[measure, realm][it] for it in controller.names],
            )
            for measure, title in _MEASURES.items()
            if shown(measure, realm)
        ]
        for realm in view.options.realms
    ]


def _holdings(controller: Controller, step: int) -> list[dict[str, int]]:
    session = controller.session
    players = session.kind.standings(session.rules, session.state_at(step))["players"]
    return [players[name] for name in controller.names]


def _players(controller: Controller) -> Standings:
    held = _holdings(controller, controller.session.step)
    order = sorted(range(len(held)), key=lambda player: -held[player]["value"])
    return ["Cash", "Worth"], {it: [f"${held[it]['cash']:,}", f"${held[it]['value']:,}"] for it in order}


def _worth_charts(controller: Controller) -> list[Chart]:
    session = controller.session
    ends = {str(event.round): step for step, event in session.events()} or {str(session.round): 0}
    held = [_holdings(controller, step) for step in ends.values()]
    return [
        Chart(
            title,
            list(ends),
            [[then[player][key] for then in held] for player in range(len(controller.names))],
        )
        for key, title in (("value", "Worth"), ("cash", "Cash"))
    ]
