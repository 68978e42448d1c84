from collections import Counter

from ufr_desktop.core.chance import Chance, Streams
from ufr_desktop.core.game import digest
from ufr_desktop.core.text import counted, folded, listed


def test_a_digest_ignores_the_order_of_a_dict_with_any_keys():
    assert digest({10: "a", 2: "b"}) == digest({2: "b", 10: "a"}) != digest({2: "a", 10: "b"})


def test_a_stream_goes_on_where_it_was_saved_whatever_other_streams_do():
    whole, first = Chance(Streams(5)), Chance(Streams(5))
    rolls = first.roll("dice", 3)
    first.shuffled("cards", range(20))
    assert rolls + Chance(first.streams).roll("dice", 3) == whole.roll("dice", 6)


def test_chance_marks_the_step_as_revealing():
    chance = Chance(Streams(1))
    assert not chance.revealed
    assert chance.draw((1, 2, 3)) == (3, (1, 2))
    assert chance.revealed


def test_dice_and_shuffles_are_even():
    chance = Chance(Streams(2))
    faces = Counter(chance.roll("dice", 6000))
    orders = Counter(chance.shuffled("cards", "abc") for _ in range(6000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6] and len(orders) == 6
    assert all(880 < count < 1120 for count in (*faces.values(), *orders.values()))


def test_names_fold_and_list():
    assert [folded(it) for it in ("Łódź", "KØBENHAVN", "Ozu-Zarkh")] == ["lodz", "kobenhavn", "ozuzarkh"]
    assert [listed("ABC"[:count]) for count in range(4)] == ["", "A", "A and B", "A, B and C"]
    assert (counted(1, "step"), counted(0, "step")) == ("1 step", "0 steps")
