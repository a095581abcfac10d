"""The game loop: decisions, chance, events, undo, views and records. Knows no game."""
