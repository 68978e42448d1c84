"""A stranded player, a standstill and a rival's restart, at the real table."""

from tests.ui.crayon.helpers import DRAGON, EUROPE
from tests.ui.helpers import flush
from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.boards.model import section
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.state import NOBODY, Purse


def set_purse(rig, seat, purse, amount):
    company = rig.table.order[seat]
    rig.credit(company, purse, amount - rig.table.companies[company].purses[purse], "start")


def underground(*cash):
    def rig(position):
        for seat, amount in enumerate(cash):
            position.stand(seat, position.post("Uloggh"))
            set_purse(position, seat, Purse.GP, amount)

    return rig


def exchanged_everything(position):
    position.stand(0, position.post("Kola"))
    set_purse(position, 0, Purse.GP, 0)
    set_purse(position, 0, Purse.ECU_IRON_DRAGON, 45)


def rival_in_ireland(position):
    position.line(0, "London", "Dublin", "Cork")
    position.set_railway(ferries=(position.board.ferry_at[position.post("Dublin")].name,))
    position.stand(0, position.post("London"))
    position.stand(1, position.post("Cork"))


def test_an_upgrade_with_the_last_gp_asks_first_and_then_shows_the_way_out(sit):
    """UFR-46"""
    red = sit("iron-dragon", underground(10, 60), companies=2, restart=True)
    red.press("Upgrade")
    red.press("Sardar")
    assert "cannot pay the bribe" in red.prompt.text and red.view.cash == 10
    red.press("Go ahead")
    red.go()
    red.go()
    assert "you are stranded" in red.prompt.title
    red.press("Restart")
    red.press("Go ahead")
    assert red.view.cash == 60 and "stranded" not in red.prompt.title


def test_a_stranded_player_exchanges_with_one_click(sit):
    """UFR-46"""
    red = sit("ultimate", exchanged_everything)
    red.press("Exchange 45M")
    assert red.view.cash == 45 and "stranded" not in red.prompt.title


def test_a_stranded_player_builds_to_the_train(sit):
    """UFR-46"""

    def rig(position):
        start = position.post("Octomare")
        board = position.board
        for _ in range(3):
            first, start = start, max(board.neighbours[start], key=lambda post: board.posts[post].at[0])
        position.stand(0, start, came_from=first)

    red = sit("iron-dragon", rig)
    red.press("Build to the train")
    assert red.view.table.lands[DRAGON].track and "stranded" not in red.prompt.title


def test_a_game_in_which_nobody_can_move_is_ended_from_the_prompt(sit):
    """UFR-47"""
    table = sit("iron-dragon", underground(0, 3), companies=2)
    table.press("End and score")
    table.press("Go ahead")
    assert (table.view.table.finished, table.view.table.winner) == (True, table.view.table.order[1])


def test_a_rival_chooses_what_a_restart_leaves(sit):
    """ER-75"""
    table = sit(rig=rival_in_ireland, companies=2, restart=True)
    for button in ("More", "Restart", "Go ahead"):
        table.press(button)
    assert table.prompt.title.startswith(f"{table.view.name(table.view.table.order[1])}, which track stays?")
    for line in list(table.prompt.choices):
        table.press(line.text)
    assert table.prompt.main.text == "Keep\nnothing"
    table.press("Your train's way home")
    table.go()
    land = table.view.table.lands[EUROPE]
    assert set(land.track.values()) == {NOBODY} and len(land.track) > 10 and len(land.free_ferries) == 1


def test_a_stranded_player_is_taken_to_the_exchange(sit):
    """UFR-46"""

    def rig(position):
        exchanged_everything(position)
        spur = position.line(0, "Kola", "Railla")[:2]
        position.set_land(track={section(*pair): position.me for pair in spur})
        position.stand(0, spur[-1][1])

    red = sit("ultimate", rig)
    red.press("Go to Kola to exchange")
    red.press("Exchange 45M")
    assert red.view.cash == 45


def test_a_train_whose_hand_is_to_be_discarded_stands_without_a_question(sit):
    """ER-13"""

    def rig(it):
        it.line(0, "Holland", "Paris")
        it.stand(0, it.post("Holland"))

    red = sit(rig=rig)
    red.side.act(do.PickUp("Cheese"))
    hand, now = red.view.railway.hand, red.view.table.round
    assert red.prompt.main.text == "End turn…"
    red.side.controller.give_orders(red.side.seat, SeatOrders(discard=hand))
    flush()
    red.press("End turn")
    assert red.view.table.round > now
