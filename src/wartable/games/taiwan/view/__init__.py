"""What a player is shown of a game of Next War: Taiwan."""
