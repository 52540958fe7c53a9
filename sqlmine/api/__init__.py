"""The public functions. The CLI's commands are made from their signatures."""
