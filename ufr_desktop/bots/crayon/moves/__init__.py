"""Turning a plan into legal actions."""
