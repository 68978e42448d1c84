"""What the cards say: trains, foremen, ships, events, and what an event forbids."""
