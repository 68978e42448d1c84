"""`ufr join`: takes a seat at somebody else's table, in the window or with a computer player."""

import argparse
import asyncio
import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from ufr_desktop.bots.characters import CHARACTERS, joined
from ufr_desktop.cli.batch import whole_number
from ufr_desktop.cli.show import plain
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import CannotWrite, FileKind, cause_of, check_replaceable, first_bytes
from ufr_desktop.core.text import counted, listed
from ufr_desktop.network.invitation import Invitation
from ufr_desktop.network.joining.computer import ComputerGuest
from ufr_desktop.network.private import make_private
from ufr_desktop.session.replies import Status

_RECORD = FileKind("a record of messages", lambda path: first_bytes(path, 1) == b"{")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("invitations", nargs="+", metavar="INVITATION", help="one for each seat to be played here")
    add(
        "--computer",
        choices=[joined(level, key) for level in ("easy", "normal", "hard") for key in ("", *CHARACTERS)],
        metavar="LEVEL",
        help="play with no window until the game ends: easy, normal or hard",
    )
    add("--record", type=Path, metavar="FILE", help="append every message received, as JSON lines")
    add(
        "--wait",
        type=whole_number(0, 10**7),
        default=20,
        metavar="SECONDS",
        help="for the host's first answer (default 20); after that it reconnects for ever",
    )
    add("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    invitations = Invitation.parse_all("\n".join(args.invitations))
    if args.computer is None:
        if args.record or args.json:
            raise BadInput("--record and --json go with --computer.")
        from ufr_desktop.cli.window import open_window

        return open_window(invitation="\n".join(invitation.link for invitation in invitations))
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    status = _play(invitations, args)
    winner = listed(status.names[player] for player in status.winners) or None
    if args.json:
        print(json.dumps({"finished": status.finished, "steps": status.last_step, "winner": winner}))
    else:
        print(plain(f"{f'Won by {winner}' if winner else 'Over'}, in {counted(status.last_step, 'step')}."))
    return 0


def _play(invitations: Sequence[Invitation], args: argparse.Namespace) -> Status:
    with closing(asyncio.SelectorEventLoop()) as loop:
        result: asyncio.Future[Status | BaseException] = loop.create_future()

        def done(outcome: Status | BaseException) -> None:
            if not result.done():
                result.set_result(outcome)

        def wake() -> None:  # Windows delivers Ctrl+C only to a loop that wakes
            loop.call_later(1, wake)

        loop.set_exception_handler(lambda _, context: done(context["exception"]))
        with _recording(args.record) as record:
            ComputerGuest(loop, invitations, args.computer, done, record, args.wait)
            wake()
            outcome = loop.run_until_complete(result)
    if isinstance(outcome, BaseException):
        raise outcome
    return outcome


@contextmanager
def _recording(path: Path | None) -> Iterator[Callable[[bytes], object]]:
    """The file holds the seat's private cash, so a new one is its owner's alone."""
    if path is None:
        yield lambda data: None
        return
    check_replaceable(path, _RECORD)
    try:
        with open(path, "a+b", buffering=0, opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            if file.seek(0, os.SEEK_END):  # an earlier run may have been killed in the middle of a line
                file.seek(-1, os.SEEK_END)
                file.write(b"" if file.read(1) == b"\n" else b"\n")
            else:
                make_private(path)
            yield lambda data: file.write(b" ".join(data.splitlines()) + b"\n")
    except OSError as error:
        raise CannotWrite(path, cause_of(error, path)) from error
