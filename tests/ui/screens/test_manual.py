import re

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl

from tests.ui.helpers import click, flush, press
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.resources import bundled
from ufr_desktop.core.text import folded
from ufr_desktop.ui.screens.manual_pages import Pages

LAST_RULES = {"UFR": 48, "ID": 83, "ER": 90, "DE": 109}


@pytest.fixture(scope="module")
def pages(qapp):
    return Pages()


def test_every_rule_can_be_opened(pages):
    for game, last in LAST_RULES.items():
        for number in range(1, last + 1):
            assert re.match(rf"{game}-{number}\b", pages.rule(f"{game}-{number}").text)
    assert pages.rule("ID-71/121") == pages.rule("id 71")
    assert pages.rule("UFR-450") is None


def test_every_rule_that_the_program_cites_is_in_the_manual(pages):
    sources = [*bundled("docs").rglob("*.md"), *bundled("ufr_desktop").rglob("*.py")]
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    cited = set(re.findall(r"\b(?:UFR|ID|ER|DE)-\d+", text))
    assert len(cited) > 300 and [rule for rule in cited if pages.rule(rule) is None] == []


def links(path):
    """Each link within the project: the file that it leads to, and the heading there, if any."""
    for name, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text(encoding="utf-8")):
        yield (path.parent / name if name else path).resolve(), heading


def test_every_link_in_the_docs_leads_to_a_file_and_a_heading(pytestconfig):
    root = pytestconfig.rootpath
    found = [link for path in [*root.glob("*.md"), *root.glob("docs/**/*.md")] for link in links(path)]
    assert len(found) > 50 and [path for path, _ in found if not path.exists()] == []
    for path, heading in found:
        if heading:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert folded(heading) in map(folded, headings), f"{path.name}#{heading}"


def test_the_manual_has_every_page_but_the_developers_and_links_only_to_its_own(pages):
    shown = {page.path.resolve() for page in pages.all}
    left_out = {path.stem for path in bundled("docs").rglob("*.md") if path.resolve() not in shown}
    assert left_out == {"architecture", "developing", "figures"}
    assert {path for page in shown for path, _ in links(page) if path.suffix == ".md"} <= shown
    assert pages.search("SQLite") == []


def test_search_ignores_accents_and_case_and_puts_a_rule_first(pages):
    assert "München" in pages.search("MUNCHEN")[0].text
    assert "UFR-35" in [place.label for place in pages.search("charge waiting")]
    assert pages.search("er-76")[0].text.startswith("ER-76")
    assert pages.search("?!") == []


def test_a_refusal_links_to_its_rule(manager, toy):
    window = manager.windows[0]
    toy.refuse(Refusal("UFR-35", "Pay first."))
    click(window.notice.buttons["UFR-35"])
    flush()
    manual = manager.window_set.dialog("manual")
    lines = [manual.text.cursorForPosition(QPoint(80, y)).block().text() for y in range(0, 200, 10)]
    assert any(line.startswith("UFR-35 Every full turn") for line in lines) and not manual.isModal()
    manual.text.anchorClicked.emit(QUrl("rule:ID-46"))
    assert manual.place.label == "ID-46"
    manual.back()
    assert manual.place.label == "UFR-35"
    toy.refuse(Refusal("ER-30", "No turning here."))
    press(window, Qt.Key.Key_F1)
    assert manual.place.label == "ER-30"
