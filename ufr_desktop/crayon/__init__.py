"""The rules of Iron Dragon, EuroRails and the cross-over."""
