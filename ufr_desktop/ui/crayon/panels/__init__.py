"""What stands around the boards: the banner, hands, standings, guide and ship lane."""
