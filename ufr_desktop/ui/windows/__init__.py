"""The windows, with their menus, bars, monitors and keyboard, and the game that is open in them."""
