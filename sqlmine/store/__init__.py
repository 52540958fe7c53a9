"""Results in the database: their kinds, names, publishing and history."""
