"""Finding the best tour: which jobs, in which order, and by which ways."""
