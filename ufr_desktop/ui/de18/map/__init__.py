"""The hex map: track shapes, tiles, the scene and its view."""
