"""Choosing what a railway does over its next turns."""
