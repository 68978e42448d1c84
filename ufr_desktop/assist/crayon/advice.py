"""The advisor, by a name that can be handed to a thinking process without loading the planners here."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ufr_desktop.crayon.view import View

if TYPE_CHECKING:
    from ufr_desktop.bots.crayon.advisor import Suggestion


def best_trips(view: View) -> Sequence[Suggestion]:
    from ufr_desktop.bots.crayon.advisor import suggest

    return suggest(view)
