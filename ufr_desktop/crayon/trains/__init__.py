"""Running a train: by rail and by ship, with its loads and upgrades."""
