"""The board editor without its window: the design, every edit to it, and its folder."""
