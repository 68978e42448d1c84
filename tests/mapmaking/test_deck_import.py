import io
import unicodedata
import zipfile
from datetime import date

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ufr_desktop.boards.model import Demand
from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.pack import find_pack, load_board
from ufr_desktop.core.errors import BadInput
from ufr_desktop.mapmaking.deck_import import read_deck_file

CLEAN = """card,load,city,payoff
1,Cheese,Lyon,9
1,Oil,München,21
1,Wine,Oslo,34
2,Cork,Cork,50
2,Beer,Zürich,12
2,Ham,Wien,15
"""
ROWS = [[int(cell) if cell.isdigit() else cell for cell in line.split(",")] for line in CLEAN.splitlines()]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    board = load_board(find_pack("eurorails"))
    path = tmp_path_factory.mktemp("deck") / "deck.csv"

    def read(content, sheet=None):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_deck_file(path, board, sheet)

    return read


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def test_a_clean_deck(read):
    assert read(CLEAN) == {
        1: (Demand("Cheese", "Lyon", 9), Demand("Oil", "München", 21), Demand("Wine", "Oslo", 34)),
        2: (Demand("Cork", "Cork", 50), Demand("Beer", "Zürich", 12), Demand("Ham", "Wien", 15)),
    }


FORMS = {
    "semicolons": CLEAN.replace(",", ";"),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "tabs in UTF-16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "mark": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "title with commas": "Our deck, typed in May, 2020\n;;;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\n2,Cork", "\n,,,\n\n2,Cork"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "column order": "\n".join(",".join(reversed(line.split(","))) for line in CLEAN.splitlines()),
    "notes column": CLEAN.replace("payoff", "payoff,notes").replace("Lyon,9", 'Lyon,9,"torn,\nbut legible"'),
    "headings": CLEAN.replace("card,load,city,payoff", "Card #,Good,Destination,Payoff (M)"),
    "header again": CLEAN.replace("2,Cork", "card,load,city,payoff\n2,Cork"),
    "case and spaces": CLEAN.upper().replace(",", " , "),
    "quoted": "\n".join('"' + line.replace(",", '", "') + '"' for line in CLEAN.splitlines()),
    "no accents": CLEAN.replace("ü", "u"),
    "accents spelt out": CLEAN.replace("ü", "ue"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "number only once": CLEAN.replace("1,Oil", ",Oil").replace("1,Wine", ",Wine"),
    "card numbers": CLEAN.replace("1,Oil", "001,Oil")
    .replace("1,Wine", "#1,Wine")
    .replace("2,Ham", "2.0,Ham"),
    **{
        pay: CLEAN.replace(",12", f",{pay}")
        for pay in ("12M", "12 GP", "€12", "12\xa0m ECU", "12.0", '"12,00"')
    },
    "exponents": CLEAN.replace("1,Oil,München,21", "1E+00,Oil,München,2.10E+01"),
    "units": CLEAN.replace("payoff\n", "payoff\n-,,,[M ECU]\n"),
    "total and comment": CLEAN + "Total,,,141\n# typed in May, twice\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "xlsx": workbook(Deck=ROWS),
    "xlsx with a cover": workbook(Cover=[["Ours"]], Deck=[["Title"], [], *([None, *row] for row in ROWS)]),
    "xlsx with a formula's result": workbook(Deck=[*ROWS[:-1], [2.0, "Ham", "Wien", 14.999999999999998]]),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_deck_as_people_save_it_is_the_clean_deck(read, form):
    assert read(FORMS[form]) == read(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        *(
            (",12", f",{pay}", "line 6: the payoff")
            for pay in ("12.5", '"1,200"', "1.000", "-12", "0", "1 2", "12k", "")
        ),
        (",12", ",12,5", 'line 6: "5" is in a column that has no heading'),
        ("München", "Munich", 'line 3: unknown city "Munich"; did you mean "München"'),
        ("Oil,München", "München,Oil", 'line 3: unknown load "München"'),
        ("1,Wine", "2,Wine", "card 1 has 2 demands"),
        ("\n2,", "\n#N/A,", 'line 5: the card number "#N/A"'),
        (",12", ",1.25E+01", "line 6: the payoff"),
        ("1,Cheese", "one,Cheese", 'line 2: the card number "one"'),
        ("payoff", "payoff,Payment", "line 1: more than one column could be the payoff"),
        ("city", "place", "line 1: the header has no column for the city"),
        ("card,load,city,payoff\n", "", "there is no header"),
        ("Lyon", '"Lyon', "line 2: "),
        (CLEAN, "", "the file is empty"),
        (CLEAN, "card,load,city,payoff", "no demands"),
        (CLEAN, "\0\1\2\3 binary \0", "not text"),
    ],
)
def test_a_doubtful_deck_is_refused_with_the_cause(read, old, new, message):
    with pytest.raises(BadInput, match=message):
        read(CLEAN.replace(old, new))


def test_two_sheets_with_decks_need_a_choice(read):
    both = workbook(Old=ROWS[:4], New=ROWS)
    with pytest.raises(BadInput, match='"Old" and "New" each hold a deck'):
        read(both)
    assert read(both, "new") == read(CLEAN)


def test_a_payoff_that_excel_made_a_date_is_refused(read):
    with pytest.raises(BadInput, match='sheet "Deck", line 7: the payoff "2020-01-05'):
        read(workbook(Deck=[*ROWS[:-1], [2, "Ham", "Wien", date(2020, 1, 5)]]))


def test_workbooks_that_cannot_be_read(read):
    with pytest.raises(BadInput, match="not a sound xlsx"):
        read(workbook(Deck=ROWS)[:-50])
    with pytest.raises(BadInput, match=r"old \.xls"):
        read(b"\xd0\xcf\x11\xe0\xa1\xb1")
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * (limits.PACK_BYTES + 1))
    with pytest.raises(BadInput, match="over the limit"):
        read(out.getvalue())


@settings(max_examples=200)
@given(st.sampled_from([it for it in FORMS.values() if isinstance(it, bytes)] + [CLEAN.encode()]), st.data())
def test_a_damaged_deck_gives_whole_cards_or_a_message(read, sound, data):
    at = data.draw(st.integers(0, len(sound)))
    patch = data.draw(st.binary(max_size=3) | st.text(',;"\n\t 1M.#', max_size=3).map(str.encode))
    try:
        cards = read(sound[:at] + patch + sound[at + data.draw(st.integers(0, 3)) :])
    except BadInput as error:
        assert "deck.csv" in str(error)
    else:
        assert [len(card) for card in cards.values()] == [3, 3]
