"""`evaluate`: how well stored rules or a stored tree do on other rows."""
