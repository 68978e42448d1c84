import itertools
import re

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QColor, QFontInfo, QIcon, QImage, QPainter, QPalette, QRawFont

from tests.ui.board.helpers import pixels
from ufr_desktop.boards.packs.pack import find_pack, load_board
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.resources import bundled
from ufr_desktop.crayon.prices import Race
from ufr_desktop.ui.art import colours, crayon, fonts, icons
from ufr_desktop.ui.art.lettering import Words

pytestmark = pytest.mark.usefixtures("qapp")

ICONS = sorted(file.stem for file in bundled("assets", "icons").glob("*/*.svg"))


def ink(name, tint="black"):
    return pixels(icons.pixmap(name, 24, tint, ratio=1).toImage())


@pytest.mark.parametrize("face", [fonts.display, fonts.map_face, fonts.serif, fonts.text])
def test_each_face_is_the_bundled_one_and_can_spell_every_city(face):
    assert QFontInfo(face(20)).family() == face(20).family()
    cities = [name for realm in Realm for name in load_board(find_pack(realm.value)).cities]
    assert 0 not in QRawFont.fromFont(face(20)).glyphIndexesForString("Łódź Århus" + "".join(cities))


def test_every_bundled_good_has_an_icon():
    """ID-36: 29 goods and 26, of which twelve share a picture."""
    symbols = {good.symbol for realm in Realm for good in load_board(find_pack(realm.value)).goods.values()}
    assert len(symbols) == 43
    assert symbols <= set(ICONS)
    assert len({ink(symbol).tobytes() for symbol in symbols}) == 43


def test_every_icon_draws_something_in_its_tint():
    for name in [*ICONS, *Race]:
        drawn = ink(name, "#ff0000")
        seen = drawn[drawn[..., 3] > 100]
        assert len(seen) > 10, name
        assert seen[:, 0].min() > 240 and seen[:, 1:3].max() < 15, name


def test_a_name_is_found_whatever_its_case_and_spaces():
    assert (ink(Race.WEE_FOLK) == ink("wee-folk")).all()


def test_an_unknown_symbol_is_lettered():
    assert (ink("mithril") != ink("amber")).any()
    assert (ink("mithril") == ink("milk")).all()


def test_an_icon_follows_the_theme_and_the_screen(qapp):
    icon, before = icons.icon("train"), qapp.palette()
    dark = QPalette(before)
    dark.setColor(QPalette.ColorRole.WindowText, QColor("white"))
    qapp.setPalette(dark)
    try:
        drawn = pixels(icon.pixmap(QSize(100, 100), 3.0, QIcon.Mode.Normal).toImage())
    finally:
        qapp.setPalette(before)
    assert drawn.shape[:2] == (300, 300)
    assert drawn[drawn[..., 3] == 255].min() == 255


def test_the_application_icon_is_not_blank():
    assert pixels(icons.application().pixmap(32).toImage())[..., 3].mean() > 100


def test_every_asset_is_credited():
    patterns = re.findall(r"`(\w+/[^`]*)`", bundled("assets", "CREDITS.md").read_text("utf-8"))
    credited = {file for it in patterns for file in bundled("assets").glob(it + "*" * it.endswith("/"))}
    assert {file for file in bundled("assets").glob("*/**/*") if file.is_file()} <= credited


def test_every_game_icon_is_credited_by_name_to_an_author():
    sources, _, table = bundled("assets", "CREDITS.md").read_text("utf-8").partition("| Author | Icons |")
    rows = re.findall(r"^\| (.+) \| (.+) \|$", table, re.MULTILINE)
    files = bundled("assets", "icons").glob("*/*.svg")
    drawings = [file.read_text("utf-8") for file in files if file.parent.name != "actions"]
    originals = {re.search("<title>(.+)</title>", drawing)[1] for drawing in drawings}
    assert sorted(name for _, names in rows for name in names.split(", ")) == sorted(originals)
    assert [author for authors, _ in rows for author in authors.split(" or ") if author not in sources] == []


def stroke(key, seed=0, marked=False):
    image = QImage(120, 60, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.scale(100, 100)
        crayon.draw(painter, QPointF(0.1, 0.3), QPointF(1.1, 0.3), key, seed, 100, marked)
    return pixels(image)[..., 3] > 128


def test_crayon_lets_the_paper_through_and_each_stroke_is_its_own():
    assert 0.6 < stroke("red")[23:37, 15:105].mean() < 0.98
    assert (stroke("red", 1) != stroke("red", 2)).any()


def test_the_companies_differ_in_shape_on_track_and_on_swatches():
    for a, b in itertools.combinations(colours.COMPANY_COLOURS, 2):
        assert (stroke(a, marked=True) != stroke(b, marked=True)).sum() > 100, (a, b)

    def mark(key):
        drawn = pixels(colours.swatch_pixmap(key, 32, ratio=1).toImage())[6:26, 6:26, :3].astype(int)
        return np.abs(drawn - colours.colour(key).getRgb()[:3]).sum(2) > 150

    for a, b in itertools.combinations(colours.COMPANY_COLOURS, 2):
        assert (mark(a) != mark(b)).sum() > 40, (a, b)


def test_an_endless_name_is_cut_short():
    assert Words("x" * 5000, "bold", 10).width < 400
