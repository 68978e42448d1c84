"""What planning makes of a trip."""

from msgspec import Struct

from ufr_desktop.crayon.plans.forecast import Forecast
from ufr_desktop.crayon.plans.model import TripOrders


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
