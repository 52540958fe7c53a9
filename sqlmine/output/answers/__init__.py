"""The findings of the commands that answer a question, in words."""
