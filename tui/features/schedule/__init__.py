"""The schedule: raids, liftings, takes and arrivals that are yet to come."""
