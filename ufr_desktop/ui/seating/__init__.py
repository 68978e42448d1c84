"""Several people at one machine: who sits where, the hand-over, and the state of each seat."""
