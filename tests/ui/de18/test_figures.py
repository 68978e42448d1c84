"""What the table works out for the players, and how it words it."""

from tests.de18.helpers import ANN, BERLIN_LEIPZIG, BOB, position
from ufr_desktop.de18.actions import LayTile
from ufr_desktop.ui.de18.finances.bank import PieceSupply, TrainTable
from ufr_desktop.ui.de18.finances.earnings import EarningsSheet
from ufr_desktop.ui.de18.finances.sheets import PlayerSheet
from ufr_desktop.ui.de18.words import by_player, holders


def texts(person, kind):
    return [[cell.text for cell in row.cells] for row in person.screen.findChild(kind).rows()]


def test_no_figure_follows_a_name():
    state = position().player(0, name="Player 1").player(1, name="Player 2").state
    assert holders(state, (2, 1, 0)) == "Player 1 holds 2 shares and Player 2 holds 1"
    assert holders(state, (0, 0, 0)) == "No player holds a share"
    assert by_player(state, (15, 7, 0)) == "$15 to Player 1 and $7 to Player 2"


def test_half_a_dollar_a_share_is_not_rounded_away(sit):
    """DE-57"""
    game = position().tiles(BERLIN_LEIPZIG).company("BP", at="I9", trains="2-0")
    assert (
        "At $12.50 a share, it pays $25 to Ann."
        in sit(game.operating_round().pass_until("run").state).reads()
    )


def test_an_unused_bridge_is_pointed_out_before_the_run(sit):
    """DE-6"""
    game = position().tiles(J14=("57", 0)).company("BD", at="J14", trains="2-0", privates=("UBC",))
    me = sit(game.operating_round().pass_until("run").state)
    assert "a bridge in Dresden would raise the best run from $30 to $40" in me.reads()
    assert "the best there is" not in me.reads() and "UBC (2 bridges left)" in me.reads()
    me.push("Place it")
    assert "Revenue $40, the best there is" in me.reads() and me.buttons("Place it") == []
    assert me.screen.findChild(PieceSupply).facts() == "1 bridge left (BD)"


def test_border_tiles_are_pointed_out_only_where_they_raise_the_run(sit):
    """DE-108"""
    tiles = {"C9": ("9", 2), "D10": ("14", 1), "E11": ("8", 2), "F10": ("63", 0), "G9": ("9", 1)}
    tiles |= {"H8": ("8", 5), "I9": ("593", 0), "J8": ("9", 1)}

    def reads(train):
        game = position("5-1", edition="draft").tiles(tiles)
        game.company("BD", at="I9", trains=train, privates=("WEC", "EEC"))
        return sit(game.operating_round().state).reads()

    assert "W tile on Amsterdam and the E tile on Warsaw would raise the best run from $190 to $290" in reads(
        "5-0"
    )
    assert "would raise" not in reads("4-0")


def test_the_mines_left_are_counted_down(sit):
    """DE-8"""
    game = position().tiles(G15=("57", 0)).company("BD", at="G15", privates=("MAJC",))
    me = sit(game.player(BOB, privates=("MINC",)).operating_round().state)
    me.make(LayTile("G17", "9", 0, "MAJC"))
    assert "MAJC (2 mines left)" in me.reads()
    assert me.screen.findChild(PieceSupply).facts() == "1 mine left (Bob) · 2 mines left (BD)"


def test_the_earnings_list_each_run_and_what_the_players_got(sit):
    """DE-57"""
    game = (
        position().tiles(BERLIN_LEIPZIG).company("BP", size=5, held={ANN: 2, BOB: 1}, at="I9", trains="2-0")
    )
    me = sit(game.operating_round().pass_until("run").state)
    assert texts(me, EarningsSheet) == []
    me.push("Pay half")
    assert texts(me, EarningsSheet) == [["OR 2.1", "ran", "50"], ["", "paid", "½ 15"]]
    me.controller.undo()
    assert texts(me, EarningsSheet) == []


def test_liquidity_counts_the_shares_that_can_be_sold(sit):
    """DE-22, DE-84: Ann can leave BP to Bob, but not in a crisis. Nobody can take BD from her."""
    game = position().company("BP", size=5, held={ANN: 3, BOB: 2}).company("BD").player(ANN, cash=7)
    cell = sit(game.stock_round().state).screen.findChild(PlayerSheet).rows()[ANN].cells[4]
    assert (cell.text, cell.about[-4:]) == ("$307", "$107")


def test_the_first_4_train_is_shown_to_make_the_2_plus_obsolete(sit):
    """DE-62"""
    me = sit(position("4-0").company("BD", at="I9", cash=400).operating_round().pass_until("trains").state)
    assert "every 2-train rusts. Every 2+-train becomes obsolete." in me.reads()
    table = me.screen.findChild(TrainTable)
    table.grab()
    assert [text[:7] for _, text in table.tips if "become obsolete" in text] == ["Phase 4"]
