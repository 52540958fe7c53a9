"""`trend`: stored rules, counted in each period."""
