"""The price track, the sheets, and what the bank holds."""
