"""Building track, the foremen who build it, and what it joins."""
