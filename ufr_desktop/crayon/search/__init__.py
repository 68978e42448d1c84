"""Proposing lines to build and routes to run. The rules never ask these."""
