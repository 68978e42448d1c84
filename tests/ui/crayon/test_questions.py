"""The rarer questions, each answered with the mouse."""

from PySide6.QtWidgets import QScrollArea

from tests.ui.crayon.helpers import DRAGON, EUROPE
from tests.ui.crayon.test_cross_over import quay
from tests.ui.helpers import flush
from ufr_desktop.boards.model import Terrain
from ufr_desktop.crayon.sea import seafaring
from ufr_desktop.crayon.state import Crossing, CrossingStage, Railway, TaskKind, Train


def discard_hand(player):
    player.press("More")
    player.press("Discard hand")


def test_a_rival_chooses_the_load_that_a_derailment_takes(sit):
    """ER-60"""

    def rig(it):
        it.stand(0, it.post("Madrid"))
        it.stand(1, it.post("Ruhr"), "Steel", "Beer")
        it.next_cards(-162)

    table = sit(rig=rig, companies=2, events=True)
    rival = table.view.table.order[1]
    discard_hand(table)
    assert table.prompt.title.startswith(f"{table.view.name(rival)}, choose a load")
    table.press("Beer")
    assert [it.good for it in table.view.table.companies[rival].railways[EUROPE].train.loads] == ["Steel"]


def test_the_fourth_card_is_discarded(sit):
    """ER-90"""
    red = sit(four_cards_eurorails=True)
    hand = red.view.railway.hand
    assert sum(card.isVisible() for card in red.layout.hands[EUROPE].cards) == 4
    red.press(red.prompt.choices[1].text)
    assert red.view.railway.hand == (hand[0], *hand[2:])
    assert {card.card for card in red.layout.hands[EUROPE].cards if card.isVisible()} == set(
        red.view.railway.hand
    )


def test_a_storm_asks_between_equally_near_ports(sit):
    """ID-75"""

    def rig(it):
        def tied(post):
            away = sorted(seafaring.steps_to(it.board, port).get(post, 999) for port in it.board.ports)
            return away[0] == away[1]

        sea = (post for post, one in enumerate(it.board.posts) if one.terrain is Terrain.SEA)
        it.stand(0, next(filter(tied, sea)), aboard="Vulture")
        it.next_cards(-137)

    red = sit("iron-dragon", rig, events=True)
    discard_hand(red)
    port = red.view.task.posts[1]
    red.click(port)
    assert red.view.train.at == port


def test_a_waiting_ship_is_asked_about_once_and_can_still_be_dismissed(sit):
    """UFR-37"""

    def rig(it):
        ferry = next(iter(it.boards[EUROPE].ports))
        ship = Crossing(
            "Serpent", EUROPE, ferry, CrossingStage.LANDED, 2, destination=quay(it.board, "Bluefeld")
        )
        it.stand(0, it.post("Kola"))
        it.set_company(
            crossing=ship, railways={**it.company.railways, EUROPE: Railway(Train("Freight", ferry))}
        )

    red = sit("ultimate", rig)
    red.go()
    red.press("Keep it")
    red.go()
    red.go()
    assert (red.view.task.kind, red.view.realm) == (TaskKind.PLAY, EUROPE)
    red.press("More")
    red.press("Cancel the ship's orders")
    red.go()
    red.go()
    assert (red.view.task.kind, red.view.realm) == (TaskKind.WAITING, DRAGON)
    red.press("Dismiss")
    red.press("Go ahead")
    assert red.view.company.crossing is None


def test_the_mover_picks_which_holder_of_a_ferry_to_pay(sit):
    """ER-45"""

    def rig(it):
        ferry = it.board.ferries[0]
        it.stand(0, ferry.ports[0])
        for rival in it.table.order[1:]:
            it.set_railway(rival, ferries=(ferry.name,))

    red = sit(rig=rig, companies=3)
    red.click(red.side.board.ferries[0].ports[1])
    second = red.prompt.choices[1].text
    red.press(second)
    assert [it.to for it in red.events("fee_paid")] == [second]


def test_foremen_are_drawn_and_picked(sit):
    """ID-43"""
    red = sit("iron-dragon", lambda rig: rig.stand(0, rig.post("Kola")))
    red.press("Foreman")
    red.press("Top of the deck")
    drawn = red.view.task.cards[0]
    red.press(drawn)
    assert red.view.company.foreman == drawn
    red.press("Foreman")
    red.press("Anyone")
    wanted = red.prompt.choices[0].text
    red.press(wanted)
    assert wanted.startswith(red.view.company.foreman) and red.view.cash == 60 - 1 - 5


def test_in_a_small_window_the_desk_grows_until_a_foreman_is_chosen(sit):
    red = sit("ultimate")
    window = red.manager.windows[0]
    window.showNormal()
    window.resize(1366, 740)
    flush()
    flush()
    words = red.layout.prompt.findChild(QScrollArea)
    assert words.verticalScrollBar().maximum() == 0
    assert words.height() == words.widget().heightForWidth(words.width())
    grown = red.layout.desk.height()
    red.keys("1")
    assert red.layout.desk.height() == 176 < grown
