"""Putting a trip in its best order, by names that can be handed to a thinking process."""

from msgspec import Struct
from msgspec.structs import replace

from ufr_desktop.assist.crayon.trip.forecast import Forecast, forecast
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.plans.upkeep import tidy
from ufr_desktop.crayon.search.line_planner import LinePlanner
from ufr_desktop.crayon.view import View


class Alternative(Struct, frozen=True):
    trip: TripOrders
    forecast: Forecast
    differs: str  # a phrase, such as "by ship", "Wine from Porto" or "without Coal to Madrid"


class TripProposal(Struct, frozen=True):
    trip: TripOrders  # all that was asked for, even if it cannot be paid for
    forecast: Forecast
    runner_up: Alternative | None = None  # where it is close
    trouble: str = ""  # a sentence, if the trip cannot be paid for or done
    nearest: Alternative | None = None  # then, the nearest trip that can


def replan(view: View, company: int, realm: Realm, trip: TripOrders) -> TripProposal:
    """The best order and ways for exactly what the trip holds, keeping its pins and chosen sources."""
    trip = tidy(view, company, realm, trip)
    line_planner = LinePlanner(view, company, realm)
    for stop in trip.stops:
        if line := line_planner.line([stop.post], planned=trip.line):
            trip = replace(trip, line=trip.line + line.sections)
    expected = forecast(view, company, realm, trip)
    return TripProposal(trip, expected, trouble=expected.trouble)
