"""Drafting, checking and importing board packs."""
