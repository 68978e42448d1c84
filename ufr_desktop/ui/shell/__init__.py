"""The interface that both games share: windows, menus, notices, replay and the manual."""
