"""What each edit does to a design, and to the pack that is written from it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.boards.helpers import contents, sample
from tests.mapmaking.editing.helpers import files_of, findings, island, sample_design, spot
from ufr_desktop.boards.model import Terrain
from ufr_desktop.boards.packs.pack import Pack, find_pack, load_board
from ufr_desktop.core.realm import Realm
from ufr_desktop.mapmaking.editing import brushes, card_edits, ground_edits, place_edits, sheet_edits
from ufr_desktop.mapmaking.editing.building import board_of
from ufr_desktop.mapmaking.editing.design import CannotEdit, Thing, ThingKind
from ufr_desktop.mapmaking.editing.opening import design_of, unfinished_board
from ufr_desktop.mapmaking.editing.proof import first_proof, make_proof
from ufr_desktop.mapmaking.editing.review import dealt_deck

CITY = ThingKind.CITY


def dealt(design, cards=24):
    return card_edits.set_cards(design, dealt_deck(files_of(design), cards, 1))


def with_river(design, name="Wye"):
    way = brushes.Waterway(design, (9.5, 5.5))
    way.lead_to((10, 12.5))
    return ground_edits.draw_river(design, name, way.edges)


@pytest.mark.parametrize(
    "name", ["", *(pytest.param(name, marks=pytest.mark.long) for name in (*Realm, "sleeping-wyrm"))]
)
def test_a_pack_is_the_same_board_after_a_trip_through_the_editor(name):
    pack = find_pack(str(name)) if name else sample()
    before, after = contents(load_board(pack)), contents(load_board(Pack(files_of(design_of(pack)))))
    if not name:  # the sample's coast does not fit its mileposts, so it is redrawn
        del before["art"], after["art"]
    assert after == before


def test_a_file_that_an_edit_does_not_touch_keeps_its_authors_text():
    design, typed = sample_design(), sample().files
    wording = first_proof(design, typed).wording
    files = make_proof(ground_edits.paint_terrain(design, [spot(4, 1)], Terrain.ALPINE), wording).files
    assert [name for name, text in typed.items() if files[name] != text] == ["terrain.txt"]


def test_a_new_board_has_events_on_its_own_places_in_proportion_to_its_deck():
    """UFR-54: EuroRails has 20 events to 146 demand cards."""
    design = with_river(island())
    few, many = (board_of(dealt(design, cards)).events for cards in (24, 73))
    assert (len(few), len(many)) == (3, 10)
    assert {river for event in many for river in event.rivers} == {"Wye"}
    assert {city for event in many for city in event.cities} <= design.cities.keys()
    assert not [text for text in findings(dealt(design)) if "event" in text]


def test_a_new_name_reaches_the_cards_and_a_deleted_city_breaks_them():
    design = dealt(island())
    asking = [number for number, card in design.cards.items() if any(it.city == "Dene" for it in card)]
    renamed, _ = place_edits.rename(design, Thing(CITY, "Dene"), "  Din  Bych ")
    assert [n for n, card in renamed.cards.items() if any(it.city == "Din Bych" for it in card)] == asking
    deleted = place_edits.delete(design, Thing(CITY, "Dene"))
    assert deleted.cards == design.cards == design_of(Pack(files_of(deleted))).cards
    assert any(
        text.startswith(f"Cards {asking[0]}, ") and "no city called Dene" in text
        for text in findings(deleted)
    )
    with pytest.raises(CannotEdit, match='already one called "Aston"'):
        place_edits.rename(design, Thing(CITY, "Dene"), "ASTON")


def test_all_problems_come_at_once_in_the_players_words():
    design = ground_edits.paint_water(island(Realm.IRON_DRAGON), spot(5, 10).around(), sailed=True)
    design, _ = place_edits.add_port(design, spot(10, 7))
    design = card_edits.add_good(design, "Leeks", "")
    assert findings(design)[:4] == [
        "No city supplies Leeks.",
        "The deck has 0 cards; six companies need 21 or more.",
        "Y Rhŷl is unreachable: no track can join it to Aston.",
        'The port "Port 1" has no open sea next to it.',
    ]


@pytest.mark.parametrize("clicked", [spot(10, 4), spot(10, 2)], ids=["inland", "afloat"])
def test_a_port_that_is_put_near_the_shore_goes_to_it(clicked):
    design, thing = place_edits.add_port(island(Realm.IRON_DRAGON), clicked)
    assert design.ports[thing.name].row == 3


def test_corners_keep_to_a_frame_that_grows_unless_they_were_moved():
    design, _ = place_edits.set_corner(island(Realm.IRON_DRAGON), "West", spot(1, 8))
    design = place_edits.delete(design, Thing(ThingKind.CORNER, "North"))
    assert sheet_edits.resize(design, 30, 20).corners == {"East": spot(29, 0), "West": spot(1, 8)}
    with pytest.raises(CannotEdit, match="Bray and Dene would be cut off"):
        sheet_edits.resize(design, 12, 16)


def test_a_traced_board_has_its_pictures_shape():
    assert sheet_edits.size_like(1200, 1440) == (60, 83)
    assert all(side in sheet_edits.SIDES for side in sheet_edits.size_like(1, 9000))


SPOTS = st.builds(spot, st.integers(-1, 20), st.integers(-1, 16))
EDITS = {
    "land": lambda design, at, _: ground_edits.paint_land(design, brushes.under_brush(design, at, 2)),
    "sea": lambda design, at, _: ground_edits.paint_water(design, brushes.under_brush(design, at, 3), True),
    "lake": lambda design, at, _: ground_edits.paint_water(design, brushes.under_brush(design, at, 2), False),
    "region": lambda design, at, _: ground_edits.paint_region(
        design, brushes.under_brush(design, at, 3), "A #b"
    ),
    "city": lambda design, at, _: place_edits.add_city(design, at, Terrain.MAJOR_CITY)[0],
    "move": lambda design, at, _: place_edits.move(design, Thing(CITY, "Aston"), design.point(at)),
    "port": lambda design, a, b: (
        place_edits.add_ferry(design, a, b)
        if design.realm is Realm.EURORAILS
        else place_edits.add_port(design, a)
    )[0],
    "rub": lambda design, at, _: ground_edits.rub_out(design, design.point(at)),
    "resize": lambda design, at, _: sheet_edits.resize(design, at.column + 12, at.row + 10, at.row % 2),
    "rules": lambda design, at, _: sheet_edits.change_realm(design, list(Realm)[at.row % 2]),
}


def rules_of(board):
    posts = [(post.cell, post.terrain, post.region, post.seas) for post in board.posts]
    return (
        posts,
        board.gaps,
        board.cities,
        board.ports,
        board.ferries,
        board.corners,
        board.sea_links,
        board.events,
    )


def check_edits(realm, edits):
    design = with_river(island(realm))
    for name, a, b in edits:
        try:
            design = EDITS[name](design, a, b)
        except CannotEdit:
            continue
    assert rules_of(unfinished_board(files_of(design))) == rules_of(board_of(design))


ANY_EDITS = given(
    st.sampled_from(Realm),
    st.lists(st.tuples(st.sampled_from(sorted(EDITS)), SPOTS, SPOTS), min_size=4, max_size=12),
)
test_any_edits_give_a_pack_that_reads_back = settings(max_examples=8)(ANY_EDITS(check_edits))


@pytest.mark.long
@settings(max_examples=600)
@ANY_EDITS
def test_many_edits_give_packs_that_read_back(realm, edits):
    check_edits(realm, edits)
