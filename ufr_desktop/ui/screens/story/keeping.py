"""Adds a finished game to each person's results."""

from datetime import date

from ufr_desktop.session import results
from ufr_desktop.session.report import Report
from ufr_desktop.ui.controller import Controller


def keep_results(controller: Controller, report: Report) -> None:
    status, path, today = controller.status, controller.path, date.today()
    placings = {
        results.Placing(
            controller.person(player, side),
            1 if player in status.winners else place,
            player in status.winners,
        ): None
        for place, player in enumerate(report.figures, start=1)
        for side in status.sides
        if controller.seat(player, side).level is None
    }
    key = str(path) if path else f"{today} {status.names}"  # a guest has no file
    title = path.stem if path else "A network game"
    if status.finished and placings:
        results.keep(results.FinishedGame(key, title, today, len(status.names), tuple(placings)))
