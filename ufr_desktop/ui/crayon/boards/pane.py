"""A board's place on the table."""

from PySide6.QtWidgets import QWidget

from ufr_desktop.ui.board.tool import Tool
from ufr_desktop.ui.board.view import BoardView
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.widgets.basic import column


class BoardPane(QWidget):
    def __init__(self, side: RealmSide, tool: Tool) -> None:
        super().__init__()
        self.side, self.view = side, BoardView(side.scene)
        self.view.set_tool(tool)
        self.setLayout(column(self.view))
        self.setMinimumWidth(220)
