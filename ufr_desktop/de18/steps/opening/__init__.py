"""Handing out the privates, by draft or by auction."""
