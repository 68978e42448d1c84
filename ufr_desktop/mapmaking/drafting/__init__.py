"""Drafts a board, with its art, from a sketch of coasts, ranges, rivers and places."""

from ufr_desktop.mapmaking.drafting.board import draft_board

__all__ = ["draft_board"]
