"""The manual's pages: reading them, finding a rule, and searching."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QGuiApplication,
    QImage,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)

from ufr_desktop.core.resources import bundled
from ufr_desktop.core.text import folded
from ufr_desktop.ui.art import fonts
from ufr_desktop.ui.widgets import theme

RULE = re.compile(r"\b(UFR|ID|ER|DE)[- ]?(\d+)\b", re.IGNORECASE)
RULE_PAGES = {"UFR": "crossover.md", "ID": "iron-dragon.md", "ER": "eurorails.md", "DE": "18de.md"}
_CITED = re.compile(r"(?<![*\[`\w-])(?:UFR|ID|ER|DE)-\d+\b(?![`\]])")
_LISTED_RULE = re.compile(r"^- (?=\*\*(?:UFR|ID|ER)-\d)", re.MULTILINE)
_GUIDE = ("playing", "teams", "network-play", "saves", "computer-players", "playing-18de", "18de")
_FOR_DEVELOPERS = {"architecture", "developing", "figures"}
_PICTURE_WIDTH = 660


@dataclass(frozen=True)
class ManualPlace:
    page: "Page"
    position: int
    label: str  # the rule or heading that it falls under
    text: str

    @cached_property
    def letters(self) -> str:
        return " ".join(map(folded, self.text.split()))


class Page:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._text = path.read_text(encoding="utf-8")
        self.title = self._text.partition("\n")[0].lstrip("# ")

    @cached_property
    def document(self) -> QTextDocument:
        document = QTextDocument()
        document.setUndoRedoEnabled(False)
        document.setDefaultFont(fonts.serif(17))
        document.setDocumentMargin(22)
        document.setBaseUrl(QUrl.fromLocalFile(str(self.path)))
        text = _LISTED_RULE.sub("\n", self._text)  # a rule's number is bullet enough
        parts = text.split("```")  # every other part is code
        parts[::2] = [_CITED.sub(r"[\g<0>](rule:\g<0>)", part) for part in parts[::2]]
        features = QTextDocument.MarkdownFeature
        document.setMarkdown("```".join(parts), features.MarkdownDialectGitHub | features.MarkdownNoHTML)
        self._dress(document)
        return document

    @cached_property
    def places(self) -> list[ManualPlace]:
        found, label = [], self.title
        for block in _blocks(self.document):
            if block.blockFormat().headingLevel():
                label = block.text()
            label = _rule_defined(block) or label
            found.append(ManualPlace(self, block.position(), label, block.text()))
        return found

    @property
    def headings(self) -> list[ManualPlace]:
        pairs = zip(self.places, _blocks(self.document), strict=True)
        return [place for place, block in pairs if block.blockFormat().headingLevel() == 2]

    def _dress(self, document: QTextDocument) -> None:
        cursor = QTextCursor(document)
        cursor.beginEditBlock()
        for block in _blocks(document):
            cursor.setPosition(block.position())
            shape = block.blockFormat()
            code = shape.nonBreakableLines()
            shape.setNonBreakableLines(False)
            if cursor.currentTable() is None and not code:
                shape.setTopMargin(20 if shape.headingLevel() > 1 else 4)
                shape.setBottomMargin(7)
            cursor.setBlockFormat(shape)
            for run in block.textFormats():
                change = self._style(document, run.format, shape.headingLevel() > 0, code)
                if change is not None:
                    cursor.setPosition(block.position() + run.start)
                    cursor.setPosition(cursor.position() + run.length, QTextCursor.MoveMode.KeepAnchor)
                    cursor.mergeCharFormat(change)
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                grid = frame.format()
                grid.setBorderCollapse(True)
                grid.setBorder(1)
                grid.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                grid.setBorderBrush(QColor(theme.LINE))
                grid.setCellPadding(5)
                grid.setBottomMargin(10)
                grid.setTopMargin(8)
                frame.setFormat(grid)
        cursor.endEditBlock()

    def _style(
        self, document: QTextDocument, run: QTextCharFormat, heading: bool, code: bool
    ) -> QTextCharFormat | None:
        if run.isImageFormat():
            picture = run.toImageFormat()
            image = QImage(str(self.path.parent / picture.name()))
            width = min(image.width(), _PICTURE_WIDTH)
            if width:  # left to itself, Qt would shrink it coarsely
                pixels = round(width * QGuiApplication.primaryScreen().devicePixelRatio())
                image = image.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
                picture.setName(f"picture:{picture.name()}")
                picture.setWidth(width)
                document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(picture.name()), image)
            return picture
        change = QTextCharFormat()
        if (code or run.fontFixedPitch()) and not heading:
            change.setProperty(QTextFormat.Property.FontPixelSize, 14)
            return change
        if not (heading or run.isAnchor()):
            return None
        change.setForeground(QColor(theme.OXBLOOD))
        if heading:
            change.setFontFamilies([fonts.DISPLAY])
        return change


class Pages:
    """The players' guide, the rules, then the pages for look-up."""

    def __init__(self) -> None:
        paths = sorted(bundled("docs").glob("*.md"))
        pages = {path.stem: Page(path) for path in paths if path.stem not in _FOR_DEVELOPERS}
        guide = [pages.pop(name) for name in _GUIDE if name in pages]
        self.rules = {game: Page(bundled("docs", "rules", name)) for game, name in RULE_PAGES.items()}
        rulings = Page(bundled("docs", "rules", "rulings.md"))
        self.all = [*guide, *self.rules.values(), rulings, *pages.values()]

    def rule(self, number: str) -> ManualPlace | None:
        """Where a rule such as `UFR-20`, `id 71` or `ID-71/121` is stated."""
        match = RULE.match(number.strip())
        if not match:
            return None
        game = match[1].upper()
        return next((place for place in self.rules[game].places if place.label == f"{game}-{match[2]}"), None)

    def search(self, query: str) -> list[ManualPlace]:
        """The rules and sections with all these words, whatever their accents or case, the closest first."""
        words = [word for word in map(folded, query.split()) if word]
        found: list[tuple[int, ManualPlace]] = []
        for page in self.all if words else []:
            for _, section in groupby(page.places, key=lambda place: place.label):
                hits = [({word for word in words if word in place.letters}, place) for place in section]
                if set().union(*(seen for seen, _ in hits)) == set(words):
                    seen, place = max(hits, key=lambda hit: len(hit[0]))
                    found.append((-len(seen), place))
        rule = self.rule(query)
        others = [place for _, place in sorted(found, key=lambda hit: hit[0]) if place is not rule]
        return [rule, *others] if rule else others


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def _rule_defined(block: QTextBlock) -> str:
    """A rule's own paragraph begins with its number in bold."""
    match = RULE.match(block.text())
    if not match:
        return ""
    cursor = QTextCursor(block)
    cursor.movePosition(QTextCursor.MoveOperation.NextCharacter)
    return match[0] if cursor.charFormat().fontWeight() >= QFont.Weight.Bold.value else ""
