"""How any ship sails: on the Iron Dragon board, and in the lane."""
