"""`sequences`: what customers buy next."""
