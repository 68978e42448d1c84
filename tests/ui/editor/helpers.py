"""Mouse and keys on the editor's window."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from tests.mapmaking.editing.helpers import spot
from tests.ui.helpers import flush

LEFT = Qt.MouseButton.LeftButton


class Driver:
    def __init__(self, window, qtbot):
        self.window, self.bench, self._qtbot = window, window.bench, qtbot
        window.resize(1100, 700)
        window.activateWindow()
        flush()

    @property
    def design(self):
        return self.bench.design

    @property
    def said(self):
        return self.window.notice.message.text

    @property
    def problems(self):
        found = self.window.problems.list
        return [found.item(row).text() for row in range(found.count())]

    def press(self, text):
        buttons = self.window.findChildren(QAbstractButton)
        button = next(it for it in buttons if it.isVisible() and it.text().replace("&", "") == text)
        assert button.isEnabled()
        QTest.mouseClick(button, LEFT, pos=QPoint(10, button.height() // 2))
        flush()

    def tab(self, name):
        bar = self.window.tabs.tabBar()
        place = [bar.tabText(number) for number in range(bar.count())].index(name)
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(place).center())

    def _pixel(self, place):
        at = QPointF(*self.design.point(spot(*place)))
        return self.window.view.viewportTransform().map(at).toPoint()

    def click(self, *place):
        """A column and a row, and True in the Underground."""
        self.window.view.setFocus()
        QTest.mouseClick(self.window.view.viewport(), LEFT, pos=self._pixel(place))
        flush()

    def drag(self, *places, release=True):
        viewport, pixels = self.window.view.viewport(), [self._pixel(place) for place in places]
        self.window.view.setFocus()
        QTest.mousePress(viewport, LEFT, pos=pixels[0])
        for pixel in pixels[1:]:
            QTest.mouseMove(viewport, pixel)
        if release:
            QTest.mouseRelease(viewport, LEFT, pos=pixels[-1])
        flush()

    def enter(self, *texts):
        """Each into whatever has the keyboard, with Enter after it."""
        for text in texts:
            QTest.keyClicks(QApplication.focusWidget(), text)
            QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)

    def key(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(self.window.windowHandle(), key, modifier)
        flush()

    def until(self, done, seconds=20):
        self._qtbot.waitUntil(lambda: bool(done()), timeout=seconds * 1000)

    def settle(self):
        """Until all is saved and checked."""
        self.bench._pause.start(0)
        self.until(lambda: not (self.bench.unsaved or self.bench.checking))
