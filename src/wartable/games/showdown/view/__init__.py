"""Showdown as the board shows it. Each view is built from what its viewer may see."""
