"""Reading stored results."""
