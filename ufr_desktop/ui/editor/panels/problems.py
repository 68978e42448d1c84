"""The list of all that is wrong with the board. A click goes to the place."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListWidgetItem, QWidget

from ufr_desktop.core.text import counted
from ufr_desktop.mapmaking.editing.review import Finding
from ufr_desktop.ui.art import icons
from ufr_desktop.ui.editor.controls import sentence_list
from ufr_desktop.ui.editor.map.overlays import AMBER
from ufr_desktop.ui.editor.workbench import Workbench
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import Label, column, row, set_role

_MOST = 300


class ProblemList(QWidget):
    chosen = Signal(object)  # a `Finding`

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self._findings: tuple[Finding, ...] = ()
        self.summary, self._checking = Label(), Label(role="muted")
        self.list = sentence_list("Problems")
        for signal in (self.list.itemClicked, self.list.itemActivated):
            signal.connect(lambda item: self.chosen.emit(self._findings[self.list.row(item)]))
        self.setLayout(column(row(self.summary, None, self._checking), self.list, spacing=3, margin=8))
        bench.reviewed.connect(self._refresh)
        bench.edited.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._checking.setText("Checking…" if self._bench.checking else "")
        if (review := self._bench.review) is None:
            return
        warnings = sum(finding.warning for finding in review.findings)
        errors = len(review.findings) - warnings
        words = f"{counted(errors, 'problem')} to put right" if errors else "Ready to play"
        self.summary.setText(f"{words}, {counted(warnings, 'warning')}" if warnings else words)
        set_role(self.summary, "warning" if errors else "good")
        if review.findings[:_MOST] != self._findings:
            self._findings = review.findings[:_MOST]
            self.list.clear()
            for finding in self._findings:
                icon = icons.icon("info", AMBER) if finding.warning else icons.icon("warning", theme.OXBLOOD)
                QListWidgetItem(icon, finding.text, self.list)
