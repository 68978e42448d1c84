"""The map: its hexes and tiles, where track may go, and the routes over it."""
