"""Each game as a host needs it: its rules, computer players and standing orders, joined under a name."""
