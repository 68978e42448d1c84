"""The game that one click starts: a short race across Europe against two computer players."""

from datetime import date

import msgspec

from ufr_desktop.boards.packs.pack import find_pack
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.seeds import new_seed
from ufr_desktop.crayon.options import GOALS, PRESETS, CrayonSetup, Options
from ufr_desktop.games import launch
from ufr_desktop.session.seats import Seat, Seats
from ufr_desktop.ui.preferences import Preferences
from ufr_desktop.ui.screens.setup.roster import RosterEntry

_RIVALS = ("easy-any", "normal-any")


def launch_quick_game(preferences: Preferences) -> launch.Launched:
    """The `Fast` house rules, and the goal that `evening` sets in Europe."""
    europe, today = Realm.EURORAILS, date.today()
    options = Options.for_goal(europe.value, targets={europe: GOALS["evening"][europe]}, **PRESETS["Fast"])
    setup = CrayonSetup.of(1 + len(_RIVALS), options, new_seed())
    seats: Seats = {
        (index, ""): Seat(company.name if level else _regular(preferences) or company.name, level)
        for index, (company, level) in enumerate(zip(setup.companies, (None, *_RIVALS), strict=True))
    }
    title = f"Quick game, {today.day} {today:%B}"
    return launch.new_crayon(setup, {europe: find_pack(europe.value)}, seats, title, open_cash=False)


def _regular(preferences: Preferences) -> str:
    """The first person who was named in the last new game, if any."""
    try:
        roster = msgspec.convert(preferences.get("new/crayon/roster", None), list[RosterEntry])
    except msgspec.ValidationError:
        return ""
    return next((entry.seat.name for entry in roster if entry.seat.level is None), "")
