"""Ultimate Fantasy Rails, as a session sees it."""

from collections.abc import Mapping
from typing import Any

from ufr_desktop.boards.pack import Pack, load_board
from ufr_desktop.core.game import Computer
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import victory
from ufr_desktop.crayon.game import CrayonGame
from ufr_desktop.crayon.state import State
from ufr_desktop.crayon.step import LANE
from ufr_desktop.play.games import Game
from ufr_desktop.storage.errors import Unsound


def rules(packs: Mapping[Realm, Pack]) -> CrayonGame:
    boards = {realm: load_board(pack) for realm, pack in packs.items()}
    for realm, board in boards.items():
        if board.realm is not realm:
            raise Unsound(f"its board for {realm.label} is one for {board.realm.label}")
    return CrayonGame(boards)


def computer(level: str) -> Computer[Any, Any]:
    from ufr_desktop.bots.crayon import computer as at_level  # only a process that thinks needs the planners

    return at_level(level)


def standings(game: CrayonGame, state: State) -> dict[str, Any]:
    view, realms = game.view(state, None), state.table.options.realms
    companies = [
        {
            "name": company.name,
            "colour": company.colour,
            "purses": {str(purse): amount for purse, amount in company.purses.items()},
            "cities": {str(realm): victory.progress(view, index, realm).cities for realm in realms},
            "resigned": company.resigned,
        }
        for index, company in enumerate(state.table.companies)
    ]
    return {"goal": state.table.options.goal, "companies": companies}


GAME = Game(
    state=State,
    packs=dict[Realm, Pack],
    rules=rules,
    computer=computer,
    players=lambda state: tuple(company.name for company in state.table.companies),
    round=lambda state: state.table.round,
    winners=lambda state: () if state.table.winner is None else (state.table.winner,),
    seed=lambda state: state.secret.streams.seed,
    standings=standings,
    actor="company",
    table_realm=LANE,
    fixtures=lambda game: tuple(game.boards.values()),
)
