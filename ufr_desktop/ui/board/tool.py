"""What a board view tells the tool in use."""

from msgspec import Struct
from PySide6.QtCore import Qt

from ufr_desktop.boards.model import Post


class Pointer(Struct, frozen=True):
    post: Post | None  # the milepost or sea point meant, if one is near
    modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier


class Tool:
    """Does nothing; a tool overrides what it needs. The keyboard's cursor hovers and clicks too."""

    def hover(self, pointer: Pointer) -> None:
        """The pointer is at another milepost, or at none, or the modifier keys have changed."""

    def click(self, pointer: Pointer) -> None:
        """The left button went down and up in one place."""

    def context(self, pointer: Pointer) -> None:
        """The right button did, or the menu key."""

    def begin_drag(self, pointer: Pointer) -> bool:
        """Whether to take a left-button drag that began at `pointer`. Otherwise it pans the board."""
        return False

    def drag(self, pointer: Pointer) -> None:
        """Called for each milepost passed, in order, however fast the mouse moves."""

    def end_drag(self, pointer: Pointer) -> None:
        """The button was let go."""

    def tip(self, post: Post) -> str:
        """A tooltip, in plain text."""
        return ""
