"""A person's trip: editing it, planning it, its forecast, and what the big button will do with it."""
