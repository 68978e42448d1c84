"""Whether a state read from a file holds together. It tests references, never the rules of play."""

from collections.abc import Iterable, Iterator, Mapping

from ufr_desktop.boards.model import Board, Post
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.cards.board_events import event_cards
from ufr_desktop.crayon.cards.pieces import FOREMEN, LOCOMOTIVES, SHIPS
from ufr_desktop.crayon.options import COLOURS, MOST_COMPANIES
from ufr_desktop.crayon.secret import CrayonState
from ufr_desktop.crayon.state import NOBODY, Company, Load, PublicState, Purse, TaskKind
from ufr_desktop.crayon.turns import CHORES

Boards = Mapping[Realm, Board]
Claims = Iterator[tuple[str, bool]]  # a subject, and whether it is sound

_IN_A_PLAY = {TaskKind.PLAY, TaskKind.FOREMAN, TaskKind.SPARE_CARD, TaskKind.SHIP_OFFER, TaskKind.MANIFEST}
_ABOUT_A_SHIP = {TaskKind.MANIFEST, TaskKind.SAIL, TaskKind.DESTINATION, TaskKind.CORNER, TaskKind.WAITING}


def validate(boards: Boards, state: CrayonState) -> None:
    for subject, sound in _claims(boards, state):  # lazily: each claim relies on those before it
        if not sound:
            raise BadInput(f"The game does not hold together: something is wrong with {subject}.")


def _claims(boards: Boards, state: CrayonState) -> Claims:
    table, secret = state.table, state.secret
    everyone = range(len(table.companies))
    realms = set(table.options.targets)
    yield (
        "its realms",
        bool(realms) and realms == set(table.lands) == set(secret.decks) and realms <= set(boards),
    )
    yield "its companies", 1 <= len(everyone) <= MOST_COMPANIES and sorted(table.order) == list(everyone)
    yield (
        "its winner",
        all(company is None or company in everyone for company in (table.winner, *table.qualified)),
    )
    yield "its foremen", {*secret.foremen, *table.foreman_discards} <= set(FOREMEN)
    yield "its ships", {*secret.ships, *table.ship_discards} <= set(SHIPS)
    for realm, land in table.lands.items():
        board = boards[realm]
        cards = {*board.cards, *(-number for number in event_cards(board))}
        yield "a deck", {*secret.decks[realm], *land.discards, *land.aside} <= cards
        yield "the chips", set(land.supply) == set(board.goods)
        yield "the track", land.track.keys() <= board.gaps.keys() >= land.washouts.keys()
        yield "the track", set(land.track.values()) <= {*everyone, NOBODY}
        yield "the track", all(washout.owner in everyone for washout in land.washouts.values())
        yield "a ferry", set(land.free_ferries) <= {ferry.name for ferry in board.ferries}
        yield (
            "an event",
            all(event.number in event_cards(board) and event.drawer in everyone for event in land.events),
        )
    for company in table.companies:
        yield from _company_claims(boards, table, company)
    yield from _agenda_claims(boards, table)
    if beside := table.beside:
        yield "whose turn it is", not table.finished and table.agenda[-1:] == beside.agenda[-1:]
        yield from _agenda_claims(boards, table.facing(beside.realm))
        yield "whose turn it is", table.agenda[0].realm.other is beside.agenda[0].realm is beside.realm


def _company_claims(boards: Boards, table: PublicState, company: Company) -> Claims:
    def all_exist(loads: Iterable[Load | None]) -> bool:
        return all(
            load is None or (load.home in table.lands and load.good in boards[load.home].goods)
            for load in loads
        )

    yield "a company", company.colour in COLOURS and company.foreman in (None, *FOREMEN)
    yield "a purse", set(company.purses) == set(Purse) and min(company.purses.values()) >= 0
    yield (
        "a railway",
        table.options.realms[0] in company.railways and set(company.railways) <= set(table.lands),
    )
    for realm, railway in company.railways.items():
        board, train = boards[realm], railway.train
        yield "a hand", all(card in board.cards for card in railway.hand)
        yield "a ferry", set(railway.ferries) <= {ferry.name for ferry in board.ferries}
        yield "a train", train.kind in LOCOMOTIVES[realm] and train.aboard in (None, *SHIPS)
        yield (
            "a train",
            _on_board(board, train.at, train.came_from, train.last_city) and all_exist(train.loads),
        )
    yield "a cross-over", table.options.cross_over or not (company.crossing or company.duty)
    if company.duty:
        yield "a ferry", company.duty.ferry in {ferry.name for ferry in boards[Realm.EURORAILS].ferries}
    if crossing := company.crossing:
        dragon = boards[Realm.IRON_DRAGON]
        yield "a ship", crossing.ship in SHIPS and crossing.corner in (None, *dragon.corners)
        yield "a ship", crossing.port in boards[crossing.origin].ports and all_exist([crossing.load])
        yield "a ship", crossing.destination in (None, *boards[crossing.bound_for].ports)
        yield "a ship", crossing.at is None or crossing.at in dragon.waters


def _agenda_claims(boards: Boards, table: PublicState) -> Claims:
    subject, everyone = "whose turn it is", range(len(table.companies))
    for task in table.agenda:
        yield subject, task.company in everyone and task.realm in table.lands
        known = SHIPS if task.kind is TaskKind.SHIP_OFFER else FOREMEN
        yield (
            subject,
            _on_board(boards[task.realm], *task.posts) and all(card in known for card in task.cards),
        )
    if table.play:
        yield (
            subject,
            table.play.company in everyone and all(company in everyone for company in table.play.paid),
        )
        yield subject, table.play.realm in table.companies[table.play.company].railways
    if not table.finished:
        yield subject, len(table.agenda) > 1 and table.agenda[-1].kind is TaskKind.END_TURN
        task = table.agenda[0]
        yield subject, task.kind not in CHORES
        if task.kind in _IN_A_PLAY:
            yield (
                subject,
                bool(table.play and (table.play.company, table.play.realm) == (task.company, task.realm)),
            )
        yield subject, task.kind is not TaskKind.KEEP_TRACK or table.play is not None
        yield subject, task.kind not in _ABOUT_A_SHIP or table.companies[task.company].crossing is not None


def _on_board(board: Board, *posts: Post | None) -> bool:
    return all(post is None or 0 <= post < len(board.posts) for post in posts)
