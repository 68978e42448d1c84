"""Setting up a game."""

from collections.abc import Mapping

from ufr_desktop.boards.model import Board
from ufr_desktop.core.chance import Streams
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import listed
from ufr_desktop.crayon.cards.board_events import event_cards
from ufr_desktop.crayon.cards.pieces import FIRST_TRAIN, SHIPS
from ufr_desktop.crayon.draws import hands
from ufr_desktop.crayon.events import CardCut, FirstSeatTaken
from ufr_desktop.crayon.options import COLOURS, CrayonSetup, Options, require_company_count
from ufr_desktop.crayon.secret import Secret
from ufr_desktop.crayon.state import (
    SPENDING,
    Card,
    Company,
    PublicState,
    Purse,
    Railway,
    RealmState,
    Task,
    TaskKind,
    Train,
)
from ufr_desktop.crayon.state_builder import StateBuilder


def all_cards(board: Board, options: Options) -> list[Card]:
    """ID-1, ER-3: demands and events share one deck."""
    return sorted(board.cards) + [-number for number in event_cards(board) if options.events]


def set_up(boards: Mapping[Realm, Board], setup: CrayonSetup) -> StateBuilder:
    """ID-2, ER-4. With two realms, only Iron Dragon is dealt (UFR-2), or both (UFR-49)."""
    _require_playable(boards, setup)
    options, realm = setup.options, setup.options.realms[0]
    railways = {dealt: Railway(Train(FIRST_TRAIN[dealt])) for dealt in options.realms_dealt}
    companies = tuple(
        Company(entrant.name, entrant.colour, dict.fromkeys(Purse, 0), railways)
        for entrant in setup.companies
    )
    lands = {
        realm: RealmState({good.name: good.chips for good in boards[realm].goods.values()})
        for realm in options.realms
    }
    chores = [TaskKind.DEAL_FOREMEN, TaskKind.END_TURN] if realm is Realm.IRON_DRAGON else [TaskKind.END_TURN]
    table = PublicState(options, companies, lands, agenda=tuple(Task(kind, 0, realm) for kind in chores))
    builder = StateBuilder(boards, table, Secret(Streams(setup.seed)))
    builder.set_secret(
        decks={realm: builder.chance.shuffled(realm, all_cards(boards[realm], options)) for realm in lands}
    )
    if realm is Realm.IRON_DRAGON:
        builder.set_secret(ships=builder.chance.shuffled("ships", SHIPS))
    first = _cut_for_first_seat(builder)
    builder.set_table(order=tuple((first + seat) % len(companies) for seat in range(len(companies))))
    builder.emit(
        FirstSeatTaken(), f"{builder.name(first)} cuts the highest payoff and takes the first seat.", first
    )
    for dealt in options.realms_dealt:
        for company in builder.table.order:
            builder.credit(company, SPENDING[dealt], options.start_cash(dealt), "start")
            hands.deal(builder, company, dealt, options.opening_hand(dealt))
    return builder


def _cut_for_first_seat(builder: StateBuilder) -> int:
    """ID-3, ER-5: an event scores 0, and tied companies cut again."""
    cutting, deck = list(range(len(builder.table.companies))), builder.secret.decks[builder.realm]
    for _ in range(100):  # a home-made deck may hold nothing but equal cards
        if len(cutting) == 1:
            break
        scores = {}
        for company in cutting:
            card = builder.chance.cut("cut", deck)
            scores[company] = max((demand.payoff for demand in builder.board.cards.get(card, ())), default=0)
            builder.emit(CardCut(card=card, payoff=scores[company]), "", company)
        cutting = [company for company in cutting if scores[company] == max(scores.values())]
    return cutting[0]


def _require_playable(boards: Mapping[Realm, Board], setup: CrayonSetup) -> None:
    options, names = setup.options, [entrant.name for entrant in setup.companies]
    colours = {entrant.colour for entrant in setup.companies}
    require_company_count(len(names))
    if len(set(names)) < len(names) or not all(name.strip() for name in names):
        raise BadInput("Every company needs a name of its own.")
    if len(colours) < len(names) or not colours <= set(COLOURS):
        raise BadInput(f"Every company needs a colour of its own: {listed(COLOURS, 'or')}.")
    figures = [figure for target in options.targets.values() for figure in (target.cities, target.cash)]
    if not any(figures) or min(*figures, options.start_gp, options.start_ecu) < 0:
        raise BadInput("The goal must ask for something, and no figure can be negative.")
    for realm in options.realms:
        if realm not in boards or boards[realm].realm is not realm:
            raise BadInput(f"The goal {options.goal!r} needs a board for {realm.label}.")
        board, needed = boards[realm], len(names) * options.opening_hand(realm)
        if len(board.cards) < needed:
            raise BadInput(f"{board.name} has {len(board.cards)} demand cards, and this game needs {needed}.")
        if not board.majors:
            raise BadInput(f"{board.name} has no major city to build from.")
    if options.cross_over:
        dragon, europe = boards[Realm.IRON_DRAGON], boards[Realm.EURORAILS]
        needs = {
            f"a port and a water corner on {dragon.name}": dragon.ports and dragon.corners,
            f"a city on {dragon.name} that sells spells": any(
                city.sells_spells for city in dragon.cities.values()
            ),
            f"an exchange city on {dragon.name}": any(city.exchange for city in dragon.cities.values()),
            f"a ferry on {europe.name}": europe.ferries,
        }
        if missing := [need for need, met in needs.items() if not met]:
            raise BadInput(f"Crossing over needs {listed(missing)}.")
