"""Reading each part of a board: its mileposts, places, water and drawing."""
