"""Fonts, icons, colours and textures."""
