"""What the table does beside play: seats, open cash and files. Whatever could show a secret is logged."""

from pathlib import Path

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import same_file
from ufr_desktop.core.game import Action, State, View
from ufr_desktop.core.orders import Orders
from ufr_desktop.core.text import listed
from ufr_desktop.session import requests
from ufr_desktop.session.host import ledger
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.host.sight import log_of
from ufr_desktop.session.seats import Seat, SeatId, Seats
from ufr_desktop.session.table_events import CashClosed, CashOpened, DeskShown, GameCopied, SeatChanged


def change_seats(session: Session[State, View, Action, Orders], seats: Seats) -> None:
    before = session.seating
    for (player, side), seat in sorted(seats.items()):  # both sides, then one
        session.set_seat(player, side, seat)
    for player, name in enumerate(session.players):
        places = [SeatId(player, side) for side in session.sides]
        if any(session.seating[place] != before[place] for place in places):
            now = listed(dict.fromkeys(_in_words(session.seating[place]) for place in places))
            session.remark(SeatChanged(), f"{name} is now played by {now}.", name)


def open_cash(session: Session[State, View, Action, Orders], opened: bool) -> None:
    if session.game.has_secrets and opened != session.notes.open_cash:
        session.notes.set_open_cash(opened)
        if opened:
            session.remark(CashOpened(), "The table plays with open cash.")
        else:
            session.remark(CashClosed(), "The table keeps its cash private again.")


def show_desk(session: Session[State, View, Action, Orders], seat: SeatId) -> None:
    name = session.players[seat.player]
    session.remark(DeskShown(), f"{name}'s cash and orders are shown, to plan ahead.", name)


def do_file_work(session: Session[State, View, Action, Orders], request: requests.FileRequest) -> None:
    match request:
        case requests.SaveAgain():
            session.retry()
        case requests.SaveAs():
            _save_as(session, request.path)
        case requests.Branch():
            text = f"The table started a branch from step {request.step}."
            _split_off(session, session.branch(request.step), text, request.path, replace=True)
        case requests.CopyBackup():
            copy = Session.open(request.backup, lambda *_: session.game, read_only=True)
            text = f"The table opened a backup from step {copy.step}."
            _split_off(session, copy, text, request.path, replace=False)
        case requests.ExportLedger():
            ledger.export_csv(session.game, log_of(session, None), request.path)
        case requests.ExportGame():
            session.export(request.path)
        case requests.KeepPicture():
            session.set_picture(request.png)


def mark_copy(session: Session[State, View, Action, Orders], text: str) -> None:
    """Play in either of two copies shows the cards and dice that the other has yet to draw."""
    if session.game.has_secrets:
        session.remark(GameCopied(), f"{text} Both games draw the same cards and dice.")


def _split_off(
    session: Session[State, View, Action, Orders],
    copy: Session[State, View, Action, Orders],
    text: str,
    path: Path,
    replace: bool,
) -> None:
    with copy:
        mark_copy(copy, text)
        copy.save_as(path, replace=replace)
    mark_copy(session, text)


def _save_as(session: Session[State, View, Action, Orders], path: Path) -> None:
    """The file that is left behind can be played on too, so it is marked first."""
    remarks = session.notes.remarks
    if session.decision and session.path and not session.trouble and not same_file(session.path, path):
        mark_copy(session, "The game was saved under a second name.")
    try:
        session.save_as(path)
    except BadInput:
        session.notes.set_remarks(remarks)
        raise


def _in_words(seat: Seat) -> str:
    return f"the computer ({seat.level})" if seat.level else seat.name
