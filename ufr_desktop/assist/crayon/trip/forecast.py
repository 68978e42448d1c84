"""How a trip will go if no new event comes. It needs none of the planners."""

from ufr_desktop.crayon.plans.forecast import Arrival, Forecast, LegKind, RouteLeg, forecast

__all__ = ["Arrival", "Forecast", "LegKind", "RouteLeg", "forecast"]
