"""Undo and redo: the designs that there have been, each with the name of the edit that made it."""

from typing import NamedTuple

from ufr_desktop.mapmaking.editing.design import Design

KEPT = 1000


class _Version(NamedTuple):
    design: Design
    edit: str


class EditHistory:
    def __init__(self, design: Design) -> None:
        self._past = [_Version(design, "")]
        self._future: list[_Version] = []
        self._run = ""

    @property
    def design(self) -> Design:
        return self._past[-1].design

    @property
    def to_undo(self) -> str:
        return self._past[-1].edit if len(self._past) > 1 else ""

    @property
    def to_redo(self) -> str:
        return self._future[-1].edit if self._future else ""

    def record(self, design: Design, edit: str, run: str = "") -> bool:
        """Whether anything changed. Edits of one `run`, such as a slider's notches, are undone as one."""
        if design == self.design:
            return False
        if run and run == self._run:
            self._past.pop()
        self._past = [*self._past[-KEPT:], _Version(design, edit)]
        self._future, self._run = [], run
        return True

    def undo(self) -> None:
        if self.to_undo:
            self._future.append(self._past.pop())
        self._run = ""

    def redo(self) -> None:
        if self._future:
            self._past.append(self._future.pop())
        self._run = ""
