"""The great moments of either game: plaques, flourishes and sound."""
