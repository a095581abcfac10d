"""The questions of the advanced game, laid on the board."""
