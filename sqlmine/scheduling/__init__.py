"""Runs that are left alone: job files, history, comparing and dropping results."""
