"""Batches of games between computer players, and what can be concluded from them."""
