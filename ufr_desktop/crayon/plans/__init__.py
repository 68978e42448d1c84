"""Trips: what one is, and how it is run. People and computer players share these. The rules never ask."""
