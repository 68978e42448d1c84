"""What helps a person in each game: standing orders, cautions and guides. All of it reads only a view."""
