"""What every layer needs, and that knows no database and no algorithm."""
